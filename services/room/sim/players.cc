#include "services/room/sim/players.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "libs/base/refusal.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/match.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/props.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

const content::v1::Area& StartOf(const World& world, Role role) {
  if (world.match && world.match->mode->roles(role).has_start()) {
    return world.match->mode->roles(role).start();
  }
  return world.map->data().start();
}

Cell PickStartCell(const World& world, Player& player) {
  const Entity& body = *player.body;
  const uint64_t luck = player.random.Next();
  const auto pick = [&](const content::v1::Area& area) {
    return world.map->PickCell(area, luck, [](Cell) { return true; });
  };
  // The loader has made sure that the map's own start has a cell.
  const std::optional<Cell> cell = pick(StartOf(world, body.look.role));
  return NearestStandingCell(world, cell ? *cell : pick(world.map->data().start()).value(),
                             body.audience, body.id);
}

void Restore(World& world, Player& player) {
  Alter(world, *player.body).hp = player.body->look.max_hp;
  player.mp = player.max_mp;
}

void RegainMp(World& world, Player& player) {
  if (player.next_regen_at > world.now) return;
  player.next_regen_at = world.now + std::chrono::seconds(1);
  const int64_t gain =
      (int64_t{player.max_mp} * world.content->rules().mp_regen_percent() + 99) / 100;
  player.mp = static_cast<int32_t>(std::min<int64_t>(player.mp + gain, player.max_mp));
}

// Without this, changing rooms would be a way around speed and cooldowns.
void ResumeWaits(const World& world, Player& player, const Vitals& vitals) {
  const Time left_at = world.now - vitals.age;
  if (vitals.next_step_at != Time::min()) player.next_step_at = left_at + vitals.next_step_at;
  player.cooldowns = vitals.cooldowns;
  for (Cooldown& cooldown : player.cooldowns) cooldown.ready_at += left_at;
  player.next_regen_at = world.now + std::chrono::seconds(1);
}

}  // namespace

absl::StatusOr<EntityId> AddPlayer(World& world, Arrival arrival) {
  if (!HasFreeSeat(world)) return Refuse(REASON_ROOM_FULL, "the match has no seat left");
  const Role role = RoleOfNewcomer(world);
  Entity& body =
      Create(world, v1::ENTITY_KIND_PLAYER, 0, {.cell = world.map->grid().min(), .role = role});
  body.audience = AudienceOfPlayer(world, body.id, role);
  Player& player = AddRow(world.players, body);
  player.id = std::move(arrival.id);
  player.name = std::move(arrival.name);
  player.level = arrival.gear.level;
  player.worn = std::move(arrival.gear.worn);
  player.random = Random(world.seed, Luck::kPlayer, world.players_added++);
  RefreshStats(world, player);
  Restore(world, player);

  const bool died = arrival.vitals && arrival.vitals->hp <= 0;
  if (arrival.vitals && !died) {
    body.look.hp = std::min(arrival.vitals->hp, body.look.max_hp);
    player.mp = std::clamp(arrival.vitals->mp, 0, player.max_mp);
  }
  if (arrival.vitals) ResumeWaits(world, player, *arrival.vitals);
  if (!died && arrival.cell && world.map->IsPlayable(*arrival.cell)) {
    Teleport(world, player, NearestStandingCell(world, *arrival.cell, body.audience, body.id));
  } else {
    SendToStart(world, player);
  }
  NoteMatchChange(world);
  return body.id;
}

void RemovePlayer(World& world, EntityId id) {
  Player& player = PlayerOf(world, id);
  DropHeldProp(world, player);
  Remove(world, *player.body);
  Sweep(world.players);
  NoteMatchChange(world);
}

void SetConnected(World& world, EntityId id, bool connected) {
  Player& player = PlayerOf(world, id);
  player.connected = connected;
  player.inputs.clear();
  player.ack = 0;
  if (!connected) DropHeldProp(world, player);
}

void SetGear(World& world, EntityId id, const Gear& gear) {
  Player& player = PlayerOf(world, id);
  if (gear.level == player.level && gear.worn == player.worn) return;
  const bool rose = gear.level > player.level;
  player.level = gear.level;
  player.worn = gear.worn;
  RefreshStats(world, player);
  if (rose && IsAlive(*player.body)) Restore(world, player);
}

void SetBacklogged(World& world, EntityId player, bool backlogged) {
  PlayerOf(world, player).backlogged = backlogged;
}

void CancelTravel(World& world, EntityId player) { PlayerOf(world, player).travelling = false; }

Cell CellOf(const World& world, EntityId player) { return PlayerOf(world, player).body->look.cell; }

Vitals VitalsOf(const World& world, EntityId id) {
  const Player& player = PlayerOf(world, id);
  Vitals vitals{.hp = player.body->look.hp, .mp = player.mp, .cooldowns = player.cooldowns};
  if (player.next_step_at != Time::min()) vitals.next_step_at = player.next_step_at - world.now;
  for (Cooldown& cooldown : vitals.cooldowns) cooldown.ready_at -= world.now;
  return vitals;
}

bool IsTravelling(const World& world, EntityId player) {
  return PlayerOf(world, player).travelling;
}

void RefreshStats(World& world, Player& player) {
  const content::LevelStats& stats = world.content->PlayerStats(player.level);
  player.attack = stats.attack();
  player.defence = stats.defence();
  for (const ItemId id : player.worn) {
    const content::Item* item = world.content->FindItem(id);
    if (item == nullptr) continue;
    player.attack += item->damage();
    player.defence += item->defence();
  }
  player.max_mp = stats.max_mp();
  player.mp = std::min(player.mp, player.max_mp);
  Look& look = Alter(world, *player.body);
  look.max_hp = stats.max_hp();
  look.hp = std::min(look.hp, look.max_hp);
  look.speed = static_cast<float>(stats.speed() * RulesOf(world, player).speed_percent / 100);
}

void SendToStart(World& world, Player& player) {
  Teleport(world, player, PickStartCell(world, player));
}

void TickPlayer(World& world, Player& player) {
  if (player.body->look.hp == 0) {
    if (player.returns_at > world.now) return;
    SendToStart(world, player);
    Restore(world, player);
  }
  if (player.mp < player.max_mp) RegainMp(world, player);
  NotePlaces(world, player);
}

void NotePlaces(World& world, Player& player) {
  const Cell cell = player.body->look.cell;
  if (player.placed_at == cell || player.backlogged) return;
  const std::optional<Cell> before = std::exchange(player.placed_at, cell);
  if (!before) Ask(world, player, EnteredPlace{world.map->id()});
  for (const content::v1::Zone& zone : world.map->data().zones()) {
    if (!content::Contains(zone.area(), cell)) continue;
    if (before && content::Contains(zone.area(), *before)) continue;
    Ask(world, player, EnteredPlace{PlaceId(zone.id())});
  }
}

}  // namespace madang::sim
