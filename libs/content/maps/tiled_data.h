// The tile ids of a Tiled layer, in each way that Tiled stores them.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libs/content/maps/tiled_node.h"

namespace madang::content {

// The four highest bits of an id say how the tile is flipped.
inline constexpr uint32_t kTileIdMask = 0x0FFFFFFF;

// The `count` ids in the data of `part`, row by row from the top and without their flips. `part` is
// `layer` or one of its chunks. Reports, and returns none for, data that is damaged or holds
// another number of tiles; it never unpacks more than `count`.
std::vector<uint32_t> DecodeTiles(const TiledNode& layer, const TiledNode& part, size_t count);

}  // namespace madang::content
