// How a room process has been ticking, by its own /metrics.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <map>

#include "libs/local/stack.h"

namespace madang::bench {

struct Ticks {
  absl::Time read_at;
  double total = 0;
  // How many ticks took no longer than so many seconds.
  std::map<double, double> within;
};

absl::StatusOr<Ticks> ReadTicks(const local::Stack& stack);

double TickHz(const Ticks& before, const Ticks& after);

// The upper end of the histogram's bucket that holds the 99th percentile.
double TickP99Ms(const Ticks& before, const Ticks& after);

}  // namespace madang::bench
