// How long each method takes when it is the only call, at each door and on two sizes of database.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

Workload LoneCalls();

}  // namespace madang::bench
