// What a room costs while nothing happens in it. Each has one player, since an empty match closes.

#include <set>

#include "bench/realtime/measure.h"
#include "bench/realtime/walkers.h"
#include "bench/realtime/workloads.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

constexpr Shape kOneSeat = {.side = kMatches.side, .view_range = kMatches.view_range, .seats = 1};

absl::StatusOr<Figures> MeasureIdle(const Options& options, int rooms) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, ContentFor(kOneSeat)));
  SwarmOptions bots = {.room = WalkersFor(kOneSeat).room};
  CorePair cores;
  RETURN_IF_ERROR(Aim(game->stack(), cores, bots));
  Swarm swarm(bots);
  RETURN_IF_ERROR(swarm.Enter(rooms));
  ASSIGN_OR_RETURN(Figures figures, MeasureRoom(options, game->stack(), swarm));
  RETURN_IF_ERROR(swarm.CheckViews());

  std::set<std::string> codes;
  for (const client::Replica* view : swarm.views()) codes.insert(view->room().room_code());
  if (codes.size() != swarm.size()) {
    return Refuse(REASON_INTERNAL, "the bots are in ", codes.size(), " rooms, not ", rooms);
  }
  figures["cpu_percent"] = CpuPercent(figures, swarm);
  return figures;
}

}  // namespace

Workload Idle() {
  return AgainstATenth({.name = "idle",
                        .summary = "1,000 match rooms, and 100, each with one player who stands",
                        .players = 1000,
                        .measure = MeasureIdle});
}

}  // namespace madang::bench
