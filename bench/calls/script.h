// One pass through every unary method, which leaves the veteran ready for the next pass.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/seeded/door.h"

namespace madang::bench {

// Milliseconds, by the name of what was timed.
using Samples = std::map<std::string, std::vector<double>>;

// Each pass uses up so many beginners of its own.
inline constexpr int kBeginnersPerPass = 4;

// Checks each answer, and adds its time under the method's name and `suffix`.
absl::Status PlayScript(local::Stack& stack, const Door& door, int pass, const std::string& suffix,
                        Samples& samples);

}  // namespace madang::bench
