// Whether memory stays flat while players come and go. docs/testing.md states the rule.

#pragma once

#include <absl/status/status.h>
#include <absl/time/time.h>

#include <ostream>

#include "bench/frame/workload.h"

namespace madang::bench {

// Of `options`, it takes the players and the scratch folder. Prints the memory as it goes, and then
// the verdict for each process.
absl::Status Soak(const Options& options, absl::Duration length, std::ostream& out);

}  // namespace madang::bench
