// Shortest paths on a grid, by A*. A diagonal step is √2 long and cuts no corner.

#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <limits>
#include <vector>

#include "libs/base/cell.h"
#include "libs/content/grid.h"

namespace madang::path {

struct Query {
  Cell from;
  Cell to;
  bool diagonals = false;
  // The path may end this many steps short of `to`, which then need not be open.
  int32_t within = 0;
  // The search gives up after visiting this many cells.
  int64_t max_visits = std::numeric_limits<int64_t>::max();
};

struct Found {
  bool arrived = false;
  int64_t visits = 0;
  // Of the path that was returned.
  double length = 0;
};

// Keeps its memory between searches. Each thread also keeps four bytes for each cell of the largest
// grid that it has searched.
class PathFinder {
 public:
  // Fills `path` with the cells after `from`, the first step LAST, so that a walker pops them. If
  // it did not arrive, the path leads to the visited cell nearest the goal. Cells for which `avoid`
  // is true are not entered.
  Found Find(
      const content::Grid& grid, const Query& query, std::vector<Cell>& path,
      absl::FunctionRef<bool(Cell)> avoid = [](Cell) { return false; });

 private:
  struct Node {
    Cell cell;
    int64_t cost = 0;
    // The node that it was reached from.
    uint32_t before = 0;
    bool avoided = false;
  };

  struct Open {
    int64_t estimate = 0;
    int64_t cost = 0;
    Cell cell;
    uint32_t node = 0;
  };

  std::vector<Node> nodes_;
  std::vector<Open> open_;
};

}  // namespace madang::path
