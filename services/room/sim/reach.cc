#include "services/room/sim/reach.h"

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {

absl::Status CheckReach(const World& world, const Player& player, Cell cell) {
  const Cell here = player.body->look.cell;
  const int32_t reach = world.content->rules().reach();
  if (Distance(here, cell) > reach) {
    return Refuse(REASON_OUT_OF_REACH, "that is more than ", reach, " cells away");
  }
  if (world.map->grid().IsBlocked(cell) || !HasLineOfSight(world.map->grid(), here, cell)) {
    return Refuse(REASON_OUT_OF_REACH, "a wall is in the way");
  }
  return absl::OkStatus();
}

absl::StatusOr<Entity*> Reach(World& world, const Player& player, EntityId id,
                              v1::EntityKind kind) {
  Entity* entity = Find(world, id);
  if (entity == nullptr || !Sight(world, *player.body).Sees(*entity)) {
    return Refuse(REASON_UNKNOWN_HANDLE, "you see nothing with that handle");
  }
  if (entity->kind != kind) return Refuse(REASON_WRONG_TARGET, "that is another kind of thing");
  RETURN_IF_ERROR(CheckReach(world, player, entity->look.cell));
  if (!MayInfluence(player.body->audience, entity->audience)) {
    return Refuse(REASON_NOT_ALLOWED_NOW, "those you are hidden from would see it move");
  }
  return entity;
}

}  // namespace madang::sim
