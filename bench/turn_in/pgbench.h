// The baseline: a turn-in's writes as one ordinary prepared transaction, with no service in front.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

// Gives `pgbench_per_s`.
absl::StatusOr<Figures> MeasurePgbench(const Options& options);

}  // namespace madang::bench
