// The workloads of the room service. docs/performance.md describes them.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

Workload Matches();
Workload Field();
Workload Crowd();
Workload Hunt();
Workload PlayByBinary();
Workload PlayByJson();
Workload PlayByGrpc();
Workload Maze();
Workload Idle();
Workload Capacity();
Workload Web();

}  // namespace madang::bench
