// Loot on the ground, and consumables. Both wait for the inventory before they take effect.

#pragma once

#include <absl/status/status.h>

#include <cstdint>

#include "services/room/sim/world.h"

namespace madang::sim {

// Ends a PickUp request: taken loot vanishes, and other loot can be picked up again.
void FinishPickUp(World& world, const PickUp& pick_up, bool taken);

// Ends a UseItem request whose item was taken. Returns false, having done nothing, if the player
// has died or left since or may no longer use items; the item is then owed back.
[[nodiscard]] bool FinishUseItem(World& world, EntityId player, const UseItem& use);

// For the other systems.

absl::Status StartPickUp(World& world, Player& player, uint32_t seq, EntityId loot);
absl::Status StartUseItem(World& world, Player& player, uint32_t seq, ItemId item);

// Rolls the dead monster's loot table. What drops is kept for `killer`, if there is one.
void DropLoot(World& world, Monster& monster, const Player* killer);

// Frees and removes loot as it ages.
void TickLoot(World& world);

}  // namespace madang::sim
