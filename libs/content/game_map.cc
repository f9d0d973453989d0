#include "libs/content/game_map.h"

#include <utility>

#include "libs/content/regions.h"

namespace madang::content {
namespace {

// Marks the largest region of `within` in the start area, and the regions of the arrivals.
// Returns false, marking nothing, if the start area has no open cell there.
bool MarkPlayable(const v1::Map& data, const Grid& grid, Box within, std::span<const Cell> arrivals,
                  std::vector<bool>& playable) {
  const Regions regions(grid, within);
  const int32_t start = regions.LargestIn(Clip(data.start(), grid));
  if (start == Regions::kNone) return false;
  absl::flat_hash_set<int32_t> entered = {start};
  for (const Cell arrival : arrivals) entered.insert(regions.At(arrival));
  entered.erase(Regions::kNone);
  for (size_t index = 0; index < grid.size(); ++index) {
    const int32_t region = regions.At(grid.CellAt(index));
    playable[index] = region == start || entered.contains(region);
  }
  return true;
}

std::vector<bool> FindPlayable(const v1::Map& data, const Grid& grid,
                               std::span<const Cell> arrivals) {
  std::vector<bool> playable(grid.size());
  // With no start to go by, the outermost cells are left out: they would join the strips outside
  // a map's wall into one region, which can be larger than the inside.
  const Box inner{grid.min() + Cell{1, 1}, grid.max() - Cell{1, 1}};
  if (data.has_start() || !MarkPlayable(data, grid, inner, arrivals, playable)) {
    MarkPlayable(data, grid, {grid.min(), grid.max()}, arrivals, playable);
  }
  return playable;
}

// The same with portals for walls. Who arrives on one can step off it to any side.
std::vector<bool> FindWalkable(const v1::Map& data, Grid grid, std::span<const Cell> arrivals) {
  for (const v1::Portal& portal : data.portals()) {
    if (grid.Contains(CellOf(portal))) grid.Block(CellOf(portal));
  }
  std::vector<Cell> entries(arrivals.begin(), arrivals.end());
  for (const Cell arrival : arrivals) {
    for (const Cell step : {Cell{0, 1}, Cell{0, -1}, Cell{1, 0}, Cell{-1, 0}}) {
      entries.push_back(arrival + step);
    }
  }
  return FindPlayable(data, grid, entries);
}

}  // namespace

bool Contains(const v1::Area& area, Cell cell) {
  return cell.x >= area.x() && cell.x < area.x() + area.width() && cell.y >= area.y() &&
         cell.y < area.y() + area.height();
}

GameMap::GameMap(const v1::Map& data, Grid grid, std::span<const Cell> arrivals)
    : data_(&data),
      grid_(std::move(grid)),
      playable_(FindPlayable(data, grid_, arrivals)),
      walkable_(data.portals().empty() ? playable_ : FindWalkable(data, grid_, arrivals)) {
  for (const v1::Portal& portal : data.portals()) portals_.emplace(CellOf(portal), &portal);
  for (const v1::NpcPlace& npc : data.npcs()) npc_cells_.insert(CellOf(npc));
}

std::vector<PlaceId> GameMap::PlacesAt(Cell cell) const {
  std::vector<PlaceId> places = {id()};
  for (const v1::Zone& zone : data_->zones()) {
    if (Contains(zone.area(), cell)) places.emplace_back(zone.id());
  }
  return places;
}

const v1::Portal* GameMap::PortalAt(Cell cell) const {
  const auto found = portals_.find(cell);
  return found == portals_.end() ? nullptr : found->second;
}

std::optional<Cell> GameMap::PickCell(const v1::Area& area, uint64_t random,
                                      absl::FunctionRef<bool(Cell)> is_free) const {
  const Box box = Clip(area, grid_);
  if (box.size() == 0) return std::nullopt;
  const auto draw = [&] {
    random = random * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator.
    return static_cast<int64_t>(random >> 33U) % box.size();
  };
  const auto usable = [&](Cell cell) {
    return !portals_.contains(cell) && !npc_cells_.contains(cell) && is_free(cell);
  };

  // Draws spread evenly and nearly always succeed; the scans make "nothing" certain.
  constexpr int kDraws = 32;
  for (int attempt = 0; attempt < kDraws; ++attempt) {
    if (const Cell cell = box[draw()]; IsWalkable(cell) && usable(cell)) return cell;
  }
  const int64_t first = draw();
  bool any_walkable = false;
  for (int64_t offset = 0; offset < box.size(); ++offset) {
    const Cell cell = box[(first + offset) % box.size()];
    any_walkable |= IsWalkable(cell);
    if (IsWalkable(cell) && usable(cell)) return cell;
  }
  for (int64_t offset = 0; !any_walkable && offset < box.size(); ++offset) {
    const Cell cell = box[(first + offset) % box.size()];
    if (!grid_.IsBlocked(cell) && usable(cell)) return cell;
  }
  return std::nullopt;
}

}  // namespace madang::content
