// Turns the objects of Tiled maps into what WorldData.json could have said.

#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "libs/content/loader/draft.h"
#include "libs/content/maps/tiled_map.h"

namespace madang::content {

// Adds the starts, NPCs, spawns, zones, portals and props among `objects`, which are by map id, to
// the draft's maps. Those maps must have their entries and grids.
void PlaceTiledObjects(const std::map<int32_t, std::vector<TiledObject>>& objects, Draft& draft);

}  // namespace madang::content
