// Many players with a long past all come back at once, while others play on the same node.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

Workload LoginRush();

}  // namespace madang::bench
