// The walls of one map.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libs/base/cell.h"

namespace madang::content {

// A rectangle of open and blocked cells. Every query is safe for any coordinates.
class Grid {
 public:
  // All cells begin open. `min` is the lower left corner.
  Grid(Cell min, int32_t width, int32_t height)
      : min_(min), width_(width), height_(height), blocked_(size()) {}

  Cell min() const { return min_; }
  Cell max() const { return min_ + Cell{width_ - 1, height_ - 1}; }
  int32_t width() const { return width_; }
  int32_t height() const { return height_; }
  size_t size() const { return static_cast<size_t>(width_) * static_cast<size_t>(height_); }

  bool Contains(Cell cell) const {
    return cell.x >= min_.x && cell.x < min_.x + width_ && cell.y >= min_.y &&
           cell.y < min_.y + height_;
  }

  // Cells outside the grid are blocked.
  bool IsBlocked(Cell cell) const { return !Contains(cell) || blocked_[Index(cell)] != 0; }

  // Numbers the grid's own cells from 0 to size() - 1, for arrays that lie beside it.
  size_t Index(Cell cell) const {
    return static_cast<size_t>(cell.y - min_.y) * static_cast<size_t>(width_) +
           static_cast<size_t>(cell.x - min_.x);
  }
  Cell CellAt(size_t index) const {
    const auto width = static_cast<size_t>(width_);
    return min_ + Cell{static_cast<int32_t>(index % width), static_cast<int32_t>(index / width)};
  }

  // One byte a cell, by Index: 1 is blocked.
  const std::vector<uint8_t>& blocked() const { return blocked_; }

  // `cell` must be in the grid.
  void Block(Cell cell) { blocked_[Index(cell)] = 1; }

 private:
  Cell min_;
  int32_t width_;
  int32_t height_;
  std::vector<uint8_t> blocked_;
};

}  // namespace madang::content
