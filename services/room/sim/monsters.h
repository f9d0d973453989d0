// Monsters' lives: they appear, die, give credit and return. monster_ai.h has what they do.

#pragma once

#include "services/room/sim/world.h"

namespace madang::sim {

// Makes the monsters of the map's spawns.
void PlaceMonsters(World& world);

void SummonMonster(World& world, MonsterId id, Cell near, Time expires_at);

// Gives a living monster the numbers of `data`. It keeps its wounds, as a share of its HP.
void ChangeKind(World& world, Monster& monster, const content::Monster& data);

// Has the monster remember, and unless it is busy with another chase, a player who hurt it.
void Provoke(World& world, Monster& monster, EntityId attacker);

// Gives credit and loot. A killer who has left the room gets neither.
void KillMonster(World& world, Monster& monster, EntityId killer);

// A monster of the map returns after its respawn time.
void RemoveMonster(World& world, Monster& monster);

// Brings back those whose time has come.
void ReturnMonsters(World& world);

}  // namespace madang::sim
