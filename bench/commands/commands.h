// How long an operator waits for each command, with a usual input and one ten times as large.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

Workload Commands();

}  // namespace madang::bench
