#include "clients/cpp/walk/route.h"

#include <deque>
#include <set>

#include "libs/path/path_finder.h"

namespace madang::client {

using content::Location;

std::optional<Path> FindPath(const content::GameMap& map, Cell from, Cell to, int32_t within,
                             absl::FunctionRef<bool(Cell)> avoid) {
  const path::Query query = {
      .from = from, .to = to, .diagonals = map.data().directions() == 8, .within = within};
  Path cells;
  std::optional<Cell> near;
  if (Distance(from, to) <= within) near = from;
  const path::Found found = path::PathFinder().Find(map.grid(), query, cells, [&](Cell cell) {
    if (cell != to && (map.PortalAt(cell) != nullptr || avoid(cell))) return true;
    if (!near && Distance(cell, to) <= within) near = cell;
    return false;
  });
  if (found.arrived) return cells;
  // Reach is a square, so a search that fell short in steps may still have passed near enough.
  return near ? FindPath(map, from, *near, 0, avoid) : std::nullopt;
}

std::optional<Path> FindFirstLeg(const content::Content& content, const Location& from,
                                 const Destination& to) {
  struct Stop {
    Location at;
    std::optional<Path> first_leg;
  };
  std::set<Location> seen = {from};
  for (std::deque<Stop> stops = {{from}}; !stops.empty(); stops.pop_front()) {
    const Stop& stop = stops.front();
    const content::GameMap& map = *content.FindMap(stop.at.map);
    if (map.id() == to.location.map) {
      const auto leg = FindPath(map, stop.at.cell, to.location.cell, to.within);
      if (leg) return stop.first_leg.value_or(*leg);
    }
    for (const content::v1::Portal& portal : map.data().portals()) {
      const Location arrival = {PlaceId(portal.to_map()), content::CellOf(portal.to())};
      if (seen.contains(arrival)) continue;
      const auto leg = FindPath(map, stop.at.cell, content::CellOf(portal), 0);
      if (!leg) continue;
      seen.insert(arrival);
      stops.push_back({arrival, stop.first_leg.value_or(*leg)});
    }
  }
  return std::nullopt;
}

}  // namespace madang::client
