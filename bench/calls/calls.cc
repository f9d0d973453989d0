#include "bench/calls/calls.h"

#include <algorithm>

#include "bench/calls/contention.h"
#include "bench/calls/script.h"
#include "bench/calls/watches.h"
#include "bench/seeded/sizes.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

// A round is a pass through each door. The first open connections and prepare statements.
constexpr int kWarmUpRounds = 3;
constexpr int kRounds = 100;
constexpr int kScriptPlayers = 2 * (kWarmUpRounds + kRounds) * kBeginnersPerPass;

// Its inputs are answered by the tick, so the realtime workloads time it.
constexpr char kLeftOut[] = "room.Play";

struct Subject {
  explicit Subject(std::unique_ptr<Game> seeded) : game(std::move(seeded)) {}

  absl::Status PlayRound(int round) {
    if (round == kWarmUpRounds) samples.clear();
    RETURN_IF_ERROR(PlayScript(game->stack(), grpc, 2 * round, "", samples));
    return PlayScript(game->stack(), gateway, 2 * round + 1, "_json", samples);
  }

  const std::unique_ptr<Game> game;
  const Door grpc = GrpcDoor(game->stack());
  const Door gateway = GatewayDoor(game->stack());
  Samples samples;
};

absl::StatusOr<Figures> Summarize(const Samples& samples) {
  Figures figures;
  for (const auto& [name, times_ms] : samples) {
    figures[name + "_ms"] = Percentile(times_ms, 0.5);
    figures[name + "_p99_ms"] = Percentile(times_ms, 0.99);
  }
  double slowest_ms = 0;
  for (const auto& [name, method] : Methods()) {
    if (name == kLeftOut) continue;
    if (!samples.contains(name)) return absl::InternalError(name + " is not in the script");
    if (!method->server_streaming() &&
        (name.starts_with("quest.") || name.starts_with("inventory."))) {
      slowest_ms = std::max(slowest_ms, figures.at(name + "_ms"));
    }
  }
  figures["slowest_ms"] = slowest_ms;
  return figures;
}

absl::StatusOr<Figures> Measure(const Options& options) {
  constexpr int kLeastPlayers = kScriptPlayers + kContenders;
  if (UsualSize(options).players < kLeastPlayers) {
    return Refuse(REASON_INVALID_ARGUMENT, "--players must be at least ", 10 * kLeastPlayers);
  }
  ASSIGN_OR_RETURN(auto large_game, StartSeeded(options, LargeSize(options)));
  ASSIGN_OR_RETURN(auto usual_game, StartSeeded(options, UsualSize(options)));
  Subject large(std::move(large_game));
  Subject usual(std::move(usual_game));
  // In turn, so that a machine whose speed drifts treats them alike.
  for (int round = 0; round < kWarmUpRounds + kRounds; ++round) {
    RETURN_IF_ERROR(usual.PlayRound(round));
    RETURN_IF_ERROR(large.PlayRound(round));
  }
  RETURN_IF_ERROR(TimeWatches(usual.game->stack(), kRounds, usual.samples));
  RETURN_IF_ERROR(TimeWatches(large.game->stack(), kRounds, large.samples));
  ASSIGN_OR_RETURN(Figures figures, MeasureContention(large.game->stack(), kScriptPlayers));
  RETURN_IF_ERROR(usual.game->Audit());
  RETURN_IF_ERROR(large.game->Audit());

  ASSIGN_OR_RETURN(const Figures of_usual, Summarize(usual.samples));
  ASSIGN_OR_RETURN(const Figures of_large, Summarize(large.samples));
  figures.merge(Compare(of_usual, of_large));
  return figures;
}

}  // namespace

Workload LoneCalls() {
  return {.name = "calls",
          .summary = "every method alone, by gRPC and by JSON, among 10,000 and 100,000 players",
          .product = Measure};
}

}  // namespace madang::bench
