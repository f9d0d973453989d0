// The eight ways to step on a grid, numbered clockwise from up as 0 to 7.

#pragma once

#include <array>

#include "libs/base/cell.h"
#include "libs/content/grid.h"

namespace madang::path {

inline constexpr std::array<Cell, 8> kSteps = {
    {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};

inline bool IsDiagonal(Cell step) { return step.x != 0 && step.y != 0; }

// Whether the walls allow the step. A diagonal one cuts no corner.
inline bool CanStep(const content::Grid& grid, Cell from, Cell step) {
  if (grid.IsBlocked(from + step)) return false;
  return !IsDiagonal(step) ||
         (!grid.IsBlocked(from + Cell{step.x, 0}) && !grid.IsBlocked(from + Cell{0, step.y}));
}

}  // namespace madang::path
