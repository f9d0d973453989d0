// The workloads of the room service. docs/performance.md describes them.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

Workload Matches();
Workload Field();
Workload Crowd();
Workload Hunt();

}  // namespace madang::bench
