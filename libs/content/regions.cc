#include "libs/content/regions.h"

#include <algorithm>

namespace madang::content {

Box Clip(Box box, const Grid& grid) {
  return {{std::max(box.min.x, grid.min().x), std::max(box.min.y, grid.min().y)},
          {std::min(box.max.x, grid.max().x), std::min(box.max.y, grid.max().y)}};
}

Box Clip(const v1::Area& area, const Grid& grid) {
  if (area.width() == 0) return {grid.min(), grid.max()};
  return Clip(
      Box{{area.x(), area.y()}, {area.x() + area.width() - 1, area.y() + area.height() - 1}}, grid);
}

Regions::Regions(const Grid& grid, Box within) : grid_(grid), labels_(grid.size(), kNone) {
  std::vector<Cell> frontier;
  const auto claim = [&](Cell cell, int32_t label) {
    if (cell.x < within.min.x || cell.x > within.max.x || cell.y < within.min.y ||
        cell.y > within.max.y || grid.IsBlocked(cell) || At(cell) != kNone) {
      return false;
    }
    labels_[grid.Index(cell)] = label;
    frontier.push_back(cell);
    return true;
  };
  for (int64_t index = 0; index < within.size(); ++index) {
    if (claim(within[index], count_ + 1)) ++count_;
    while (!frontier.empty()) {
      const Cell cell = frontier.back();
      frontier.pop_back();
      for (const Cell step : {Cell{0, 1}, Cell{0, -1}, Cell{1, 0}, Cell{-1, 0}}) {
        claim(cell + step, count_);
      }
    }
  }
}

int32_t Regions::LargestIn(Box box) const {
  std::vector<int32_t> cells(static_cast<size_t>(count_) + 1);
  for (int64_t index = 0; index < box.size(); ++index) ++cells[At(box[index])];
  cells[kNone] = 0;
  return static_cast<int32_t>(std::ranges::max_element(cells) - cells.begin());
}

}  // namespace madang::content
