#include "libs/content/content.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "libs/base/check.h"
#include "libs/crypto/crypto.h"

namespace madang::content {
namespace {

// `list` is sorted by id.
template <typename Message, typename Key>
const Message* FindById(const google::protobuf::RepeatedPtrField<Message>& list, const Key& id) {
  const auto found = std::partition_point(list.begin(), list.end(),
                                          [&](const Message& entry) { return entry.id() < id; });
  return found != list.end() && found->id() == id ? &*found : nullptr;
}

template <typename Table>
const typename Table::mapped_type* Lookup(const Table& table, const typename Table::key_type& key) {
  const auto found = table.find(key);
  return found == table.end() ? nullptr : &found->second;
}

// The content messages have no map fields, so equal messages serialise to equal bytes.
std::string Version(const v1::GameData& data, const Grids& grids) {
  std::string bytes = data.SerializeAsString();
  for (const auto& [id, grid] : grids) {
    const std::string walls(grid.blocked().begin(), grid.blocked().end());
    absl::StrAppend(&bytes, id, " ", grid.min().x, " ", grid.min().y, " ", grid.width(), " ",
                    crypto::Sha256(walls));
  }
  return absl::BytesToHexString(crypto::Sha256(bytes).substr(0, 8));
}

std::vector<int64_t> LevelExp(const v1::GameData& data) {
  std::vector<int64_t> totals = {0};
  for (const v1::LevelCost& cost : data.exps()) {
    totals.push_back(totals.back() + cost.required_exp());
  }
  if (!data.exps().empty()) return totals;
  for (const LevelStats& stats : data.stats()) {
    if (stats.level() > 1) totals.push_back(stats.total_exp());
  }
  return totals;
}

}  // namespace

GoalKey KeyOf(const Goal& goal) {
  switch (goal.target_case()) {
    case Goal::kMonsterId:
      return {v1::GOAL_KIND_KILL, goal.monster_id()};
    case Goal::kItemId:
      return {v1::GOAL_KIND_HOLD, goal.item_id()};
    case Goal::kPlaceId:
      return {v1::GOAL_KIND_ENTER, goal.place_id()};
    case Goal::kNpcId:
      return {v1::GOAL_KIND_TALK, goal.npc_id()};
    case Goal::kEvent:
      return {v1::GOAL_KIND_CUSTOM, 0, goal.event()};
    case Goal::TARGET_NOT_SET:
      break;
  }
  return {};
}

struct Content::Index {
  absl::flat_hash_map<GoalKey, std::vector<const Quest*>> quests_by_goal;
  absl::flat_hash_map<QuestId, std::vector<NpcId>> givers;
  absl::flat_hash_map<NpcId, Location> npc_locations;
  absl::flat_hash_map<PlaceId, const v1::Zone*> zones;
  absl::flat_hash_set<PlaceId> outside_places;
};

Content::Content(v1::GameData data, Grids grids)
    : data_(std::move(data)),
      version_(Version(data_, grids)),
      level_exp_(LevelExp(data_)),
      index_(std::make_unique<Index>()) {
  CHECK(!data_.stats().empty());
  CHECK(absl::LoadTimeZone(rules().time_zone(), &time_zone_));
  for (const Quest& quest : data_.quests()) {
    for (const Goal& goal : quest.goals()) index_->quests_by_goal[KeyOf(goal)].push_back(&quest);
  }
  for (const Npc& npc : data_.npcs()) {
    for (const int32_t quest : npc.quests()) index_->givers[QuestId(quest)].emplace_back(npc.id());
  }
  for (const int32_t place : data_.outside().places()) index_->outside_places.emplace(place);
  IndexMaps(std::move(grids));
}

Content::~Content() = default;

void Content::IndexMaps(Grids grids) {
  absl::flat_hash_map<int32_t, std::vector<Cell>> arrivals;
  for (const v1::Map& map : data_.maps()) {
    for (const v1::Portal& portal : map.portals()) {
      arrivals[portal.to_map()].push_back(CellOf(portal.to()));
    }
    for (const v1::NpcPlace& npc : map.npcs()) {
      index_->npc_locations[NpcId(npc.npc_id())] = {PlaceId(map.id()), CellOf(npc)};
    }
    for (const v1::Zone& zone : map.zones()) index_->zones[PlaceId(zone.id())] = &zone;
  }
  for (const v1::Map& map : data_.maps()) {
    maps_.emplace_back(map, std::move(grids.at(map.id())), arrivals[map.id()]);
  }
}

const Quest* Content::FindQuest(QuestId id) const { return FindById(data_.quests(), id.value()); }
const Npc* Content::FindNpc(NpcId id) const { return FindById(data_.npcs(), id.value()); }
const Item* Content::FindItem(ItemId id) const { return FindById(data_.items(), id.value()); }
const Skill* Content::FindSkill(SkillId id) const { return FindById(data_.skills(), id.value()); }

const Monster* Content::FindMonster(MonsterId id) const {
  return FindById(data_.monsters(), id.value());
}

const v1::Prop* Content::FindProp(int32_t id) const { return FindById(data_.props(), id); }

const v1::Mode* Content::FindMode(absl::string_view name) const {
  const auto found = std::ranges::find(data_.modes(), name, &v1::Mode::name);
  return found == data_.modes().end() ? nullptr : &*found;
}

const GameMap* Content::FindMap(PlaceId id) const {
  const auto found = std::ranges::lower_bound(maps_, id, {}, &GameMap::id);
  return found != maps_.end() && found->id() == id ? &*found : nullptr;
}

const v1::Zone* Content::FindZone(PlaceId id) const {
  const auto* zone = Lookup(index_->zones, id);
  return zone == nullptr ? nullptr : *zone;
}

std::span<const Quest* const> Content::QuestsWithGoal(const GoalKey& key) const {
  const auto* quests = Lookup(index_->quests_by_goal, key);
  if (quests == nullptr) return {};
  return *quests;
}

std::span<const NpcId> Content::GiversOf(QuestId id) const {
  const auto* givers = Lookup(index_->givers, id);
  if (givers == nullptr) return {};
  return *givers;
}

int32_t Content::LevelFor(int64_t exp) const {
  const auto reached = std::ranges::upper_bound(level_exp_, exp) - level_exp_.begin();
  return std::max(1, static_cast<int32_t>(reached));
}

int64_t Content::ExpFor(int32_t level) const {
  return level_exp_[std::clamp(level, 1, max_level()) - 1];
}

const LevelStats& Content::PlayerStats(int32_t level) const {
  const auto& rows = data_.stats();
  return *(std::partition_point(rows.begin() + 1, rows.end(),
                                [&](const LevelStats& row) { return row.level() <= level; }) -
           1);
}

const Location* Content::FindNpcLocation(NpcId id) const {
  return Lookup(index_->npc_locations, id);
}

bool Content::IsPlace(PlaceId id) const {
  return maps_.empty() || FindMap(id) != nullptr || index_->zones.contains(id) ||
         index_->outside_places.contains(id);
}

}  // namespace madang::content
