// What the tilesets of a Tiled map say about its tiles.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "libs/content/maps/tiled_node.h"
#include "libs/content/maps/tiled_shape.h"

namespace madang::content {

struct Tile {
  // By its `collides` property or its collision shapes.
  bool blocks = false;
  // An object made of the tile inherits these.
  std::string class_name;
  std::shared_ptr<const TiledProperties> properties;
};

struct Tileset {
  // Those that the set says something about.
  absl::flat_hash_map<uint32_t, Tile> tiles;
  // Ids below it exist. So do those of `tiles`, since a collection of images may have gaps.
  uint32_t count = 0;
  // The point of a tile object that its x and y name, as shares of its width and height.
  Point anchor = {0, 1};
};

Tileset ReadTileset(const TiledNode& node);

// Gives the set in the file that a map names at `where`, or reports why not and gives null.
using TilesetOpener =
    absl::FunctionRef<std::shared_ptr<const Tileset>(const std::string& name, Where where)>;

// All the sets of one map. Ids are the map's own, without flips.
class Tilesets {
 public:
  Tilesets(const TiledNode& map, TilesetOpener open);

  // False if a set's file could not be read.
  bool complete() const { return complete_; }

  // Null if no set has the tile.
  const Tile* Find(uint32_t id) const;
  Point AnchorOf(uint32_t id) const;

 private:
  // By first id, the highest first.
  std::map<uint32_t, std::shared_ptr<const Tileset>, std::greater<>> sets_;
  Tile plain_;
  bool complete_ = true;
};

}  // namespace madang::content
