// Stats, skills, wounds and deaths, for players and monsters alike.

#pragma once

#include <absl/status/status.h>

#include <cstdint>

#include "services/room/sim/world.h"

namespace madang::sim {

// With gear and buffs, and never below 0.
int64_t AttackOf(const World& world, const Creature& creature);
int64_t DefenceOf(const World& world, const Creature& creature);

// The creature as the cause of effects.
Source SourceOf(const World& world, const Creature& creature);

bool CanCast(const World& world, const Creature& creature, const content::Skill& skill);

// Refuses with REASON_ON_COOLDOWN or REASON_NOT_ENOUGH_MP, and then changes nothing.
absl::Status Cast(World& world, Creature& creature, const content::Skill& skill);

// The three below need a living creature.

// Takes `damage` less the victim's defence, but at least the rules' minimum, and may kill.
void Hurt(World& world, const Source& source, Creature& victim, int64_t damage);
void Heal(World& world, const Source& source, Creature& creature, const content::v1::Heal& heal);
void AddBuff(World& world, const Source& source, Creature& creature, const content::v1::Buff& buff);

}  // namespace madang::sim
