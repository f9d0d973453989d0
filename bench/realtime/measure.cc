#include "bench/realtime/measure.h"

#include <absl/time/clock.h>
#include <unistd.h>

#include <algorithm>

#include "bench/realtime/floor.h"
#include "bench/realtime/ticks.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

absl::StatusOr<Figures> MeasureLoad(absl::Duration duration, pid_t server, Swarm& swarm) {
  const int64_t bytes_before = swarm.BytesReceived();
  swarm.ResetCounts();
  ASSIGN_OR_RETURN(const Usage before, UsageOf(server));
  ASSIGN_OR_RETURN(const Usage bots_before, UsageOf(getpid()));
  const absl::Time start = absl::Now();
  RETURN_IF_ERROR(swarm.Play(duration));
  ASSIGN_OR_RETURN(const Usage after, UsageOf(server));
  ASSIGN_OR_RETURN(const Usage bots_after, UsageOf(getpid()));

  const absl::Duration took = absl::Now() - start;
  const double player_seconds = absl::ToDoubleSeconds(took * swarm.size());
  const auto rate = [&](auto amount) { return static_cast<double>(amount) / player_seconds; };
  return Figures{
      {"cpu_us_per_player_s", rate(absl::ToDoubleMicroseconds(after.cpu - before.cpu))},
      {"bytes_per_player_s", rate(swarm.BytesReceived() - bytes_before)},
      {"frames_per_player_s", rate(swarm.counts().frames)},
      {"inputs_per_player_s", rate(swarm.counts().inputs)},
      {"bots_cpu_percent", 100 * absl::FDivDuration(bots_after.cpu - bots_before.cpu, took)},
      {"rss_mib", after.rss_mib}};
}

}  // namespace

absl::Status Aim(local::Stack& stack, CorePair& cores, SwarmOptions& bots) {
  bots.port = client::Endpoint::Local(stack.port(), bots.transport).port;
  return cores.Split(stack.service(local::Service::kRoom).pid());
}

absl::StatusOr<Figures> MeasureRoom(const Options& options, local::Stack& stack, Swarm& swarm) {
  RETURN_IF_ERROR(swarm.Play(options.warm_up));
  ASSIGN_OR_RETURN(const Ticks before, ReadTicks(stack));
  const pid_t room = stack.service(local::Service::kRoom).pid();
  ASSIGN_OR_RETURN(Figures figures, MeasureLoad(options.measured, room, swarm));
  // First, since the bots read no ack while they wait for the metrics.
  RETURN_IF_ERROR(swarm.Settle());
  ASSIGN_OR_RETURN(const Ticks after, ReadTicks(stack));

  figures["tick_hz"] = TickHz(before, after);
  figures["tick_p99_ms"] = TickP99Ms(before, after);
  const std::vector<double>& acks = swarm.counts().ack_ms;
  if (!acks.empty()) figures["ack_p99_ms"] = Percentile(acks, 0.99);
  return figures;
}

double CpuPercent(const Figures& figures, const Swarm& swarm) {
  return figures.at("cpu_us_per_player_s") * static_cast<double>(swarm.size()) / 1e4;
}

absl::StatusOr<Figures> MeasureFloor(const Options& options, SwarmOptions bots, int players) {
  ASSIGN_OR_RETURN(const Floor floor, StartFloor());
  CorePair cores;
  RETURN_IF_ERROR(cores.Split(floor.process->pid()));
  bots.port = floor.port;
  bots.room.reset();
  Swarm swarm(std::move(bots));
  RETURN_IF_ERROR(swarm.Enter(players));
  RETURN_IF_ERROR(swarm.Play(options.warm_up));
  ASSIGN_OR_RETURN(const Figures figures,
                   MeasureLoad(options.measured, floor.process->pid(), swarm));
  return Figures{{"floor_cpu_us_per_player_s", figures.at("cpu_us_per_player_s")},
                 {"floor_frames_per_player_s", figures.at("frames_per_player_s")}};
}

Workload AgainstATenth(const TwoSizes& sizes) {
  const auto whole = [sizes](const Options& options) {
    return sizes.measure(options, options.players.value_or(sizes.players));
  };
  const auto tenth = [sizes](const Options& options) -> absl::StatusOr<Figures> {
    const int players = std::max(1, options.players.value_or(sizes.players) / 10);
    ASSIGN_OR_RETURN(const Figures figures, sizes.measure(options, players));
    Figures renamed;
    for (const auto& [key, value] : figures) renamed["tenth_" + key] = value;
    return renamed;
  };
  return {.name = sizes.name,
          .summary = sizes.summary,
          .product = whole,
          .baseline = tenth,
          .ratio = {sizes.ratio, sizes.cost, "tenth_" + sizes.cost},
          .warm_up = absl::Seconds(1),
          .measured = absl::Seconds(4)};
}

}  // namespace madang::bench
