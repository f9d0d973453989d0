#include "libs/content/maps/tiled_shape.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace madang::content {
namespace {

// In cells. An edge that is this near to a grid line lies on it.
constexpr double kSlack = 1e-4;

// Far outside any map, yet safe to add and subtract.
int32_t Floor(double value) {
  return static_cast<int32_t>(std::floor(std::clamp(value, -1e9, 1e9)));
}

// The columns or rows from `low` to `high`. Touching one is not reaching into it, but what has no
// thickness belongs to the one after it.
std::pair<int32_t, int32_t> Span(double low, double high) {
  const int32_t first = Floor(low + kSlack);
  return {first, std::max(first, Floor(high - kSlack))};
}

// Four quarters of an ellipse, each in its corner of the box.
std::vector<Point> RoundedBox(Point size, Point radius) {
  constexpr int kSteps = 8;
  std::vector<Point> outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point centre = {quarter % 3 == 0 ? size.x - radius.x : radius.x,
                          quarter < 2 ? size.y - radius.y : radius.y};
    for (int step = 0; step <= kSteps; ++step) {
      const double angle = (quarter * kSteps + step) * std::numbers::pi / 2 / kSteps;
      outline.push_back(
          {centre.x + radius.x * std::cos(angle), centre.y + radius.y * std::sin(angle)});
    }
  }
  return outline;
}

// In pixels from the object's x and y, before it is turned.
std::vector<Point> OutlineOf(const TiledNode& object, Point anchor) {
  std::vector<Point> outline;
  for (const char* key : {"polygon", "polyline"}) {
    for (const TiledNode& point : object.List(key)) {
      outline.push_back({point.Measure("x"), point.Measure("y")});
    }
  }
  if (!outline.empty()) return outline;
  const Point size = {object.Measure("width"), object.Measure("height")};
  if (object.Word("ellipse") == "true") {
    outline = RoundedBox(size, {size.x / 2, size.y / 2});
  } else if (object.Word("capsule") == "true") {
    const double radius = std::min(size.x, size.y) / 2;
    outline = RoundedBox(size, {radius, radius});
  } else {
    outline = {{0, 0}, {size.x, 0}, size, {0, size.y}};
  }
  for (Point& point : outline) point = {point.x - anchor.x * size.x, point.y - anchor.y * size.y};
  return outline;
}

// Where the line through `a` and `b`, which is not level, is at height `y`.
double CrossingAt(Point a, Point b, double y) {
  return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
}

}  // namespace

TiledShape::TiledShape(const TiledNode& object, Point anchor, const TiledFrame& frame)
    : corners_(OutlineOf(object, anchor)) {
  const bool is_flat =
      !object.Find("polygon") && (object.Measure("width") == 0 || object.Measure("height") == 0);
  closed_ = !is_flat && !object.Find("polyline");
  const Point origin = {object.Measure("x") + frame.offset.x, object.Measure("y") + frame.offset.y};
  const double angle = object.Measure("rotation") * std::numbers::pi / 180;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  for (Point& point : corners_) {
    point = {(origin.x + point.x * cos - point.y * sin) / frame.tile_size.x,
             (origin.y + point.x * sin + point.y * cos) / frame.tile_size.y - frame.top};
  }
}

Box TiledShape::Bounds() const {
  const auto [left, right] = std::ranges::minmax(corners_, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(corners_, {}, &Point::y);
  const auto columns = Span(left.x, right.x);
  const auto rows = Span(top.y, bottom.y);
  return {{columns.first, -rows.second}, {columns.second, -rows.first}};
}

Cell TiledShape::Middle() const {
  const auto [left, right] = std::ranges::minmax(corners_, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(corners_, {}, &Point::y);
  return {Floor((left.x + right.x) / 2 + kSlack), -Floor((top.y + bottom.y) / 2 + kSlack)};
}

void TiledShape::Block(Grid& grid) const {
  const Box rows = Clip(Bounds(), grid);
  for (int32_t y = rows.min.y; y <= rows.max.y; ++y) BlockRow(y, grid);
}

// The cells that an edge passes through, and those whose middle is inside.
void TiledShape::BlockRow(int32_t y, Grid& grid) const {
  const auto block = [&](int32_t first, int32_t last) {
    for (int32_t x = std::max(first, grid.min().x); x <= std::min(last, grid.max().x); ++x) {
      grid.Block({x, y});
    }
  };
  // An edge on a grid line leaves the blocking to the inside, where there is one.
  const double margin = closed_ ? kSlack : -kSlack;
  const double top = -y + margin;
  const double bottom = -y + 1 - kSlack;
  const double middle = -y + 0.5;
  std::vector<double> crossings;
  for (size_t index = 0; index < corners_.size(); ++index) {
    const size_t next = index + 1 < corners_.size() ? index + 1 : (closed_ ? 0 : index);
    const Point a = corners_[index];
    const Point b = corners_[next];
    if (std::max(a.y, b.y) < top || std::min(a.y, b.y) > bottom) continue;
    if ((a.y < middle) != (b.y < middle)) crossings.push_back(CrossingAt(a, b, middle));
    const auto within_row = [&](Point end) {
      return end.y >= top && end.y <= bottom ? end.x
                                             : CrossingAt(a, b, std::clamp(end.y, top, bottom));
    };
    const auto [left, right] = std::minmax({within_row(a), within_row(b)});
    block(Floor(left + kSlack), Floor(right - margin));
  }
  if (!closed_) return;
  std::ranges::sort(crossings);
  for (size_t index = 1; index < crossings.size(); index += 2) {
    block(Floor(crossings[index - 1] + 0.5), Floor(crossings[index] - 0.5));
  }
}

}  // namespace madang::content
