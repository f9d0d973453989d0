// Ways across the world, through as few portals as can be. They know the walls and no creatures.

#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <vector>

#include "libs/content/content.h"

namespace madang::client {

struct Destination {
  content::Location location;
  // Any cell this near will do.
  int32_t within = 0;

  bool Includes(const content::Location& here) const {
    return here.map == location.map && Distance(here.cell, location.cell) <= within;
  }
  friend auto operator<=>(const Destination&, const Destination&) = default;
};

// The cells after the start, the first step last.
using Path = std::vector<Cell>;

// A path on one map. It enters no portal, and no cell that `avoid` names, unless that is `to`.
std::optional<Path> FindPath(
    const content::GameMap& map, Cell from, Cell to, int32_t within,
    absl::FunctionRef<bool(Cell)> avoid = [](Cell) { return false; });

// The part of the way that lies on the map of `from`: to the destination, or to the first portal.
std::optional<Path> FindFirstLeg(const content::Content& content, const content::Location& from,
                                 const Destination& to);

}  // namespace madang::client
