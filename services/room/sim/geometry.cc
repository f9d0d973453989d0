#include "services/room/sim/geometry.h"

#include <algorithm>
#include <cstdlib>
#include <numbers>
#include <utility>

namespace madang::sim {
namespace {

int32_t Sign(int32_t value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

std::optional<v1::Direction> DirectionAlong(Cell from, Cell to) {
  const Cell way = to - from;
  if (from == to || (path::IsDiagonal(way) && std::abs(way.x) != std::abs(way.y))) {
    return std::nullopt;
  }
  const auto step = std::ranges::find(path::kSteps, Cell{Sign(way.x), Sign(way.y)});
  return static_cast<v1::Direction>(step - path::kSteps.begin() + 1);
}

Time StepTime(double speed, v1::Direction direction) {
  constexpr double kLongestSeconds = 1e9;
  const double cells = path::IsDiagonal(StepOf(direction)) ? std::numbers::sqrt2 : 1;
  return Seconds(std::min(cells / speed, kLongestSeconds));
}

bool InBoxAhead(Cell from, v1::Direction facing, int32_t width, int32_t depth, Cell cell) {
  const Cell step = StepOf(facing);
  const Cell way = cell - from;
  // A diagonal step goes two units forward; the cells beside the diagonal lie at the odd ones.
  const int32_t forward = way.x * step.x + way.y * step.y;
  const int32_t right = way.x * step.y - way.y * step.x;
  return forward >= 1 && forward <= depth * (path::IsDiagonal(step) ? 2 : 1) &&
         right >= -(width - 1) / 2 && right <= width / 2;
}

// Bresenham's line, always drawn from the lesser cell.
bool HasLineOfSight(const content::Grid& grid, Cell a, Cell b) {
  if (b < a) std::swap(a, b);
  const Cell span = {std::abs(b.x - a.x), std::abs(b.y - a.y)};
  const Cell sign = {Sign(b.x - a.x), Sign(b.y - a.y)};
  for (int32_t error = span.x - span.y; a != b;) {
    const Cell step = {2 * error > -span.y ? sign.x : 0, 2 * error < span.x ? sign.y : 0};
    if (step.x != 0) error -= span.y;
    if (step.y != 0) error += span.x;
    if (grid.IsBlocked(a + step)) return false;
    if (grid.IsBlocked(a + Cell{step.x, 0}) && grid.IsBlocked(a + Cell{0, step.y})) return false;
    a = a + step;
  }
  return true;
}

}  // namespace madang::sim
