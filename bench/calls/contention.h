#pragma once

#include "bench/frame/workload.h"
#include "libs/local/stack.h"

namespace madang::bench {

inline constexpr int kContenders = 64;

// kContenders callers all change one player, and then each changes a player of its own. It uses
// the beginners from `first_player` on.
absl::StatusOr<Figures> MeasureContention(local::Stack& stack, int first_player);

}  // namespace madang::bench
