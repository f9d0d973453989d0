// One timed stretch of load on a server process, the same for the room and for the socket floor.

#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <string>

#include "bench/frame/machine.h"
#include "bench/frame/workload.h"
#include "bench/realtime/swarm.h"
#include "libs/local/stack.h"

namespace madang::bench {

// Pins the stack's room process and this thread, and points `bots` at the room.
absl::Status Aim(local::Stack& stack, CorePair& cores, SwarmOptions& bots);

// For a swarm that has entered: warms up, measures the stack's room process, and lets the bots
// settle. The figures are those that every realtime workload reports.
absl::StatusOr<Figures> MeasureRoom(const Options& options, local::Stack& stack, Swarm& swarm);

// The share of a core that the room used, by such figures.
double CpuPercent(const Figures& figures, const Swarm& swarm);

// Starts the floor, pins it, and measures it under `bots`, whose port and room it sets itself.
absl::StatusOr<Figures> MeasureFloor(const Options& options, SwarmOptions bots, int players);

// A brief workload that shows how a cost grows.
struct TwoSizes {
  std::string name;
  std::string summary;
  int players = 0;
  std::function<absl::StatusOr<Figures>(const Options&, int players)> measure;
  // The figure that is compared, and the key of the ratio.
  std::string cost = "cpu_us_per_player_s";
  std::string ratio = "cpu_over_tenth";
};

// The baseline has a tenth of the players, and "tenth_" before its keys.
Workload AgainstATenth(const TwoSizes& sizes);

}  // namespace madang::bench
