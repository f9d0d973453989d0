// A game's content, checked and indexed, as the rules read it.
//
// Content never changes, so any thread may read it. Hold it by ContentPtr: every pointer and span
// that it returns lives as long as it does. load.h makes one.

#pragma once

#include <absl/time/time.h>

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "libs/content/game_map.h"
#include "libs/content/grid.h"
#include "madang/content/v1/content.pb.h"

namespace madang::content {

using v1::Goal;
using v1::Item;
using v1::LevelStats;
using v1::Monster;
using v1::Npc;
using v1::Quest;
using v1::Rules;
using v1::Skill;

// What a goal is about. It is unique within a quest, so saved progress is keyed by it.
struct GoalKey {
  v1::GoalKind kind = v1::GOAL_KIND_UNSPECIFIED;
  int32_t id = 0;     // The monster, item, place or NPC; 0 for a custom event.
  std::string event;  // Empty but for a custom event.

  friend auto operator<=>(const GoalKey&, const GoalKey&) = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const GoalKey& key) {
    return Hash::combine(std::move(hash), key.kind, key.id, key.event);
  }
};

GoalKey KeyOf(const Goal& goal);

struct Location {
  PlaceId map;
  Cell cell;

  friend auto operator<=>(const Location&, const Location&) = default;
};

// The walls of each map, by map id.
using Grids = std::map<int32_t, Grid>;

class Content {
 public:
  // For the loader, which has checked and completed `data`, and has a grid for each of its maps.
  Content(v1::GameData data, Grids grids);
  Content(const Content&) = delete;
  Content& operator=(const Content&) = delete;
  ~Content();

  // Every list, the starting kit and the players' skills.
  const v1::GameData& data() const { return data_; }
  const Rules& rules() const { return data_.rules(); }
  absl::TimeZone time_zone() const { return time_zone_; }

  // A hash of what the content means: the same game has the same version however it is spelled.
  const std::string& version() const { return version_; }

  // Each returns null for an unknown id. Money has no Item.
  const Quest* FindQuest(QuestId id) const;
  const Npc* FindNpc(NpcId id) const;
  const Item* FindItem(ItemId id) const;
  const Monster* FindMonster(MonsterId id) const;
  const Skill* FindSkill(SkillId id) const;
  const GameMap* FindMap(PlaceId id) const;
  const v1::Zone* FindZone(PlaceId id) const;
  const v1::Prop* FindProp(int32_t id) const;
  const v1::Mode* FindMode(absl::string_view name) const;

  // The quests that have this goal, by id.
  std::span<const Quest* const> QuestsWithGoal(const GoalKey& key) const;
  // The NPCs that list the quest, by id.
  std::span<const NpcId> GiversOf(QuestId id) const;

  // Levels run from 1 to max_level(), and arguments outside that range are taken as its ends.
  int32_t max_level() const { return static_cast<int32_t>(level_exp_.size()); }
  int32_t LevelFor(int64_t exp) const;
  // All the experience needed to reach `level`.
  int64_t ExpFor(int32_t level) const;
  // The row for `level`, or the nearest below it.
  const LevelStats& PlayerStats(int32_t level) const;

  // By id. Empty for content that serves only quests and inventory.
  std::span<const GameMap> maps() const { return maps_; }
  // Where new players start; null if there are no maps.
  const GameMap* start_map() const { return FindMap(PlaceId(data_.start_map())); }
  // Null for an NPC that stands on no map.
  const Location* FindNpcLocation(NpcId id) const;
  // Whether `id` is a map, a zone or an outside place. With no maps, places belong to the caller's
  // own game, and every id is one.
  bool IsPlace(PlaceId id) const;

 private:
  struct Index;

  void IndexMaps(Grids grids);

  const v1::GameData data_;
  std::string version_;
  absl::TimeZone time_zone_;
  std::vector<int64_t> level_exp_;
  std::vector<GameMap> maps_;
  std::unique_ptr<Index> index_;
};

using ContentPtr = std::shared_ptr<const Content>;

}  // namespace madang::content
