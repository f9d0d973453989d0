// Whether a player can lay hands on what an input names.

#pragma once

#include <absl/status/statusor.h>

#include "services/room/sim/world.h"

namespace madang::sim {

// Refuses with REASON_OUT_OF_REACH what is too far or behind a wall. Safe for any coordinates.
absl::Status CheckReach(const World& world, const Player& player, Cell cell);

// The entity, if it is of `kind`, is within reach and may be changed by the player. What is gone
// and what is out of sight get the same refusal, REASON_UNKNOWN_HANDLE.
absl::StatusOr<Entity*> Reach(World& world, const Player& player, EntityId id, v1::EntityKind kind);

}  // namespace madang::sim
