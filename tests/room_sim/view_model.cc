// What a player should see, worked out the slow way: every entity against every rule, with no
// index, no news and no memory of earlier ticks.

#include <algorithm>
#include <tuple>

#include "services/room/sim/entities.h"
#include "services/room/sim/geometry.h"
#include "tests/room_sim/scene.h"

namespace madang::sim {
namespace {

bool Entitled(const Entity& viewer, const Entity& entity) {
  return Has(entity.audience.roles, viewer.look.role) || entity.audience.also == viewer.id;
}

bool Visible(const World& world, const Entity& viewer, const Entity& entity) {
  if (entity.gone || entity.id == viewer.id) return !entity.gone;
  if (!Entitled(viewer, entity)) return false;
  const std::optional<Role> eyes = world.rules.roles[viewer.look.role].sees_through;
  for (const Player& player : world.players) {
    const Entity& eye = *player.body;
    if (eyes ? eye.look.role != *eyes || !Entitled(viewer, eye) : eye.id != viewer.id) continue;
    if (Distance(eye.look.cell, entity.look.cell) > world.content->rules().view_range()) continue;
    if (!world.rules.walls_block_sight) return true;
    if (HasLineOfSight(world.map->grid(), eye.look.cell, entity.look.cell)) return true;
  }
  return false;
}

// Handles are the viewer's own, so an owner is told by its cell.
std::string Describe(v1::Entity entity, std::optional<Cell> owner) {
  entity.set_handle(owner ? owner->x * 1000 + owner->y + 1 : 0);
  entity.clear_owner();
  return entity.SerializeAsString();
}

std::string Expected(const World& world, const Entity& viewer, const Entity& entity) {
  const Look& look = entity.look;
  v1::Entity out;
  out.set_kind(entity.kind);
  out.set_content_id(entity.content_id);
  out.set_x(look.cell.x);
  out.set_y(look.cell.y);
  out.set_facing(look.facing);
  out.set_hp(look.hp);
  out.set_max_hp(look.max_hp);
  out.set_speed(look.speed);
  if (entity.kind == ENTITY_KIND_PLAYER) {
    out.set_name(world.players[entity.row].name);
    if (world.match) out.set_role(world.match->mode->roles(look.role).name());
  } else if (entity.kind == ENTITY_KIND_LOOT) {
    out.set_count(world.loot[entity.row].count);
    out.set_kept(look.owner != kNobody && look.owner != viewer.id);
  } else if (entity.kind == ENTITY_KIND_PROP) {
    out.set_state(world.props[entity.row].state);
    out.set_carried(look.owner != kNobody);
  }
  const Entity* owner = Find(world, look.owner);
  const bool named = owner != nullptr && Visible(world, viewer, *owner);
  return Describe(out, named ? std::optional(owner->look.cell) : std::nullopt);
}

std::string Readable(const std::vector<std::string>& entities) {
  std::string text;
  for (const std::string& bytes : entities) {
    v1::Entity entity;
    entity.ParseFromString(bytes);
    text += entity.ShortDebugString() + "\n";
  }
  return text;
}

}  // namespace

void ExpectViewMatches(const World& world, EntityId player, const client::Replica& view) {
  const Entity& viewer = *Find(world, player);
  std::vector<std::string> expected;
  for (const Entity& entity : world.entities) {
    if (Visible(world, viewer, entity)) expected.push_back(Expected(world, viewer, entity));
  }
  std::vector<std::string> actual;
  for (const auto& [handle, entity] : view.entities()) {
    const v1::Entity* owner = view.Find(entity.owner());
    actual.push_back(
        Describe(entity, owner ? std::optional(client::CellOf(*owner)) : std::nullopt));
  }
  std::ranges::sort(expected);
  std::ranges::sort(actual);
  if (actual != expected) {
    throw std::runtime_error(absl::StrCat("at ", world.now.count(), " us, ", view.me().name(),
                                          " sees\n", Readable(actual), "and should see\n",
                                          Readable(expected)));
  }
  EXPECT_EQ(view.self().mp(), PlayerOf(world, player).mp);
}

}  // namespace madang::sim
