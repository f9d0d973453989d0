#include "services/room/sim/match.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "services/room/sim/effects.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/players.h"
#include "services/room/sim/props.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

const content::v1::Phase& PhaseOf(const Match& match) { return match.mode->phases(match.phase); }

void ApplyRules(World& world, Player& player) {
  Entity& body = *player.body;
  body.audience = AudienceOfPlayer(world, body.id, body.look.role);
  RefreshStats(world, player);
  ++world.rules_version;
}

void Deal(World& world) {
  const Match& match = *world.match;
  Random random(world.seed, Luck::kDeal, uint64_t{match.round} << 32U | match.phase);
  std::vector<std::pair<uint64_t, uint32_t>> lots;
  for (const Player& player : world.players) lots.emplace_back(random.Next(), player.body->row);
  std::ranges::sort(lots);

  size_t next = 0;
  for (const content::v1::Deal& deal : PhaseOf(match).deal()) {
    const size_t per = deal.one_per_players();
    size_t count = per == 0 ? lots.size() : std::max<size_t>(1, lots.size() / per);
    for (; count > 0 && next < lots.size(); --count) {
      Player& player = world.players[lots[next++].second];
      player.dealt = FindRole(*match.mode, deal.role());
      Alter(world, *player.body).role = *player.dealt;
    }
  }
}

void TakeRolesBack(World& world) {
  for (Player& player : world.players) {
    player.dealt.reset();
    Alter(world, *player.body).role = 0;
  }
}

void Gather(World& world) {
  ++world.match->round;
  world.match->winner.reset();
  TakeRolesBack(world);
}

// Props are put down under the old rules, so that where they land gives away nothing new.
void DropForbiddenProps(World& world, const PhaseRules& next) {
  for (Player& player : world.players) {
    const Role role = player.body->look.role;
    if (!next.roles[role].uses_props || !Has(next.props_seen_by, role)) DropHeldProp(world, player);
  }
}

// They were set off under other rules, for another audience.
void CallOffWhatIsUnderWay(World& world) {
  world.pending_effects.clear();
  world.pending_summons.clear();
  for (const Projectile& projectile : world.projectiles) {
    if (!projectile.body->gone) Remove(world, *projectile.body);
  }
}

void EnterPhase(World& world, int phase) {
  Match& match = *world.match;
  match.phase = phase;
  match.deadline = phase == 0 ? kNever : world.now + Seconds(PhaseOf(match).seconds());
  NoteMatchChange(world);
  CallOffWhatIsUnderWay(world);
  if (phase == 0) Gather(world);
  ApplyPhase(world);
  RunEffects(world, Source{.content = world.content}, PhaseOf(match).on_start());
}

void TickGathering(World& world) {
  Match& match = *world.match;
  int connected = 0;
  bool all_ready = true;
  for (const Player& player : world.players) {
    connected += static_cast<int>(player.connected);
    all_ready &= player.ready || !player.connected;
  }
  const bool enough = connected >= match.mode->min_players();
  if (enough != (match.deadline != kNever)) {
    match.deadline = enough ? world.now + Seconds(PhaseOf(match).seconds()) : kNever;
    NoteMatchChange(world);
  }
  const bool held_up = match.backlogged || world.next_content != nullptr;
  if (!enough || held_up || (!all_ready && match.deadline > world.now)) return;
  for (Player& player : world.players) player.ready = false;
  EnterPhase(world, 1);
}

std::optional<Role> WinnerNow(const World& world) {
  Roles present = 0;
  for (const Player& player : world.players) present |= 1U << player.body->look.role;
  for (const Ending& ending : world.rules.endings) {
    if (!Has(present, ending.when_no)) return ending.winner;
  }
  const Match& match = *world.match;
  if (match.deadline > world.now) return std::nullopt;
  return FindRole(*match.mode, PhaseOf(match).winner_at_deadline());
}

void EndRound(World& world, Role winner) {
  Match& match = *world.match;
  match.winner = winner;
  match.settling = true;
  RoundResult result = {match.round, match.mode->roles(winner).name()};
  for (Player& player : world.players) {
    player.won = player.dealt == winner && player.body->look.role == winner;
    if (!player.dealt) continue;
    const content::v1::Role& role = match.mode->roles(*player.dealt);
    const content::v1::Payout& payout = player.won ? role.win() : role.lose();
    result.placings.push_back({player.id,
                               player.won,
                               &payout.reward(),
                               {payout.events().begin(), payout.events().end()}});
  }
  world.pending.result = std::move(result);
}

}  // namespace

bool IsWaiting(const World& world) { return world.match && world.match->phase == 0; }

uint32_t RoundsBegun(const World& world) { return world.match->round - (IsWaiting(world) ? 1 : 0); }

bool HasFreeSeat(const World& world) {
  return !world.match || std::cmp_less(world.players.size(), world.match->mode->max_players());
}

void SetResultsBacklogged(World& world, bool backlogged) {
  if (world.match) world.match->backlogged = backlogged;
}

void FinishRound(World& world, uint32_t round) {
  if (!world.match || !world.match->settling || world.match->round != round) return;
  world.match->settling = false;
  for (Player& player : world.players) DropHeldProp(world, player);
  EnterPhase(world, world.match->mode->phases_size() - 1);
}

Role RoleOfNewcomer(const World& world) {
  if (!world.match || IsWaiting(world)) return 0;
  return *FindRole(*world.match->mode, world.match->mode->late_role());
}

void ChangeRole(World& world, Player& player, Role role) {
  // A round that has ended keeps the roles that it ended with.
  if (player.body->look.role == role || world.match->settling) return;
  DropHeldProp(world, player);
  Alter(world, *player.body).role = role;
  ApplyRules(world, player);
  NoteMatchChange(world);
}

absl::Status SetReady(World& world, Player& player, bool ready) {
  if (!world.match) return Refuse(REASON_NOT_ALLOWED_NOW, "this room has no match to be ready for");
  const bool between_rounds = IsWaiting(world) || (world.match->winner && !world.match->settling);
  if (!between_rounds) return Refuse(REASON_NOT_ALLOWED_NOW, "a round is under way");
  if (std::exchange(player.ready, ready) != ready) NoteMatchChange(world);
  return absl::OkStatus();
}

void NoteMatchChange(World& world) {
  if (world.match) ++world.match->version;
}

void StartMatch(World& world) { EnterPhase(world, 0); }

void ChangeMode(World& world, const content::v1::Mode& mode) {
  world.match->mode = &mode;
  world.rules = RulesOfPhase(mode, 0, *world.map);
  NoteMatchChange(world);
  CallOffWhatIsUnderWay(world);
  TakeRolesBack(world);
  for (Prop& prop : world.props) prop.hidden_by.reset();
  for (AbsentProp& prop : world.absent_props) prop.hidden_by.reset();
}

void ApplyPhase(World& world) {
  Deal(world);
  PhaseRules rules = RulesOfPhase(*world.match->mode, world.match->phase, *world.map);
  DropForbiddenProps(world, rules);
  world.rules = std::move(rules);
  for (Player& player : world.players) ApplyRules(world, player);
  ConcealProps(world);
}

void TickMatch(World& world) {
  if (!world.match || world.match->settling) return;
  if (IsWaiting(world)) return TickGathering(world);
  if (const std::optional<Role> winner = WinnerNow(world)) return EndRound(world, *winner);
  if (world.match->deadline > world.now) return;
  EnterPhase(world, (world.match->phase + 1) % world.match->mode->phases_size());
}

}  // namespace madang::sim
