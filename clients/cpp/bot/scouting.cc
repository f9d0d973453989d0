#include "clients/cpp/bot/scouting.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace madang::bot {

using client::CellOf;
using content::Location;
using room::v1::Entity;

namespace {

double LengthOf(const client::Path& path, Cell from) {
  double length = 0;
  for (auto next = path.rbegin(); next != path.rend(); from = *next++) {
    length += std::hypot(next->x - from.x, next->y - from.y);
  }
  return length;
}

}  // namespace

// As the crow flies, a step round a wall toward one can bring another nearer, and a bot would go to
// and fro between them for ever.
const Entity* NearestOnFoot(const content::GameMap& map, const client::Replica& view,
                            absl::FunctionRef<bool(const Entity&)> wanted, double nearer_than) {
  std::vector<std::tuple<double, client::Handle, const Entity*>> found;
  for (const auto& [handle, entity] : view.entities()) {
    if (!wanted(entity) || map.PortalAt(CellOf(entity)) != nullptr) continue;
    found.emplace_back(Distance(CellOf(entity), view.cell()), handle, &entity);
  }
  std::ranges::sort(found);
  const Entity* nearest = nullptr;
  for (const auto& [at_least, handle, entity] : found) {
    if (at_least >= nearer_than) break;
    const std::optional<client::Path> path = client::FindPath(map, view.cell(), CellOf(*entity), 0);
    if (!path) continue;
    const double length = LengthOf(*path, view.cell());
    if (length >= nearer_than) continue;
    nearest = entity;
    nearer_than = length;
  }
  return nearest;
}

std::optional<client::Destination> ChooseHaunt(const content::Content& content,
                                               const Location& from, const Sought& sought,
                                               std::minstd_rand& random) {
  std::vector<Location> haunts;
  for (const content::GameMap& map : content.maps()) {
    for (const content::v1::PropPlace& place : map.data().props()) {
      if (!sought.Includes(room::v1::ENTITY_KIND_PROP, place.prop_id())) continue;
      haunts.push_back({map.id(), content::CellOf(place)});
    }
    for (const content::v1::Spawn& spawn : map.data().spawns()) {
      if (!sought.Includes(room::v1::ENTITY_KIND_MONSTER, spawn.monster_id())) continue;
      const std::optional<Cell> cell =
          map.PickCell(spawn.area(), random(), [](Cell) { return true; });
      if (cell) haunts.push_back({map.id(), *cell});
    }
  }
  std::ranges::shuffle(haunts, random);
  std::ranges::partition(haunts, [&](const Location& at) { return at.map == from.map; });
  for (const Location& haunt : haunts) {
    const client::Destination near = {haunt, 1};
    if (client::FindFirstLeg(content, from, near)) return near;
  }
  return std::nullopt;
}

const Entity* HeldProp(const client::Replica& view) {
  for (const auto& [handle, entity] : view.entities()) {
    if (entity.carried() && entity.owner() == view.me().handle()) return &entity;
  }
  return nullptr;
}

}  // namespace madang::bot
