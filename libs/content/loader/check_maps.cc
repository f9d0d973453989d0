#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

#include "libs/content/loader/checks.h"
#include "libs/content/regions.h"

namespace madang::content {
namespace {

std::string Show(Cell cell) { return absl::StrFormat("(%d, %d)", cell.x, cell.y); }

class MapChecker {
 public:
  MapChecker(const v1::Map& map, const Grid& grid, Draft& draft)
      : map_(map), grid_(grid), draft_(draft) {}

  void Run() {
    for (const v1::NpcPlace& npc : map_.npcs()) Occupy(npc, absl::StrCat("npc ", npc.npc_id()));
    for (const v1::Portal& portal : map_.portals()) {
      Occupy(portal, "a portal");
      const auto target = draft_.grids.find(portal.to_map());
      if (target == draft_.grids.end() || !portal.has_to() || draft_.origins.IsFlawed(portal)) {
        continue;
      }
      CheckOpen(portal.to(), target->second, absl::StrCat("the arrival on map ", portal.to_map()));
    }
    for (const v1::PropPlace& prop : map_.props()) {
      CheckOpen(prop, grid_, absl::StrCat("prop ", prop.prop_id()));
    }
    CheckArea(map_.start(), map_, "the start");
    for (const v1::Spawn& spawn : map_.spawns()) {
      CheckArea(spawn.area(), spawn, absl::StrCat("the spawn of monster ", spawn.monster_id()));
    }
    for (const v1::Zone& zone : map_.zones()) CheckArea(zone.area(), zone, LabelOf(zone));
  }

 private:
  template <typename... Parts>
  void Error(const Message& at, const Parts&... cause) {
    draft_.report.Error(draft_.origins.Of(at), Prefix(LabelOf(map_)), cause...);
  }

  template <typename Placed>
  bool CheckOpen(const Placed& placed, const Grid& grid, const std::string& what) {
    if (draft_.origins.IsFlawed(placed)) return false;
    const Cell cell = CellOf(placed);
    if (!grid.Contains(cell)) {
      Error(placed, what, " is at ", Show(cell), ", outside the map, which spans ",
            Show(grid.min()), " to ", Show(grid.max()));
    } else if (grid.IsBlocked(cell)) {
      Error(placed, what, " is at ", Show(cell), ", which is blocked");
    }
    return !grid.IsBlocked(cell);
  }

  template <typename Placed>
  void Occupy(const Placed& placed, const std::string& what) {
    if (!CheckOpen(placed, grid_, what)) return;
    const auto [other, is_new] = occupied_.emplace(CellOf(placed), what);
    if (!is_new)
      Error(placed, what, " is at ", Show(CellOf(placed)), ", and so is ", other->second);
  }

  void CheckArea(const v1::Area& area, const Message& owner, const std::string& what) {
    if (draft_.origins.IsFlawed(area)) return;
    // Players and monsters cannot appear on an NPC or a portal, but a zone may be just a portal.
    const bool is_zone = owner.GetDescriptor() == v1::Zone::descriptor();
    const Box box = Clip(area, grid_);
    for (int64_t index = 0; index < box.size(); ++index) {
      if (!grid_.IsBlocked(box[index]) && (is_zone || !occupied_.contains(box[index]))) return;
    }
    Error(area.width() > 0 ? area : owner, what, " has no free cell in the map, which spans ",
          Show(grid_.min()), " to ", Show(grid_.max()));
  }

  const v1::Map& map_;
  const Grid& grid_;
  Draft& draft_;
  absl::flat_hash_map<Cell, std::string> occupied_;
};

}  // namespace

void CheckMaps(Draft& draft) {
  for (const v1::Map& map : draft.data.maps()) {
    if (!draft.origins.IsFlawed(map) && map.directions() != 4 && map.directions() != 8) {
      draft.report.Error(draft.origins.Of(map, v1::Map::kDirectionsFieldNumber),
                         Prefix(LabelOf(map)), "directions must be 4 or 8");
    }
    if (!draft.map_files.contains(map.id())) {
      draft.report.Error(draft.origins.Of(map), Prefix(LabelOf(map)),
                         absl::StrFormat("there is no file Map_%03d.txt", map.id()),
                         " or .tmj, and the map names no other file");
    }
    if (const auto grid = draft.grids.find(map.id()); grid != draft.grids.end()) {
      MapChecker(map, grid->second, draft).Run();
    }
  }
}

}  // namespace madang::content
