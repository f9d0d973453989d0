// Makes a world hold what its map says: NPCs, portals, monsters and props.

#pragma once

#include "libs/content/game_map.h"
#include "services/room/sim/world.h"

namespace madang::sim {

// A map before and after a change of content.
struct Ground {
  // A mode may have moved to another map.
  bool is_same_place() const { return before.id() == after.id(); }

  // Whether what stands on `cell` may stay: it has been neither built on nor walled in.
  bool Holds(Cell cell) const {
    return is_same_place() && !after.grid().IsBlocked(cell) &&
           (after.IsPlayable(cell) || !before.IsPlayable(cell));
  }

  const content::GameMap& before;
  const content::GameMap& after;
};

// Makes the map's NPCs and portals, and removes any others. Those that are there keep their ids.
void PlaceFixtures(World& world);

// These two are for a world that has just been given new content and a new map. What the map still
// has stays as it is, with its new numbers. The rest goes, and what is new appears in the next
// tick.
void RefitMonsters(World& world, const Ground& ground);
void RefitProps(World& world, const Ground& ground);

}  // namespace madang::sim
