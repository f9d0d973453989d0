#include "bench/realtime/measure.h"

#include <absl/time/clock.h>

#include "bench/frame/machine.h"
#include "bench/realtime/floor.h"
#include "bench/realtime/ticks.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

absl::StatusOr<Figures> MeasureLoad(absl::Duration duration, pid_t server, Swarm& swarm) {
  const int64_t bytes_before = swarm.BytesReceived();
  swarm.ResetCounts();
  ASSIGN_OR_RETURN(const Usage before, UsageOf(server));
  const absl::Time start = absl::Now();
  RETURN_IF_ERROR(swarm.Play(duration));
  ASSIGN_OR_RETURN(const Usage after, UsageOf(server));

  const double player_seconds = absl::ToDoubleSeconds((absl::Now() - start) * swarm.size());
  const auto rate = [&](auto amount) { return static_cast<double>(amount) / player_seconds; };
  return Figures{{"cpu_us_per_player_s", rate(absl::ToDoubleMicroseconds(after.cpu - before.cpu))},
                 {"bytes_per_player_s", rate(swarm.BytesReceived() - bytes_before)},
                 {"frames_per_player_s", rate(swarm.counts().frames)},
                 {"inputs_per_player_s", rate(swarm.counts().inputs)},
                 {"rss_mib", after.rss_mib}};
}

}  // namespace

absl::StatusOr<Figures> MeasureRoom(const Options& options, local::Stack& stack, Swarm& swarm) {
  RETURN_IF_ERROR(swarm.Play(options.warm_up));
  ASSIGN_OR_RETURN(const Ticks before, ReadTicks(stack));
  const pid_t room = stack.service(local::Service::kRoom).pid();
  ASSIGN_OR_RETURN(Figures figures, MeasureLoad(options.measured, room, swarm));
  ASSIGN_OR_RETURN(const Ticks after, ReadTicks(stack));
  RETURN_IF_ERROR(swarm.Settle());

  figures["tick_hz"] = TickHz(before, after);
  figures["tick_p99_ms"] = TickP99Ms(before, after);
  figures["ack_p99_ms"] = Percentile(swarm.counts().ack_ms, 0.99);
  return figures;
}

absl::StatusOr<Figures> MeasureFloor(const Options& options, SwarmOptions bots) {
  ASSIGN_OR_RETURN(const Floor floor, StartFloor());
  CorePair cores;
  RETURN_IF_ERROR(cores.Split(floor.process->pid()));
  bots.port = floor.port;
  bots.room.reset();
  Swarm swarm(std::move(bots));
  RETURN_IF_ERROR(swarm.Enter());
  RETURN_IF_ERROR(swarm.Play(options.warm_up));
  ASSIGN_OR_RETURN(const Figures figures,
                   MeasureLoad(options.measured, floor.process->pid(), swarm));
  return Figures{{"floor_cpu_us_per_player_s", figures.at("cpu_us_per_player_s")},
                 {"floor_frames_per_player_s", figures.at("frames_per_player_s")}};
}

}  // namespace madang::bench
