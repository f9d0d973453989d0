#include <absl/time/time.h>

#include <map>
#include <set>

#include "libs/content/loader/checks.h"
#include "libs/content/prices.h"

namespace madang::content {
namespace {

void CheckGoal(const Quest& quest, const Goal& goal, Draft& draft) {
  const v1::GoalKind kind = KeyOf(goal).kind;
  const auto error = [&](absl::string_view cause) {
    draft.report.Error(draft.origins.Of(goal), Prefix(LabelOf(quest)), cause);
  };
  if (quest.kind() == v1::QUEST_KIND_BATTLE && kind != v1::GOAL_KIND_KILL) {
    return error("a goal in battles needs an enemyId; other goals belong in quests");
  }
  if (quest.kind() == v1::QUEST_KIND_COLLECTION && kind != v1::GOAL_KIND_HOLD) {
    return error("a goal in collections needs a collectionId; other goals belong in quests");
  }
  if (quest.kind() == v1::QUEST_KIND_ENTER && kind != v1::GOAL_KIND_ENTER) {
    return error("the goal in enters is a place id; other goals belong in quests");
  }
  const bool counts_once = kind == v1::GOAL_KIND_ENTER || kind == v1::GOAL_KIND_TALK;
  if (counts_once && goal.count() > 1) error("a place or a talk counts once, so count must be 1");
  if (!counts_once && !draft.origins.IsWritten(goal, Goal::kCountFieldNumber)) {
    error("count is missing");
  }
}

void CheckQuest(const Quest& quest, Draft& draft) {
  std::set<GoalKey> targets;
  for (const Goal& goal : quest.goals()) {
    if (goal.target_case() == Goal::TARGET_NOT_SET) continue;
    CheckGoal(quest, goal, draft);
    if (!targets.insert(KeyOf(goal)).second) {
      draft.report.Error(draft.origins.Of(goal), Prefix(LabelOf(quest)),
                         "duplicate goal: an earlier one has the same target");
    }
  }
  // A turn-in names its choice by the item.
  std::set<int32_t> items;
  for (const v1::ItemCount& choice : quest.reward().choices()) {
    if (draft.origins.IsFlawed(choice) || items.insert(choice.item_id()).second) continue;
    draft.report.Error(draft.origins.Of(choice), Prefix(LabelOf(quest)),
                       "duplicate choice: an earlier one has the same item");
  }
}

void CheckMonster(const Monster& monster, Draft& draft) {
  const v1::MonsterStats& stat = monster.stat();
  if (!monster.has_stat() || draft.origins.IsFlawed(stat)) return;
  if (stat.hp() == 0 && stat.max_hp() == 0 && draft.unread.empty()) {
    draft.report.Error(draft.origins.Of(stat), Prefix(LabelOf(monster)), "maxHp is missing");
  }
  if (stat.max_hp() > 0 && stat.hp() > stat.max_hp()) {
    draft.report.Error(draft.origins.Of(stat, v1::MonsterStats::kHpFieldNumber),
                       Prefix(LabelOf(monster)), "hp is above maxHp");
  }
}

// Returns false, with an error, unless the rows are levels 1, 2, 3 and so on.
template <typename Rows>
bool CheckNoGaps(const Rows& rows, Draft& draft) {
  int32_t expected = 0;
  for (const auto& row : rows) {
    if (row.level() == ++expected) continue;
    draft.report.Error(draft.origins.Of(row), "level ", expected, " is missing before level ",
                       row.level());
    return false;
  }
  return true;
}

void CheckExpTotals(Draft& draft) {
  int64_t below = 0;
  for (const LevelStats& row : draft.data.stats()) {
    if (row.level() == 1) continue;
    const Where where = draft.origins.Of(row, LevelStats::kTotalExpFieldNumber);
    const std::string prefix = Prefix(LabelOf(row));
    if (!draft.origins.IsWritten(row, LevelStats::kTotalExpFieldNumber)) {
      draft.report.Error(where, prefix, "totalExp is missing, and there is no ExpData.json");
    }
    if (!draft.origins.IsSet(row, LevelStats::kTotalExpFieldNumber)) continue;
    if (row.total_exp() < below) {
      draft.report.Error(where, prefix, "totalExp is less than the ", below, " of the level below");
    } else if (row.total_exp() == below) {
      draft.report.Warn(where, prefix, "totalExp does not rise, so players skip the level below");
    }
    below = row.total_exp();
  }
}

void CheckLevels(Draft& draft) {
  const v1::GameData& data = draft.data;
  for (const char* name : {"stats", "exps"}) {
    if (draft.unread.contains(v1::GameData::descriptor()->FindFieldByName(name))) return;
  }
  if (data.exps().empty()) {
    if (CheckNoGaps(data.stats(), draft)) CheckExpTotals(draft);
    return;
  }
  CheckNoGaps(data.exps(), draft);
  if (data.stats(0).level() != 1) {
    draft.report.Error(draft.origins.Of(data.stats(0)), "level 1 is missing");
  }
}

void CheckTimeZone(Draft& draft) {
  const Rules& rules = draft.data.rules();
  const std::string& name = rules.time_zone();
  absl::TimeZone zone;
  // The library would also take a file's path or "localtime", which differ between machines.
  const bool is_name = name.find_first_of(".:") == std::string::npos && !name.starts_with('/') &&
                       name != "localtime";
  if (draft.origins.IsSet(rules, Rules::kTimeZoneFieldNumber) &&
      !(is_name && absl::LoadTimeZone(name, &zone))) {
    draft.report.Error(draft.origins.Of(rules, Rules::kTimeZoneFieldNumber),
                       R"(timeZone must be an IANA name such as "Asia/Seoul", not )", Quote(name));
  }
}

void CheckShops(Draft& draft) {
  std::map<int32_t, int64_t> bought_back_at;
  for (const Item& item : draft.data.items()) {
    bought_back_at[item.id()] = BuyBackPrice(draft.data.rules(), item);
  }
  for (const Npc& npc : draft.data.npcs()) {
    for (const v1::ShopEntry& entry : npc.shop()) {
      const Where where = draft.origins.Of(entry);
      const int64_t back = bought_back_at[entry.item_id()];
      if (ItemId(entry.item_id()) == kMoney) {
        draft.report.Error(where, Prefix(LabelOf(npc)), "a shop cannot sell money");
      } else if (draft.origins.IsSet(entry, v1::ShopEntry::kPriceFieldNumber) &&
                 entry.price() < back) {
        draft.report.Warn(where, Prefix(LabelOf(npc)), "item ", entry.item_id(), " costs ",
                          entry.price(), " and sells back for ", back,
                          ", so players can make money without end");
      }
    }
  }
}

}  // namespace

void CheckTables(Draft& draft) {
  for (const Quest& quest : draft.data.quests()) CheckQuest(quest, draft);
  for (const Monster& monster : draft.data.monsters()) CheckMonster(monster, draft);
  for (const Item& item : draft.data.items()) {
    if (ItemId(item.id()) != kMoney) continue;
    draft.report.Error(draft.origins.Of(item), "item ", item.id(), " is money; use another id");
  }
  CheckShops(draft);
  CheckLevels(draft);
  CheckTimeZone(draft);
}

}  // namespace madang::content
