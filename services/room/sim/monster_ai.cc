#include "services/room/sim/monster_ai.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <vector>

#include "services/room/sim/combat.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/monsters.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

using State = Monster::State;

constexpr Time kLookAroundEvery = std::chrono::milliseconds(500);
constexpr Time kSearchAgainAfterFailure = std::chrono::seconds(1);
constexpr int64_t kMaxVisitsPerSearch = 2000;
// Creatures further off than this will have moved before the monster gets there.
constexpr int64_t kAvoidCreaturesWithin = 3;

bool IsPrey(const World& world, const Monster& monster, const Entity* entity) {
  return entity != nullptr && entity->kind == v1::ENTITY_KIND_PLAYER && IsAlive(*entity) &&
         MayInteract(entity->audience, monster.body->audience) &&
         !world.players[entity->row].travelling;
}

// A player, filed by place. Searching the index would have a monster look at every other monster.
struct Sighting {
  uint32_t bucket = 0;
  const Entity* body = nullptr;
};

void ListPlayers(const World& world, std::vector<Sighting>& players) {
  players.clear();
  for (const Player& player : world.players) {
    players.push_back({world.index.BucketOf(player.body->look.cell), player.body});
  }
  std::ranges::sort(players, [](const Sighting& a, const Sighting& b) {
    return a.bucket != b.bucket ? a.bucket < b.bucket : a.body->id < b.body->id;
  });
}

void LookAround(World& world, Monster& monster, const std::vector<Sighting>& players) {
  const Cell here = monster.body->look.cell;
  int64_t nearest = std::min(monster.data->notice_range(), monster.data->give_up_range());
  monster.wakes_at = world.now + kLookAroundEvery;
  if (nearest == 0) return;
  const Box around = Around(here, static_cast<int32_t>(nearest));
  world.index.ForEachNear(around, players, [&](const Sighting& player) {
    const Cell cell = player.body->look.cell;
    if (Distance(here, cell) > nearest || !IsPrey(world, monster, player.body)) return;
    if (!HasLineOfSight(world.map->grid(), here, cell)) return;
    nearest = Distance(here, cell);
    monster.target = player.body->id;
    monster.state = State::kChasing;
    monster.wakes_at = world.now;
  });
}

// The way to face for a blow at `prey`, if one can be struck from here.
std::optional<v1::Direction> Aim(const World& world, const Monster& monster, Cell prey) {
  const Cell here = monster.body->look.cell;
  if (Distance(here, prey) > monster.data->attack_range()) return std::nullopt;
  const std::optional<v1::Direction> direction = DirectionAlong(here, prey);
  if (!direction || !IsDirection(world, *direction)) return std::nullopt;
  return HasLineOfSight(world.map->grid(), here, prey) ? direction : std::nullopt;
}

void Attack(World& world, Monster& monster, const Entity& prey) {
  if (monster.next_attack_at > world.now) return;
  const content::Skill* chosen = nullptr;
  for (const int32_t id : monster.data->skills()) {
    const content::Skill* skill = world.content->FindSkill(SkillId(id));
    if (chosen == nullptr && CanCast(world, monster, *skill)) chosen = skill;
  }
  if (chosen == nullptr && monster.data->skills_size() > 0) return;
  monster.next_attack_at = world.now + Seconds(monster.data->attack_seconds());
  if (chosen != nullptr) return Cast(world, monster, *chosen).IgnoreError();  // CanCast said yes.
  Hurt(world, SourceOf(world, monster), CreatureOf(world, prey), AttackOf(world, monster));
}

// One tick's walking, with the path budget that all the monsters share.
class Walker {
 public:
  explicit Walker(World& world)
      : world_(world),
        budget_(std::min<int64_t>(world.content->rules().path_cells_per_tick(),
                                  world.path_allowance)) {}

  bool spent() const { return budget_ == 0; }

  // Takes the monster's next step toward `goal`, if it is due and there is one.
  bool StepToward(Monster& monster, Cell goal) {
    if (monster.body->look.speed <= 0 || !IsStepDue(world_, monster)) return false;
    if (monster.body->look.cell == goal) return StepAside(monster);
    if (monster.path.empty() || monster.path.front() != goal) Search(monster, goal);
    if (monster.path.empty()) return false;
    const Cell next = monster.path.back();
    monster.path.pop_back();
    if (Walk(world_, monster, *DirectionAlong(monster.body->look.cell, next))) return true;
    monster.path.clear();
    return false;
  }

 private:
  void Search(Monster& monster, Cell goal) {
    if (spent() || monster.next_search_at > world_.now) return;
    const Entity& body = *monster.body;
    const path::Query query = {.from = body.look.cell,
                               .to = goal,
                               .diagonals = world_.map->data().directions() == 8,
                               .max_visits = std::min(budget_, kMaxVisitsPerSearch)};
    const path::Found found =
        world_.path_finder.Find(world_.map->grid(), query, monster.path, [&](Cell cell) {
          return cell != goal && Distance(cell, query.from) <= kAvoidCreaturesWithin &&
                 IsOccupied(world_, cell, body.audience);
        });
    budget_ -= found.visits;
    world_.pending.path_cells += found.visits;
    if (!found.arrived && !spent()) monster.next_search_at = world_.now + kSearchAgainAfterFailure;
  }

  // Where creatures do not block, a monster can share a cell with its prey, and must leave it to
  // strike.
  bool StepAside(Monster& monster) {
    monster.path.clear();
    return std::ranges::any_of(
        std::array{v1::DIRECTION_UP, v1::DIRECTION_RIGHT, v1::DIRECTION_DOWN, v1::DIRECTION_LEFT},
        [&](v1::Direction direction) { return Walk(world_, monster, direction); });
  }

  World& world_;
  int64_t budget_;
};

// These two return whether the monster may have more to do in this tick.

bool Chase(World& world, Monster& monster, Walker& walker) {
  const Entity* prey = Find(world, monster.target);
  const Cell here = monster.body->look.cell;
  const int32_t leash = monster.data->give_up_range();
  if (!IsPrey(world, monster, prey) || Distance(here, prey->look.cell) > leash ||
      Distance(here, monster.home) > leash) {
    monster.state = State::kReturning;
    monster.path.clear();
    monster.next_search_at = world.now;
    return true;
  }
  const std::optional<v1::Direction> aim = Aim(world, monster, prey->look.cell);
  if (!aim) return walker.StepToward(monster, prey->look.cell);
  Turn(world, monster, *aim);
  Attack(world, monster, *prey);
  return false;
}

bool GoHome(World& world, Monster& monster, Walker& walker) {
  const Entity& body = *monster.body;
  const bool home_is_taken =
      Distance(body.look.cell, monster.home) <= 1 && IsOccupied(world, monster.home, body.audience);
  const bool is_stuck =
      body.look.speed <= 0 || (monster.path.empty() && monster.next_search_at > world.now);
  if (body.look.cell != monster.home && !home_is_taken && !is_stuck) {
    return walker.StepToward(monster, monster.home);
  }
  monster.state = State::kIdle;
  monster.path.clear();
  monster.attackers.clear();
  monster.mp = monster.max_mp;
  if (body.look.hp < body.look.max_hp) Alter(world, *monster.body).hp = body.look.max_hp;
  return false;
}

void Think(World& world, Monster& monster, Walker& walker, const std::vector<Sighting>& players) {
  if (monster.body->gone) return;
  if (monster.expires_at <= world.now) return RemoveMonster(world, monster);
  if (monster.state == State::kIdle) LookAround(world, monster, players);
  for (bool more = true; more && !monster.body->gone && monster.state != State::kIdle;) {
    more = (monster.state == State::kChasing ? Chase : GoHome)(world, monster, walker);
  }
}

}  // namespace

void TickMonsters(World& world) {
  if (world.players.empty() || world.monsters.empty()) return;
  Walker walker(world);
  thread_local std::vector<Sighting> players;
  ListPlayers(world, players);
  const size_t count = world.monsters.size();
  size_t row = world.first_monster % count;
  for (size_t turn = 0; turn < count; ++turn) {
    Monster& monster = world.monsters[row];
    row = row + 1 == count ? 0 : row + 1;
    if (monster.wakes_at > world.now) continue;
    const bool had_budget = !walker.spent();
    Think(world, monster, walker, players);
    if (had_budget && walker.spent()) world.first_monster = row;
  }
}

}  // namespace madang::sim
