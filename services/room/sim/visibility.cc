#include "services/room/sim/visibility.h"

#include <algorithm>

namespace madang::sim {

Audience AudienceOfPlayer(const World& world, EntityId player, Role role) {
  const Roles roles = world.rules.roles[role].seen_by;
  return {roles, Has(roles, role) ? kNobody : player};
}

Sight::Sight(const World& world, const Entity& player)
    : world_(world),
      self_(player.id),
      role_(player.look.role),
      is_borrowed_(world.rules.roles[role_].sees_through.has_value()),
      is_plain_(!is_borrowed_ && !world.rules.walls_block_sight),
      bounds_{player.look.cell, player.look.cell} {
  if (!is_borrowed_) {
    eyes_.push_back(player.look.cell);
  } else {
    for (const Player& other : world.players) {
      const Entity& eye = *other.body;
      if (eye.look.role != world.rules.roles[role_].sees_through) continue;
      if (!Conceals(eye.audience, self_, role_)) eyes_.push_back(eye.look.cell);
    }
  }
  for (const Cell eye : eyes_) {
    bounds_ = Hull(bounds_, Around(eye, world.content->rules().view_range()));
  }
  bounds_ = world.index.Clip(bounds_);
}

bool Sight::SeenByAnEye(Cell cell) const {
  return std::ranges::any_of(eyes_, [&](Cell eye) {
    return Distance(eye, cell) <= world_.content->rules().view_range() &&
           (!world_.rules.walls_block_sight || HasLineOfSight(world_.map->grid(), eye, cell));
  });
}

}  // namespace madang::sim
