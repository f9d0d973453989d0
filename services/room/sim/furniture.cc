#include "services/room/sim/furniture.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "services/room/sim/entities.h"
#include "services/room/sim/monsters.h"
#include "services/room/sim/props.h"

namespace madang::sim {
namespace {

using content::v1::PropPlace;
using content::v1::Spawn;

// A spawn is the same one, wherever it stands in the list and whatever its count, if it puts the
// same monster in the same area.
std::string KeyOf(Spawn spawn) {
  spawn.clear_count();
  return spawn.SerializeAsString();
}

std::string KeyOf(const PropPlace& place) { return place.SerializeAsString(); }

// The places that a new map has for monsters or for props, one for each.
template <typename Place>
class Vacancies {
 public:
  void Add(const Place& place, int32_t count) {
    std::vector<const Place*>& places = open_[KeyOf(place)];
    places.insert(places.end(), count, &place);
  }

  // The new map's counterpart of `old`. Null if it has none, or no more.
  const Place* Take(const Place& old) {
    std::vector<const Place*>& places = open_[KeyOf(old)];
    if (places.empty()) return nullptr;
    const Place* taken = places.back();
    places.pop_back();
    return taken;
  }

  std::vector<const Place*> Rest() const {
    std::vector<const Place*> rest;
    for (const auto& [key, places] : open_) rest.insert(rest.end(), places.begin(), places.end());
    return rest;
  }

 private:
  std::map<std::string, std::vector<const Place*>> open_;
};

// Points `place` at its counterpart, and returns whether its owner may stay. What an effect made
// has no place, and needs none.
template <typename Place>
bool Rehouse(const Place*& place, Vacancies<Place>& vacancies) {
  if (place == nullptr) return true;
  place = vacancies.Take(*place);
  return place != nullptr;
}

}  // namespace

void PlaceFixtures(World& world) {
  using Fixture = std::tuple<v1::EntityKind, int32_t, Cell>;
  std::vector<Fixture> wanted;
  for (const content::v1::NpcPlace& npc : world.map->data().npcs()) {
    wanted.emplace_back(v1::ENTITY_KIND_NPC, npc.npc_id(), content::CellOf(npc));
  }
  for (const content::v1::Portal& portal : world.map->data().portals()) {
    if (world.match) break;
    wanted.emplace_back(v1::ENTITY_KIND_PORTAL, portal.to_map(), content::CellOf(portal));
  }

  std::set<Fixture> missing(wanted.begin(), wanted.end());
  for (Entity& entity : world.entities) {
    const bool is_fixture =
        entity.kind == v1::ENTITY_KIND_NPC || entity.kind == v1::ENTITY_KIND_PORTAL;
    if (!is_fixture || entity.gone) continue;
    if (missing.erase({entity.kind, entity.content_id, entity.look.cell}) == 0) {
      Remove(world, entity);
    }
  }
  for (const Fixture& fixture : wanted) {
    const auto& [kind, id, cell] = fixture;
    if (missing.erase(fixture) > 0) Create(world, kind, id, {.cell = cell});
  }
}

void RefitMonsters(World& world, const Ground& ground) {
  Vacancies<Spawn> vacancies;
  for (const Spawn& spawn : ground.after.data().spawns()) vacancies.Add(spawn, spawn.count());

  for (Monster& monster : world.monsters) {
    if (monster.body->gone) continue;
    const content::Monster* data = world.content->FindMonster(MonsterId(monster.body->content_id));
    if (data != nullptr && ground.Holds(monster.body->look.cell) && ground.Holds(monster.home) &&
        Rehouse(monster.spawn, vacancies)) {
      ChangeKind(world, monster, *data);
    } else {
      Remove(world, *monster.body);
    }
  }
  Sweep(world.monsters);

  std::vector<AbsentMonster> absent;
  for (AbsentMonster& monster : world.absent_monsters) {
    if (Rehouse(monster.spawn, vacancies)) absent.push_back(monster);
  }
  for (const Spawn* spawn : vacancies.Rest()) {
    const uint64_t key = (static_cast<uint64_t>(world.now.count()) << 16U) + absent.size();
    absent.push_back({spawn, world.now, Random(world.seed, Luck::kReload, key)});
  }
  world.absent_monsters = std::move(absent);
}

void RefitProps(World& world, const Ground& ground) {
  Vacancies<PropPlace> vacancies;
  for (const PropPlace& place : ground.after.data().props()) vacancies.Add(place, 1);

  for (Prop& prop : world.props) {
    if (prop.body->gone) continue;
    prop.data = world.content->FindProp(prop.body->content_id);
    const bool is_held = prop.body->look.owner != kNobody;
    const bool may_stay = prop.data != nullptr && ground.is_same_place() &&
                          (is_held ? prop.data->portable() : ground.Holds(prop.body->look.cell));
    if (may_stay && Rehouse(prop.place, vacancies)) continue;
    prop.place = nullptr;
    RemoveProp(world, prop);
  }
  Sweep(world.props);

  std::vector<AbsentProp> absent;
  for (AbsentProp& prop : world.absent_props) {
    if (Rehouse(prop.place, vacancies)) absent.push_back(prop);
  }
  for (const PropPlace* place : vacancies.Rest()) absent.push_back({place, world.now});
  world.absent_props = std::move(absent);
}

}  // namespace madang::sim
