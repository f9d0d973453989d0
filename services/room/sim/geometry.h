// Directions, boxes and straight lines on a grid.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "libs/base/cell.h"
#include "libs/content/grid.h"
#include "libs/content/regions.h"
#include "libs/path/direction.h"
#include "services/room/sim/entity.h"

namespace madang::sim {

using content::Box;

// `direction` must be one of the eight.
inline Cell StepOf(v1::Direction direction) { return path::kSteps[direction - 1]; }

// The direction of the straight or diagonal line between two different cells, if they are on one.
std::optional<v1::Direction> DirectionAlong(Cell from, Cell to);

// How long one step takes at `speed` cells a second, which must be above 0.
Time StepTime(double speed, v1::Direction direction);

inline Box Around(Cell cell, int32_t range) {
  return {cell - Cell{range, range}, cell + Cell{range, range}};
}

inline bool Inside(const Box& box, Cell cell) {
  return cell.x >= box.min.x && cell.x <= box.max.x && cell.y >= box.min.y && cell.y <= box.max.y;
}

// The least box that holds both.
inline Box Hull(const Box& a, const Box& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

// Whether `cell` is in the box of `width` by `depth` cells that lies ahead of `from`.
bool InBoxAhead(Cell from, v1::Direction facing, int32_t width, int32_t depth, Cell cell);

// Whether no wall lies between the two cells. It is the same from either end, and does not pass
// between two walls that touch at a corner.
bool HasLineOfSight(const content::Grid& grid, Cell a, Cell b);

}  // namespace madang::sim
