// The most players that one core holds: more of them enter, in steps, until the room falls behind.

#include "bench/realtime/measure.h"
#include "bench/realtime/walkers.h"
#include "bench/realtime/workloads.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

constexpr int kStep = 500;
// The most that a node holds by default.
constexpr size_t kMostPlayers = 5000;
constexpr double kAckTargetMs = 65;
// One stall of the machine is enough to fail a short step, so a single failure ends nothing.
constexpr int kFailuresInARow = 2;

// The rates allow for a count that is one tick short. With fewer inputs, the bots gave out first.
bool Holds(const Figures& figures) {
  return figures.at("ack_p99_ms") <= kAckTargetMs && figures.at("tick_hz") >= 19.5 &&
         figures.at("inputs_per_player_s") >= 4.85;
}

void Note(const std::string& prefix, const Figures& step, const Swarm& swarm, Figures& figures) {
  figures[prefix + "players"] = static_cast<double>(swarm.size());
  figures[prefix + "cpu_percent"] = CpuPercent(step, swarm);
  for (const char* key : {"ack_p99_ms", "bots_cpu_percent"}) figures[prefix + key] = step.at(key);
}

absl::StatusOr<Figures> Search(const Options& options) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, ContentFor(kMatches)));
  SwarmOptions bots = WalkersFor(kMatches);
  CorePair cores;
  RETURN_IF_ERROR(Aim(game->stack(), cores, bots));
  Swarm swarm(bots);
  Figures figures = {{"players", 0}};
  for (int failures = 0; failures < kFailuresInARow && swarm.size() + kStep <= kMostPlayers;) {
    RETURN_IF_ERROR(swarm.Enter(swarm.size() == 0 ? options.players.value_or(1000) : kStep));
    ASSIGN_OR_RETURN(const Figures step, MeasureRoom(options, game->stack(), swarm));
    failures = Holds(step) ? 0 : failures + 1;
    if (failures == 0) figures.clear();
    if (failures <= 1) Note(failures == 0 ? "" : "failed_", step, swarm, figures);
  }
  RETURN_IF_ERROR(swarm.CheckViews());
  figures["stopped_at_node_limit"] = figures.at("players") + kStep > kMostPlayers ? 1 : 0;
  return figures;
}

}  // namespace

Workload Capacity() {
  return {.name = "capacity",
          .summary = "the most players of matches that one core holds, with acks within 65 ms",
          .product = Search,
          .warm_up = absl::Seconds(1),
          .measured = absl::Seconds(3)};
}

}  // namespace madang::bench
