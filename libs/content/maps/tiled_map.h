// Reads the walls and objects of a map that Tiled saved as JSON.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libs/content/grid.h"
#include "libs/content/maps/tiled_node.h"
#include "libs/content/maps/tiled_tileset.h"
#include "libs/content/parse/report.h"
#include "libs/content/regions.h"

namespace madang::content {

// For all the layers of one map together: eight full layers of the largest map. Compression would
// otherwise let a small file ask for hours of work.
inline constexpr int64_t kMaxTiles = int64_t{1} << 27U;

struct TiledObject {
  std::string name;
  // In lower case.
  std::string class_name;
  TiledProperties properties;
  Box bounds;
  Cell middle;
  Where where;
  // Those of the tile that it is made of. May be null.
  std::shared_ptr<const TiledProperties> inherited;
};

struct TiledMap {
  // Tiled's column c and row r are the cell (c, height - 1 - r), since y grows upward.
  Grid grid;
  std::vector<TiledObject> objects;
};

// Reports, and returns nothing for, a map that is faulty, too large or of a form that is not read.
std::optional<TiledMap> ParseTiledMap(std::string text, Where file, TilesetOpener open,
                                      Report& report);

}  // namespace madang::content
