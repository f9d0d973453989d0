// Where creatures may stand and how fast they get there.

#pragma once

#include <absl/functional/function_ref.h>

#include <optional>

#include "services/room/sim/world.h"

namespace madang::sim {

// Whether the map has this direction.
bool IsDirection(const World& world, v1::Direction direction);

// Whether a living creature keeps `mover` out of `cell`.
bool IsOccupied(const World& world, Cell cell, const Audience& mover, EntityId except = kNobody);

// The cell that passes `is_free` and is the shortest walk from `from`, which must be open. Never a
// portal, unless nothing nearby is free: then it is `from`.
Cell NearestFreeCell(const World& world, Cell from, absl::FunctionRef<bool(Cell)> is_free);

// The same for a creature, which `except` is if it is already in the world.
Cell NearestStandingCell(const World& world, Cell from, const Audience& mover,
                         EntityId except = kNobody);

inline bool IsStepDue(const World& world, const Creature& creature) {
  return creature.next_step_at <= world.now;
}

// Steps, if walls and creatures allow, and says whether it did; the creature turns either way. Its
// speed must be above 0. Time in which it stood still counts toward its next steps: the last
// tick's, and `slack` more.
bool Walk(World& world, Creature& creature, v1::Direction direction, Time slack = {});

void Turn(World& world, Creature& creature, v1::Direction direction);

// `to` must be open.
void Teleport(World& world, Creature& creature, Cell to);

}  // namespace madang::sim
