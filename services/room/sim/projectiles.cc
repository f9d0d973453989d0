#include "services/room/sim/projectiles.h"

#include <absl/container/inlined_vector.h>

#include "services/room/sim/effects.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

// A projectile's source stands one cell behind it, so that its own cell is the one ahead.
void HitIfAnyone(World& world, Projectile& projectile) {
  if (projectile.body->gone || projectile.cells_flown == 0) return;
  if (!ReachesAhead(world, projectile.source, projectile.skill->effects())) return;
  Remove(world, *projectile.body);
  RunEffects(world, projectile.source, projectile.skill->effects());
}

void FlyOneCell(World& world, Projectile& projectile) {
  Entity& body = *projectile.body;
  const v1::Direction direction = body.look.facing;
  if (!path::CanStep(world.map->grid(), body.look.cell, StepOf(direction))) {
    return Remove(world, body);
  }
  projectile.source.cell = body.look.cell;
  Step(world, body, direction);
  ++projectile.cells_flown;
  projectile.next_step_at += StepTime(projectile.skill->projectile().speed(), direction);
  HitIfAnyone(world, projectile);
}

}  // namespace

void Launch(World& world, const Source& source, const content::Skill& skill) {
  const double speed = skill.projectile().speed();
  const Look look = {.cell = source.cell,
                     .facing = source.facing,
                     .speed = static_cast<float>(speed),
                     .owner = source.actor};
  Projectile& projectile = AddRow(world.projectiles, Create(world, v1::ENTITY_KIND_PROJECTILE,
                                                            skill.id(), look, source.audience));
  projectile.skill = &skill;
  projectile.source = source;
  projectile.source.from_projectile = true;
  projectile.next_step_at = world.now + StepTime(speed, source.facing);
}

void MeetProjectiles(World& world, const Entity& walker) {
  if (world.projectiles.empty()) return;
  const Cell cell = walker.look.cell;
  absl::InlinedVector<uint32_t, 8> rows;
  world.index.ForEach({cell, cell}, [&](EntityId id, Cell) {
    const Entity& entity = *Find(world, id);
    if (entity.kind != v1::ENTITY_KIND_PROJECTILE) return;
    if (MayInteract(entity.audience, walker.audience)) rows.push_back(entity.row);
  });
  for (const uint32_t row : rows) HitIfAnyone(world, world.projectiles[row]);
}

void TickProjectiles(World& world) {
  for (Projectile& projectile : world.projectiles) {
    while (!projectile.body->gone && projectile.next_step_at <= world.now) {
      // It rests in its last cell for one step's time, so that viewers see it arrive.
      if (projectile.cells_flown == projectile.skill->projectile().range()) {
        Remove(world, *projectile.body);
      } else {
        FlyOneCell(world, projectile);
      }
    }
  }
}

}  // namespace madang::sim
