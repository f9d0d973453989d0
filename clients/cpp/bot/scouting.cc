#include "clients/cpp/bot/scouting.h"

#include <algorithm>
#include <vector>

namespace madang::bot {

using client::CellOf;
using content::Location;
using room::v1::Entity;

const Entity* NearestOnFoot(const content::GameMap& map, const client::Replica& view,
                            absl::FunctionRef<bool(const Entity&)> wanted) {
  std::vector<const Entity*> found;
  for (const auto& [handle, entity] : view.entities()) {
    if (wanted(entity)) found.push_back(&entity);
  }
  std::ranges::sort(found, {}, [&](const Entity* entity) {
    const Cell way = CellOf(*entity) - view.cell();
    return std::pair(std::abs(way.x) + std::abs(way.y), entity->handle());
  });
  const auto nearest = std::ranges::find_if(found, [&](const Entity* entity) {
    return map.PortalAt(CellOf(*entity)) == nullptr &&
           client::FindPath(map, view.cell(), CellOf(*entity), 0).has_value();
  });
  return nearest == found.end() ? nullptr : *nearest;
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
