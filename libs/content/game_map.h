// One map: its walls, and what the world file puts on it.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "libs/content/grid.h"
#include "madang/content/v1/world.pb.h"

namespace madang::content {

// The cell of a Position, an NpcPlace or a Portal.
template <typename Message>
Cell CellOf(const Message& message) {
  return {message.x(), message.y()};
}

bool Contains(const v1::Area& area, Cell cell);

class GameMap {
 public:
  // `data` must outlive this. `arrivals` are the cells that portals lead to.
  GameMap(const v1::Map& data, Grid grid, std::span<const Cell> arrivals);

  PlaceId id() const { return PlaceId(data_->id()); }
  const v1::Map& data() const { return *data_; }
  const Grid& grid() const { return grid_; }

  // The map's own id, then those of the zones that contain `cell`.
  std::vector<PlaceId> PlacesAt(Cell cell) const;

  // Null where there is none.
  const v1::Portal* PortalAt(Cell cell) const;

  // Whether `cell` is open and joined to the start or to where a portal arrives. The strip that
  // many maps have outside their wall is not.
  bool IsPlayable(Cell cell) const { return grid_.Contains(cell) && playable_[grid_.Index(cell)]; }

  // Whether it is playable, and joined to those without crossing a portal.
  bool IsWalkable(Cell cell) const { return IsPlayable(cell) && walkable_[grid_.Index(cell)]; }

  // A cell of `area` for a player or a monster to appear on: PickCell(data().start(), …) or
  // PickCell(spawn.area(), …). An unset area is the whole map. The cell is walkable (or merely
  // open, where none of the area is walkable), has no portal or NPC, and passes `is_free`. The
  // same `random` gives the same cell. Returns nothing if there is no such cell.
  std::optional<Cell> PickCell(const v1::Area& area, uint64_t random,
                               absl::FunctionRef<bool(Cell)> is_free) const;

 private:
  const v1::Map* data_;
  Grid grid_;
  std::vector<bool> playable_;
  std::vector<bool> walkable_;
  absl::flat_hash_map<Cell, const v1::Portal*> portals_;
  absl::flat_hash_set<Cell> npc_cells_;
};

}  // namespace madang::content
