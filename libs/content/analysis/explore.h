// What a new player can get to by walking, portals and teleports.

#pragma once

#include <absl/container/flat_hash_set.h>

#include "libs/content/content.h"

namespace madang::content {

struct Explored {
  absl::flat_hash_set<PlaceId> places;
  absl::flat_hash_set<NpcId> npcs;
  absl::flat_hash_set<MonsterId> monsters;
};

// Only walls block, but a portal cannot be walked past. The content must have a map.
Explored Explore(const Content& content);

}  // namespace madang::content
