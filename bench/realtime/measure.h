// One timed stretch of load on a server process, the same for the room and for the socket floor.

#pragma once

#include <absl/status/statusor.h>
#include <sys/types.h>

#include "bench/frame/workload.h"
#include "bench/realtime/swarm.h"
#include "libs/local/stack.h"

namespace madang::bench {

// For a swarm that has entered: warms up, measures the stack's room process, and lets the bots
// settle. The figures are those that every realtime workload reports.
absl::StatusOr<Figures> MeasureRoom(const Options& options, local::Stack& stack, Swarm& swarm);

// Starts the floor, pins it, and measures it under `bots`, whose port and room it sets itself.
absl::StatusOr<Figures> MeasureFloor(const Options& options, SwarmOptions bots);

}  // namespace madang::bench
