// How many rewards a machine pays in a second, beside pgbench making the same writes.

#pragma once

#include "bench/frame/workload.h"

namespace madang::bench {

inline constexpr int kTurnInPlayers = 10'000;
inline constexpr int kTurnInCallers = 64;

Workload TurnIn();

}  // namespace madang::bench
