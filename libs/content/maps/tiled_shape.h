// The cells that a Tiled object covers.

#pragma once

#include <vector>

#include "libs/base/cell.h"
#include "libs/content/grid.h"
#include "libs/content/maps/tiled_node.h"
#include "libs/content/regions.h"

namespace madang::content {

// As in Tiled, y grows downward.
struct Point {
  double x = 0;
  double y = 0;
};

// How a layer's pixels lie on the cells.
struct TiledFrame {
  Point tile_size;
  Point offset;
  // The y of the cells in Tiled's row 0.
  int32_t top = 0;
};

class TiledShape {
 public:
  // `anchor` is the point that the object's x and y name, as shares of its width and height.
  TiledShape(const TiledNode& object, Point anchor, const TiledFrame& frame);

  // The least box with every cell that the shape reaches into.
  Box Bounds() const;
  Cell Middle() const;
  size_t corners() const { return corners_.size(); }

  // Blocks every cell that the shape reaches into.
  void Block(Grid& grid) const;

 private:
  void BlockRow(int32_t y, Grid& grid) const;

  // In cells, with y growing downward from the top edge of y = 0.
  std::vector<Point> corners_;
  // False for a point or a line, which have no inside.
  bool closed_ = true;
};

}  // namespace madang::content
