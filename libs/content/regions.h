// Which cells of a grid can be walked between.

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "libs/base/cell.h"
#include "libs/content/grid.h"
#include "madang/content/v1/common.pb.h"

namespace madang::content {

// The cells from `min` to `max`, inclusive.
struct Box {
  Cell min;
  Cell max;

  int64_t width() const { return std::max<int64_t>(0, int64_t{max.x} - min.x + 1); }
  int64_t height() const { return std::max<int64_t>(0, int64_t{max.y} - min.y + 1); }
  int64_t size() const { return width() * height(); }
  Cell operator[](int64_t index) const {
    return min + Cell{static_cast<int32_t>(index % width()), static_cast<int32_t>(index / width())};
  }
};

Box Clip(Box box, const Grid& grid);

// The part of `area` that is in the grid. An unset area is the whole grid.
Box Clip(const v1::Area& area, const Grid& grid);

// Numbers the connected sets of open cells from 1. A diagonal step cuts no corner, so the sets are
// the same for 4 and 8 directions. The grid must outlive this.
class Regions {
 public:
  static constexpr int32_t kNone = 0;

  // Cells outside `within` count as blocked.
  Regions(const Grid& grid, Box within);

  int32_t At(Cell cell) const { return grid_.Contains(cell) ? labels_[grid_.Index(cell)] : kNone; }

  // The region with the most cells in `box`, or kNone.
  int32_t LargestIn(Box box) const;

 private:
  const Grid& grid_;
  std::vector<int32_t> labels_;
  int32_t count_ = 0;
};

}  // namespace madang::content
