// A usual database and one ten times as large, to show whether a cost grows with the data.

#pragma once

#include <memory>

#include "bench/frame/game.h"

namespace madang::bench {

inline constexpr char kVeteran[] = "veteran";

struct Size {
  // Beginners, numbered from 0.
  int players = 0;
  // Of kVeteran.
  int finished_quests = 0;
};

// --players names the large one's.
Size UsualSize(const Options& options);
Size LargeSize(const Options& options);

absl::StatusOr<std::unique_ptr<Game>> StartSeeded(const Options& options, Size size);

// Each KEY of `usual`, with large_KEY and, for all but a p99, the ratio KEY_growth.
Figures Compare(const Figures& usual, const Figures& large);

}  // namespace madang::bench
