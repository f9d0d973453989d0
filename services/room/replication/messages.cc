#include "services/room/replication/messages.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include "services/room/sim/combat.h"
#include "services/room/sim/entities.h"

namespace madang::replication {
namespace {

using sim::Delta;

const std::string& RoleName(const sim::World& world, sim::Role role) {
  return world.match->mode->roles(role).name();
}

uint32_t Saturate(int64_t value) {
  return static_cast<uint32_t>(std::clamp<int64_t>(value, 0, std::numeric_limits<uint32_t>::max()));
}

}  // namespace

void WriteEntity(const sim::World& world, const sim::Entity& entity, v1::Entity& out) {
  const sim::Look& look = entity.look;
  out.set_kind(entity.kind);
  out.set_content_id(entity.content_id);
  out.set_x(look.cell.x);
  out.set_y(look.cell.y);
  out.set_facing(look.facing);
  out.set_hp(look.hp);
  out.set_max_hp(look.max_hp);
  out.set_speed(look.speed);
  if (entity.kind == v1::ENTITY_KIND_PLAYER) {
    out.set_name(world.players[entity.row].name);
    if (world.match) out.set_role(RoleName(world, look.role));
  }
  if (entity.kind == v1::ENTITY_KIND_LOOT) out.set_count(world.loot[entity.row].count);
  if (entity.kind == v1::ENTITY_KIND_PROP) out.set_state(world.props[entity.row].state);
}

void WriteChange(const sim::World& world, const sim::Entity& entity, uint8_t fields,
                 v1::Change& out) {
  const sim::Look& look = entity.look;
  if ((fields & Delta::kCell) != 0) {
    out.set_x(look.cell.x);
    out.set_y(look.cell.y);
  }
  if ((fields & Delta::kFacing) != 0) out.set_facing(look.facing);
  if ((fields & Delta::kHp) != 0) out.set_hp(look.hp);
  if ((fields & Delta::kMaxHp) != 0) out.set_max_hp(look.max_hp);
  if ((fields & Delta::kSpeed) != 0) out.set_speed(look.speed);
  if ((fields & Delta::kRole) != 0) out.set_role(RoleName(world, look.role));
  if ((fields & Delta::kState) != 0) out.set_state(world.props[entity.row].state);
}

void WriteEvent(const sim::Event& event, v1::Event& out) {
  out.set_kind(event.kind);
  out.set_amount(event.amount);
  out.set_content_id(event.content_id);
  if (!event.text.empty()) out.set_text(event.text);
}

SelfStats StatsOf(const sim::World& world, const sim::Player& player) {
  return {player.mp, player.max_mp, sim::AttackOf(world, player), sim::DefenceOf(world, player)};
}

void WriteSelf(const sim::World& world, const sim::Player& player, v1::Self& out) {
  const SelfStats stats = StatsOf(world, player);
  out.set_mp(Saturate(stats.mp));
  out.set_max_mp(Saturate(stats.max_mp));
  out.set_attack(Saturate(stats.attack));
  out.set_defence(Saturate(stats.defence));
  for (const int32_t skill : sim::RulesOf(world, player).skills) out.add_skills(skill);
}

void WriteMatch(const sim::World& world, v1::Match& out) {
  const sim::Match& match = *world.match;
  const bool shows_result = match.winner && !match.settling;
  out.set_round(match.round);
  out.set_phase(match.mode->phases(match.phase).name());
  if (match.deadline != sim::kNever) {
    out.set_remaining_ms(
        Saturate(std::chrono::ceil<std::chrono::milliseconds>(match.deadline - world.now).count()));
  }
  if (shows_result) out.set_winning_role(RoleName(world, *match.winner));
  for (const sim::Player& player : world.players) {
    v1::Contestant& contestant = *out.add_roster();
    contestant.set_player_id(player.id.value());
    contestant.set_name(player.name);
    contestant.set_role(RoleName(world, player.body->look.role));
    contestant.set_ready(player.ready);
    contestant.set_won(shows_result && player.won);
  }
}

}  // namespace madang::replication
