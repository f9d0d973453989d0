#include "services/room/sim/entities.h"

#include <algorithm>
#include <tuple>

#include "libs/base/refusal.h"

namespace madang::sim {
namespace {

uint8_t FieldsThatDiffer(const Look& before, const Entity& entity) {
  const Look& now = entity.look;
  const Trail& trail = entity.trail;
  const int told_facing = trail.size > 0 ? trail.directions[trail.size - 1] + 1 : before.facing;
  uint8_t fields = 0;
  if (trail.jumped && now.cell != before.cell) fields |= Delta::kCell;
  if (now.facing != told_facing) fields |= Delta::kFacing;
  if (now.hp != before.hp) fields |= Delta::kHp;
  if (now.max_hp != before.max_hp) fields |= Delta::kMaxHp;
  if (now.speed != before.speed) fields |= Delta::kSpeed;
  if (now.owner != before.owner) fields |= Delta::kOwner;
  if (now.state_version != before.state_version) fields |= Delta::kState;
  if (now.role != before.role) fields |= Delta::kRole;
  return fields;
}

void AddDeltas(World& world, const Look& before, Entity& entity) {
  if (entity.trail.jumped) entity.trail.size = 0;
  Delta delta = {.bucket = world.index.BucketOf(entity.look.cell),
                 .fields = FieldsThatDiffer(before, entity),
                 .gone = entity.gone,
                 .trail = entity.trail,
                 .id = entity.id,
                 .cell = entity.look.cell,
                 .cell_before = before.cell,
                 .audience = entity.audience};
  if (!entity.gone) world.news.deltas.push_back(delta);
  const uint32_t old_bucket = world.index.BucketOf(before.cell);
  if (!entity.gone && old_bucket == delta.bucket) return;
  delta.bucket = old_bucket;
  delta.departure = true;
  world.news.deltas.push_back(delta);
}

void PublishDeltas(World& world) {
  News& news = world.news;
  news.deltas.clear();
  uint32_t kinds_gone = 0;
  for (const auto& [entity, before] : news.touched) {
    AddDeltas(world, before, *entity);
    entity->touched = false;
    entity->trail = {};
    if (!entity->gone) continue;
    world.free_slots.push_back(SlotOf(entity->id));
    kinds_gone |= 1U << entity->kind;
  }
  news.touched.clear();
  std::ranges::sort(news.deltas, [](const Delta& a, const Delta& b) {
    return std::tie(a.bucket, a.id) < std::tie(b.bucket, b.id);
  });

  const auto lost = [&](v1::EntityKind kind) { return (kinds_gone & (1U << kind)) != 0; };
  if (lost(v1::ENTITY_KIND_MONSTER)) Sweep(world.monsters);
  if (lost(v1::ENTITY_KIND_PROJECTILE)) Sweep(world.projectiles);
  if (lost(v1::ENTITY_KIND_LOOT)) Sweep(world.loot);
  if (lost(v1::ENTITY_KIND_PROP)) Sweep(world.props);
}

void PublishOutput(World& world) {
  std::swap(world.output, world.pending);
  world.pending.replies.clear();
  world.pending.requests.clear();
  world.pending.result.reset();
  world.pending.events.clear();
  world.pending.path_cells = 0;

  std::vector<EventPlace>& places = world.news.events;
  places.clear();
  for (const Event& event : world.output.events) {
    places.push_back({world.index.BucketOf(event.cell), static_cast<uint32_t>(places.size())});
  }
  std::ranges::sort(places, {}, &EventPlace::bucket);
}

}  // namespace

Entity& Create(World& world, v1::EntityKind kind, int32_t content_id, const Look& look,
               const Audience& audience) {
  if (world.free_slots.empty()) {
    CHECK(world.entities.size() < (1U << kSlotBits));
    world.free_slots.push_back(static_cast<uint32_t>(world.entities.size()));
    world.entities.emplace_back();
  }
  const uint32_t slot = world.free_slots.back();
  world.free_slots.pop_back();
  Entity& entity = world.entities[slot];
  entity = {.id = EntityId(++world.entities_made << kSlotBits | slot),
            .kind = kind,
            .content_id = content_id,
            .look = look,
            .audience = audience};
  world.index.Add(entity.id, look.cell);
  Alter(world, entity);
  return entity;
}

void Remove(World& world, Entity& entity) {
  CHECK(!entity.gone);
  Alter(world, entity);
  entity.gone = true;
  world.index.Remove(entity.id, entity.look.cell);
}

Creature& CreatureOf(World& world, const Entity& body) {
  if (body.kind == v1::ENTITY_KIND_PLAYER) return world.players[body.row];
  CHECK(body.kind == v1::ENTITY_KIND_MONSTER);
  return world.monsters[body.row];
}

absl::Status CheckAlive(const Player& player) {
  return IsAlive(*player.body) ? absl::OkStatus() : Refuse(REASON_DEAD, "you are dead");
}

Look& Alter(World& world, Entity& entity) {
  if (!std::exchange(entity.touched, true)) world.news.touched.push_back({&entity, entity.look});
  return entity.look;
}

void Step(World& world, Entity& entity, v1::Direction direction) {
  Look& look = Alter(world, entity);
  const Cell to = look.cell + StepOf(direction);
  world.index.Move(entity.id, look.cell, to);
  look.cell = to;
  look.facing = direction;
  Trail& trail = entity.trail;
  if (trail.size == trail.directions.size()) {
    trail.jumped = true;
  } else {
    trail.directions[trail.size++] = static_cast<uint8_t>(direction - 1);
  }
}

void Jump(World& world, Entity& entity, Cell to) {
  Look& look = Alter(world, entity);
  world.index.Move(entity.id, look.cell, to);
  look.cell = to;
  entity.trail.jumped = true;
}

void Announce(World& world, const Entity& subject, Event event) {
  event.subject = subject.id;
  event.cell = subject.look.cell;
  event.audience = subject.audience;
  world.pending.events.push_back(std::move(event));
}

void Ask(World& world, const Player& player, Request::What what) {
  world.pending.requests.push_back({player.id, std::move(what)});
}

void Publish(World& world) {
  PublishDeltas(world);
  PublishOutput(world);
}

}  // namespace madang::sim
