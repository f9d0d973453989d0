#include "libs/content/analysis/explore.h"

#include <deque>
#include <map>
#include <vector>

#include "libs/content/analysis/effect_index.h"
#include "libs/content/regions.h"

namespace madang::content {
namespace {

class Walk {
 public:
  explicit Walk(const Content& content) : content_(content) {
    for (const v1::Effect* effect : EffectsInPlay(content.data())) {
      if (effect->teleport().has_to()) teleports_.push_back(CellOf(effect->teleport().to()));
    }
    const GameMap& map = *content.start_map();
    const Box start = Clip(map.data().start(), map.grid());
    for (int64_t index = 0; index < start.size(); ++index) {
      const Cell cell = start[index];
      if (map.IsWalkable(cell)) Arrive(map, cell);
      while (!frontier_.empty()) Expand();
    }
  }

  bool Entered(const GameMap& map) const { return visited_.contains(&map); }

  // The map must have been entered.
  bool Reaches(const GameMap& map, const v1::Area& area) const {
    const std::vector<bool>& cells = visited_.at(&map);
    const Box box = Clip(area, map.grid());
    for (int64_t index = 0; index < box.size(); ++index) {
      if (cells[map.grid().Index(box[index])]) return true;
    }
    return false;
  }

 private:
  // Arriving on a portal's cell does not set it off; only a step onto it does.
  void Arrive(const GameMap& map, Cell cell) {
    const auto [entry, first_visit] = visited_.try_emplace(&map, map.grid().size());
    for (size_t index = 0; first_visit && index < teleports_.size(); ++index) {
      if (map.IsPlayable(teleports_[index])) Arrive(map, teleports_[index]);
    }
    std::vector<bool>& visited = entry->second;
    if (visited[map.grid().Index(cell)]) return;
    visited[map.grid().Index(cell)] = true;
    frontier_.emplace_back(&map, cell);
  }

  void Expand() {
    const auto [map, from] = frontier_.front();
    frontier_.pop_front();
    for (const Cell step : {Cell{0, 1}, Cell{0, -1}, Cell{1, 0}, Cell{-1, 0}}) {
      const Cell cell = from + step;
      if (map->grid().IsBlocked(cell)) continue;
      if (const v1::Portal* portal = map->PortalAt(cell)) {
        Arrive(*content_.FindMap(PlaceId(portal->to_map())), CellOf(portal->to()));
      } else {
        Arrive(*map, cell);
      }
    }
  }

  const Content& content_;
  // An effect names a cell but no map, so each counts on every map where it is playable.
  std::vector<Cell> teleports_;
  // By Grid::Index, for each map that was entered.
  std::map<const GameMap*, std::vector<bool>> visited_;
  std::deque<std::pair<const GameMap*, Cell>> frontier_;
};

v1::Area Around(Cell cell, int32_t reach) {
  v1::Area area;
  area.set_x(cell.x - reach);
  area.set_y(cell.y - reach);
  area.set_width(2 * reach + 1);
  area.set_height(2 * reach + 1);
  return area;
}

}  // namespace

Explored Explore(const Content& content) {
  const Walk walk(content);
  Explored explored;
  for (const GameMap& map : content.maps()) {
    if (!walk.Entered(map)) continue;
    explored.places.insert(map.id());
    for (const v1::Zone& zone : map.data().zones()) {
      if (walk.Reaches(map, zone.area())) explored.places.emplace(zone.id());
    }
    for (const v1::NpcPlace& npc : map.data().npcs()) {
      if (walk.Reaches(map, Around(CellOf(npc), content.rules().reach()))) {
        explored.npcs.emplace(npc.npc_id());
      }
    }
    for (const v1::Spawn& spawn : map.data().spawns()) {
      if (walk.Reaches(map, spawn.area())) explored.monsters.emplace(spawn.monster_id());
    }
  }
  return explored;
}

}  // namespace madang::content
