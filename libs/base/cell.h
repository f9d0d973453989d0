// Places on a grid. x grows to the right and y grows upward.

#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <ostream>
#include <utility>

namespace madang {

struct Cell {
  int32_t x = 0;
  int32_t y = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  friend std::ostream& operator<<(std::ostream& out, Cell cell) {
    return out << '(' << cell.x << ", " << cell.y << ')';
  }
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Cell cell) {
    return Hash::combine(std::move(hash), cell.x, cell.y);
  }
};

// Reach and view are squares: a diagonal neighbour is one cell away. Safe for any coordinates.
inline int64_t Distance(Cell a, Cell b) {
  return std::max(std::abs(int64_t{a.x} - b.x), std::abs(int64_t{a.y} - b.y));
}

}  // namespace madang
