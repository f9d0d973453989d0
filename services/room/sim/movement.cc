#include "services/room/sim/movement.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "services/room/sim/entities.h"
#include "services/room/sim/projectiles.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {

bool IsDirection(const World& world, v1::Direction direction) {
  return direction >= v1::DIRECTION_UP && direction <= v1::DIRECTION_UP_LEFT &&
         (world.map->data().directions() == 8 || !path::IsDiagonal(StepOf(direction)));
}

bool IsOccupied(const World& world, Cell cell, const Audience& mover, EntityId except) {
  if (!world.map->data().creatures_block()) return false;
  bool occupied = false;
  world.index.ForEach({cell, cell}, [&](EntityId id, Cell) {
    const Entity& other = *Find(world, id);
    occupied |= id != except && IsAlive(other) && MayInteract(other.audience, mover);
  });
  return occupied;
}

Cell NearestFreeCell(const World& world, Cell from, absl::FunctionRef<bool(Cell)> is_free) {
  constexpr size_t kMaxCells = 256;
  absl::InlinedVector<Cell, kMaxCells> reached = {from};
  for (size_t next = 0; next < reached.size(); ++next) {
    const Cell cell = reached[next];
    if (world.map->PortalAt(cell) == nullptr && is_free(cell)) return cell;
    for (size_t step = 0; step < path::kSteps.size() && reached.size() < kMaxCells; step += 2) {
      const Cell beside = cell + path::kSteps[step];
      if (world.map->grid().IsBlocked(beside)) continue;
      if (std::find(reached.rbegin(), reached.rend(), beside) != reached.rend()) continue;
      reached.push_back(beside);
    }
  }
  return from;
}

Cell NearestStandingCell(const World& world, Cell from, const Audience& mover, EntityId except) {
  return NearestFreeCell(world, from,
                         [&](Cell cell) { return !IsOccupied(world, cell, mover, except); });
}

bool Walk(World& world, Creature& creature, v1::Direction direction, Time slack) {
  Entity& body = *creature.body;
  const Cell step = StepOf(direction);
  if (!path::CanStep(world.map->grid(), body.look.cell, step) ||
      IsOccupied(world, body.look.cell + step, body.audience)) {
    Turn(world, creature, direction);
    return false;
  }
  const Time earliest = world.now - world.elapsed - slack + Time(1);
  creature.next_step_at =
      std::max(creature.next_step_at, earliest) + StepTime(body.look.speed, direction);
  Step(world, body, direction);
  if (Entity* prop = Find(world, creature.held)) Step(world, *prop, direction);
  MeetProjectiles(world, body);
  return true;
}

void Turn(World& world, Creature& creature, v1::Direction direction) {
  if (creature.body->look.facing != direction) Alter(world, *creature.body).facing = direction;
}

void Teleport(World& world, Creature& creature, Cell to) {
  Jump(world, *creature.body, to);
  if (Entity* prop = Find(world, creature.held)) Jump(world, *prop, to);
}

}  // namespace madang::sim
