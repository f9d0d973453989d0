#include "services/room/sim/monsters.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "services/room/sim/entities.h"
#include "services/room/sim/items.h"
#include "services/room/sim/movement.h"

namespace madang::sim {
namespace {

Monster& AddMonster(World& world, MonsterId id, Cell cell, const Random& random) {
  const content::Monster& data = *world.content->FindMonster(id);
  const Look look = {.cell = cell,
                     .hp = std::min(data.stat().hp(), data.stat().max_hp()),
                     .max_hp = data.stat().max_hp()};
  Monster& monster =
      AddRow(world.monsters, Create(world, v1::ENTITY_KIND_MONSTER, id.value(), look));
  ChangeKind(world, monster, data);
  monster.home = cell;
  monster.mp = monster.max_mp;
  monster.random = random;
  // Spreads the monsters' first thoughts, and so all later ones, over several ticks.
  constexpr Time kSpread = std::chrono::milliseconds(500);
  monster.wakes_at = world.now + Time(monster.random.Next() % kSpread.count());
  return monster;
}

bool TryReturn(World& world, AbsentMonster& absent) {
  const std::optional<Cell> cell =
      world.map->PickCell(absent.spawn->area(), absent.random.Next(),
                          [&](Cell each) { return !IsOccupied(world, each, Audience{}); });
  if (!cell) return false;
  AddMonster(world, MonsterId(absent.spawn->monster_id()), *cell, absent.random).spawn =
      absent.spawn;
  return true;
}

bool SomeQuestCreditsAssists(const World& world, MonsterId id) {
  return std::ranges::any_of(
      world.content->QuestsWithGoal({content::v1::GOAL_KIND_KILL, id.value()}),
      [](const content::Quest* quest) {
        return quest->credit() == content::v1::CREDIT_PARTICIPANTS;
      });
}

}  // namespace

void PlaceMonsters(World& world) {
  for (const content::v1::Spawn& spawn : world.map->data().spawns()) {
    for (int32_t count = 0; count < spawn.count(); ++count) {
      const Random random(world.seed, Luck::kMonster, world.absent_monsters.size());
      world.absent_monsters.push_back({&spawn, world.now, random});
    }
  }
  ReturnMonsters(world);
}

void SummonMonster(World& world, MonsterId id, Cell near, Time expires_at) {
  const Cell cell = NearestStandingCell(world, near, Audience{});
  const uint64_t key = world.now.count() * world.map->grid().size() + world.map->grid().Index(cell);
  AddMonster(world, id, cell, Random(world.seed, Luck::kSummon, key)).expires_at = expires_at;
}

void ChangeKind(World& world, Monster& monster, const content::Monster& data) {
  Look& look = Alter(world, *monster.body);
  // Rounded up, so that no change kills.
  const int64_t hp = (int64_t{look.hp} * data.stat().max_hp() + look.max_hp - 1) / look.max_hp;
  look.hp = static_cast<int32_t>(hp);
  look.max_hp = data.stat().max_hp();
  look.speed = static_cast<float>(data.stat().speed());
  monster.data = &data;
  monster.max_mp = data.stat().max_mp();
  monster.mp = std::min(monster.mp, monster.max_mp);
  monster.attack = data.stat().attack();
  monster.defence = data.stat().defence();
  monster.path.clear();
}

void Provoke(World& world, Monster& monster, EntityId attacker) {
  if (FindPlayer(world, attacker) == nullptr) return;
  if (std::ranges::count(monster.attackers, attacker) == 0) monster.attackers.push_back(attacker);
  if (monster.state == Monster::State::kChasing) return;
  monster.state = Monster::State::kChasing;
  monster.target = attacker;
  monster.path.clear();
  monster.wakes_at = world.now;
}

void KillMonster(World& world, Monster& monster, EntityId killer) {
  const MonsterId id(monster.data->id());
  const Player* last_hitter = FindPlayer(world, killer);
  if (last_hitter != nullptr) Ask(world, *last_hitter, KillCredit{id, monster.data->stat().exp()});
  if (SomeQuestCreditsAssists(world, id)) {
    for (const EntityId attacker : monster.attackers) {
      const Player* helper = FindPlayer(world, attacker);
      if (helper == nullptr || helper == last_hitter) continue;
      Ask(world, *helper, KillCredit{.monster = id, .assist = true});
    }
  }
  DropLoot(world, monster, last_hitter);
  RemoveMonster(world, monster);
}

void RemoveMonster(World& world, Monster& monster) {
  Remove(world, *monster.body);
  if (monster.spawn == nullptr) return;
  world.absent_monsters.push_back(
      {monster.spawn, world.now + Seconds(monster.data->respawn_seconds()), monster.random});
}

void ReturnMonsters(World& world) {
  if (world.absent_monsters.empty()) return;
  // Finding an area full takes a look at each of its cells, so that is done once.
  absl::flat_hash_set<const content::v1::Spawn*> full;
  size_t kept = 0;
  for (AbsentMonster& absent : world.absent_monsters) {
    if (absent.returns_at <= world.now) {
      if (!full.contains(absent.spawn) && TryReturn(world, absent)) continue;
      full.insert(absent.spawn);
      absent.returns_at = world.now + std::chrono::seconds(1);
    }
    world.absent_monsters[kept++] = absent;
  }
  world.absent_monsters.resize(kept);
}

}  // namespace madang::sim
