// The time and memory that `madang check` takes for a large game, and for a tenth of it.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

Workload ContentChecks();

}  // namespace madang::bench
