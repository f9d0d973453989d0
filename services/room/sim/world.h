// One room's whole state. It is only data: the systems beside this file are the rules.
//
// Every list is in the order in which its entities were made, so that no order depends on what
// concealed players do.

#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "libs/content/content.h"
#include "libs/path/path_finder.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/sim/entity.h"
#include "services/room/sim/news.h"
#include "services/room/sim/phase_rules.h"
#include "services/room/sim/random.h"
#include "services/room/sim/request.h"
#include "services/room/sim/spatial_index.h"

namespace madang::sim {

using Effects = google::protobuf::RepeatedPtrField<content::v1::Effect>;

struct Buff {
  // Tells it from other buffs, and is never followed. Null for one from another version.
  const content::v1::Buff* origin = nullptr;
  int32_t attack = 0;
  int32_t defence = 0;
  Time ends_at{};
};

struct Cooldown {
  SkillId skill;
  Time ready_at{};
};

// What players and monsters have in common.
struct Creature {
  Entity* body = nullptr;
  Time next_step_at = Time::min();
  // When it returns, while it is dead.
  Time returns_at{};
  // Counts its deaths.
  uint32_t life = 0;
  int32_t mp = 0;
  int32_t max_mp = 0;
  // Without buffs.
  int64_t attack = 0;
  int64_t defence = 0;
  // The prop that goes where it goes.
  EntityId held;
  std::vector<Buff> buffs;
  std::vector<Cooldown> cooldowns;
};

struct Input {
  v1::ClientFrame frame;
  EntityId target;
};

struct Player : Creature {
  std::vector<Input> inputs;
  uint32_t ack = 0;
  bool connected = true;
  bool backlogged = false;
  bool travelling = false;
  bool ready = false;
  // Whether it won the round that ended last.
  bool won = false;
  Time next_regen_at{};
  // Where it stood when the places that it had entered were last reported.
  std::optional<Cell> placed_at;
  // The role that it was dealt in this round; none for a late arrival.
  std::optional<Role> dealt;
  int32_t level = 1;
  std::vector<ItemId> worn;
  Random random;
  PlayerId id;
  std::string name;
};

struct Monster : Creature {
  enum class State : uint8_t { kIdle, kChasing, kReturning };

  // Nothing about it needs looking at before then.
  Time wakes_at{};
  State state = State::kIdle;
  const content::Monster* data = nullptr;
  // Where it appears; null for one that an effect made, which does not return.
  const content::v1::Spawn* spawn = nullptr;
  Time expires_at = kNever;
  Cell home;
  EntityId target;
  Time next_attack_at{};
  Time next_search_at{};
  // The cells still to walk, the next one last.
  std::vector<Cell> path;
  // The players who have hurt it in this life.
  std::vector<EntityId> attackers;
  Random random;
};

// A monster of the map that is not in the world now.
struct AbsentMonster {
  const content::v1::Spawn* spawn = nullptr;
  Time returns_at{};
  Random random;
};

// Who causes an effect, as things stood when it was set off.
struct Source {
  // Nobody, for a phase.
  EntityId actor;
  Cell cell;
  v1::Direction facing = v1::DIRECTION_DOWN;
  Audience audience;
  int64_t attack = 0;
  // The players that it can hurt.
  Roles hurts = kAllRoles;
  bool from_monster = false;
  // A projectile's effects happen where it hit, wherever the actor is by then.
  bool from_projectile = false;
  // The version that its effects belong to, kept alive through a reload.
  content::ContentPtr content;
};

struct Projectile {
  Entity* body = nullptr;
  const content::Skill* skill = nullptr;
  Source source;
  Time next_step_at{};
  int32_t cells_flown = 0;
};

struct Loot {
  Entity* body = nullptr;
  int64_t count = 0;
  Time free_at{};
  Time expires_at{};
  bool reserved = false;
};

struct Prop {
  Entity* body = nullptr;
  const content::v1::Prop* data = nullptr;
  // Where the map puts it; null for one that an effect made, which does not return.
  const content::v1::PropPlace* place = nullptr;
  Time expires_at = kNever;
  Time ready_at{};
  // The role of a holder who took it out of others' sight. It stays concealed while that role is.
  std::optional<Role> hidden_by;
  std::string state;
};

struct AbsentProp {
  const content::v1::PropPlace* place = nullptr;
  Time returns_at{};
  std::optional<Role> hidden_by;
};

// An effect that waits for its delay.
struct PendingEffect {
  const content::v1::Effect* effect = nullptr;
  Source source;
  uint32_t life = 0;
  Time due_at{};
};

// A spawn effect whose target is settled. Nothing is made while the lists are being walked.
struct PendingSummon {
  content::v1::Summon summon;
  Cell near;
};

struct Match {
  const content::v1::Mode* mode = nullptr;
  int phase = 0;
  uint32_t round = 0;
  Time deadline = kNever;
  // Set from the end of a round until the next gathering.
  std::optional<Role> winner;
  // The result is being stored, and is not shown yet.
  bool settling = false;
  bool backlogged = false;
  // Counts the changes to what viewers are told of the match.
  uint32_t version = 1;
};

struct Output {
  std::vector<Reply> replies;
  std::vector<Request> requests;
  std::optional<RoundResult> result;
  std::vector<Event> events;
  // How many its path searches visited.
  int64_t path_cells = 0;
};

struct World {
  World(content::ContentPtr game, const content::GameMap& game_map, uint64_t room_seed)
      : content(std::move(game)), map(&game_map), seed(room_seed), index(game_map.grid()) {}
  // Rows point into `entities`, which a move keeps in place and a copy would not.
  World(World&&) = default;
  World& operator=(World&&) = default;

  content::ContentPtr content;
  // A version that waits for the round to end. See reload.h.
  content::ContentPtr next_content;
  const content::GameMap* map;
  uint64_t seed;
  Time now{};
  Time elapsed{};

  // By slot.
  std::deque<Entity> entities;
  std::vector<uint32_t> free_slots;
  uint64_t entities_made = 0;
  SpatialIndex index;

  std::vector<Player> players;
  std::vector<Monster> monsters;
  std::vector<Projectile> projectiles;
  std::vector<Loot> loot;
  std::vector<Prop> props;
  std::vector<AbsentMonster> absent_monsters;
  std::vector<AbsentProp> absent_props;
  std::vector<PendingEffect> pending_effects;
  std::vector<PendingSummon> pending_summons;
  uint64_t players_added = 0;

  std::optional<Match> match;
  PhaseRules rules;
  // Counts the changes of phase and role, after which every view is worked out afresh.
  uint32_t rules_version = 0;

  path::PathFinder path_finder;
  // The most cells that the node can spare for a tick's searches, whatever the rules allow.
  int64_t path_allowance = std::numeric_limits<int64_t>::max();
  // The monster that thinks first, so that a spent path budget starves nobody for long.
  size_t first_monster = 0;

  // What the tick under way has to tell, and what the last one told.
  Output pending;
  Output output;
  News news;
};

}  // namespace madang::sim
