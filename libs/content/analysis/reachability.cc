#include "libs/content/analysis/reachability.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "libs/content/parse/report.h"

namespace madang::content {
namespace {

constexpr size_t kMaxCauses = 8;

// Quests that wait, each for the one thing that it lacked when last tried.
class Waiting {
 public:
  void Add(int32_t key, const Quest* quest) { quests_[key][quest->id()] = quest; }

  void Wake(int32_t key, std::deque<const Quest*>& queue) {
    for (const auto& [id, quest] : std::exchange(quests_[key], {})) queue.push_back(quest);
  }

 private:
  std::map<int32_t, std::map<int32_t, const Quest*>> quests_;
};

std::vector<ItemId> ItemsOf(const v1::Reward& reward) {
  std::vector<ItemId> items;
  if (reward.money() > 0) items.push_back(kMoney);
  for (const v1::ItemCount& item : reward.items()) items.emplace_back(item.item_id());
  for (const v1::ItemCount& item : reward.choices()) items.emplace_back(item.item_id());
  return items;
}

}  // namespace

Reachability::Reachability(const Content& content, Travel travel)
    : content_(content), supply_(content, travel) {
  FinishAll();
  IndexSources();
}

void Reachability::FinishAll() {
  std::deque<const Quest*> queue;
  for (const Quest& quest : content_.data().quests()) queue.push_back(&quest);
  Waiting for_quest;
  Waiting for_level;
  Waiting for_item;
  int64_t money = supply_.Count(kMoney);
  while (true) {
    // Money comes in many small sums, so those that wait for it are tried only when nothing else
    // is.
    if (queue.empty() && supply_.Count(kMoney) > money) {
      money = supply_.Count(kMoney);
      for_item.Wake(kMoney.value(), queue);
    }
    if (queue.empty()) return;
    const Quest* quest = queue.front();
    queue.pop_front();
    if (CanFinish(QuestId(quest->id()))) continue;
    if (const std::optional<Need> need = FirstNeed(*quest)) {
      if (need->kind == Need::kQuest) for_quest.Add(need->id, quest);
      if (need->kind == Need::kLevel) for_level.Add(need->id, quest);
      if (need->kind == Need::kGoal && need->goal->has_item_id()) {
        const ItemId item(need->goal->item_id());
        for_item.Add(item.value(), quest);
        if (supply_.IsForSale(item)) for_item.Add(kMoney.value(), quest);
      }
      continue;
    }
    finished_.emplace(quest->id());
    order_.emplace_back(quest->id());
    int32_t level = supply_.level();
    supply_.Add(quest->reward(), quest->repeat() != v1::REPEAT_NEVER);

    for_quest.Wake(quest->id(), queue);
    while (level < supply_.level()) for_level.Wake(++level, queue);
    for (const ItemId item : ItemsOf(quest->reward())) {
      if (item != kMoney) for_item.Wake(item.value(), queue);
    }
  }
}

void Reachability::IndexSources() {
  const v1::GameData& data = content_.data();
  for (const v1::Map& map : data.maps()) {
    for (const v1::Spawn& spawn : map.spawns()) homes_.emplace(spawn.monster_id(), map.id());
  }
  for (const Monster& monster : data.monsters()) {
    const Cause cause = {"is dropped by " + ExplainMonster(MonsterId(monster.id()))};
    for (const v1::Loot& loot : monster.rewards()) {
      if (loot.probability() > 0) sources_.emplace(loot.item_id(), cause);
    }
  }
  for (const Npc& npc : data.npcs()) {
    const Cause cause = {"is sold by " + ExplainNpc(NpcId(npc.id()))};
    for (const v1::ShopEntry& entry : npc.shop()) sources_.emplace(entry.item_id(), cause);
  }
  for (const Quest& quest : data.quests()) {
    if (CanFinish(QuestId(quest.id()))) continue;
    const Cause cause = {absl::StrCat("is a reward of quest ", quest.id()), QuestId(quest.id())};
    for (const ItemId item : ItemsOf(quest.reward())) sources_.emplace(item, cause);
  }
}

std::optional<Reachability::Need> Reachability::FirstNeed(const Quest& quest) const {
  if (!quest.enabled()) return Need{Need::kEnabled};
  if (std::ranges::none_of(content_.GiversOf(QuestId(quest.id())),
                           [&](NpcId npc) { return supply_.CanMeet(npc); })) {
    return Need{Need::kGiver};
  }
  if (quest.has_turn_in_npc_id() && !supply_.CanMeet(NpcId(quest.turn_in_npc_id()))) {
    return Need{Need::kTurnIn};
  }
  for (const int32_t earlier : quest.prerequisites()) {
    if (!CanFinish(QuestId(earlier))) return Need{Need::kQuest, earlier};
  }
  if (quest.min_level() > supply_.level()) return Need{Need::kLevel, quest.min_level()};
  int64_t slots = 0;
  for (const Goal& goal : quest.goals()) {
    if (!CanMeet(goal)) return Need{Need::kGoal, 0, &goal};
    slots += SlotsFor(goal);
  }
  if (slots > content_.rules().bag_slots()) return Need{Need::kBag};
  return std::nullopt;
}

bool Reachability::CanMeet(const Goal& goal) const {
  if (goal.has_monster_id()) return supply_.CanKill(MonsterId(goal.monster_id()));
  if (goal.has_place_id()) return supply_.CanEnter(PlaceId(goal.place_id()));
  if (goal.has_npc_id()) return supply_.CanMeet(NpcId(goal.npc_id()));
  if (goal.has_event()) return supply_.CanCause(goal.event());
  return supply_.Count(ItemId(goal.item_id())) >= goal.count() &&
         SlotsFor(goal) <= content_.rules().bag_slots();
}

int64_t Reachability::SlotsFor(const Goal& goal) const {
  const Item* item = goal.has_item_id() ? content_.FindItem(ItemId(goal.item_id())) : nullptr;
  return item == nullptr ? 0 : (goal.count() - 1) / item->max_count() + 1;
}

std::string Reachability::WhyNot(QuestId quest) const {
  if (CanFinish(quest) || content_.FindQuest(quest) == nullptr) return "";
  std::string chain = "it ";
  for (std::vector<QuestId> seen = {quest};;) {
    const Quest& current = *content_.FindQuest(seen.back());
    const Cause cause = Explain(current, *FirstNeed(current));
    chain += cause.text;
    if (!cause.quest) return chain;
    if (std::ranges::count(seen, *cause.quest) > 0) return chain + ", and that is a circle";
    if (seen.size() == kMaxCauses) return chain + ", which cannot be finished either";
    chain += ", which ";
    seen.push_back(*cause.quest);
  }
}

Reachability::Cause Reachability::Explain(const Quest& quest, const Need& need) const {
  switch (need.kind) {
    case Need::kEnabled:
      return {"is not enabled"};
    case Need::kGiver: {
      const std::span<const NpcId> givers = content_.GiversOf(QuestId(quest.id()));
      return {givers.empty() ? "is in no NPC's list" : "is given by " + ExplainNpc(givers[0])};
    }
    case Need::kTurnIn:
      return {"is turned in at " + ExplainNpc(NpcId(quest.turn_in_npc_id()))};
    case Need::kQuest:
      return {absl::StrCat("needs quest ", need.id), QuestId(need.id)};
    case Need::kLevel:
      if (need.id > content_.max_level()) {
        return {
            absl::StrCat("needs level ", need.id, ", and levels end at ", content_.max_level())};
      }
      return {absl::StrCat("needs level ", need.id, ", and the experience to be had ends at level ",
                           supply_.level())};
    case Need::kBag:
      return {"needs more items at once than a bag holds"};
    case Need::kGoal:
      break;
  }
  return ExplainGoal(*need.goal);
}

Reachability::Cause Reachability::ExplainGoal(const Goal& goal) const {
  if (goal.has_monster_id()) {
    return {"needs kills of " + ExplainMonster(MonsterId(goal.monster_id()))};
  }
  if (goal.has_place_id()) {
    return {absl::StrCat("needs place ", goal.place_id(), ", which no path or portal leads to")};
  }
  if (goal.has_npc_id()) return {"needs a talk with " + ExplainNpc(NpcId(goal.npc_id()))};
  if (goal.has_event()) {
    return {absl::StrCat("needs the event ", Quote(goal.event()),
                         ", which nothing causes and outside.events does not list")};
  }
  return ExplainItem(goal);
}

Reachability::Cause Reachability::ExplainItem(const Goal& goal) const {
  const ItemId item(goal.item_id());
  const std::string needs = absl::StrCat(
      "needs ", goal.count() > 1 ? absl::StrCat(goal.count(), " of ") : "", "item ", item.value());
  if (SlotsFor(goal) > content_.rules().bag_slots()) return {needs + ", more than a bag holds"};
  if (supply_.IsForSale(item)) return {needs + ", and the money to be had does not buy enough"};
  if (const auto source = sources_.find(item); source != sources_.end()) {
    return {needs + ", which " + source->second.text, source->second.quest};
  }
  if (supply_.Count(item) == 0) return {needs + ", which nothing drops, sells or rewards"};
  return {absl::StrCat(needs, ", and only ", supply_.Count(item), " can be had")};
}

std::string Reachability::ExplainNpc(NpcId npc) const {
  const Location* location = content_.FindNpcLocation(npc);
  if (location == nullptr) return absl::StrCat("npc ", npc.value(), ", who stands on no map");
  return absl::StrCat("npc ", npc.value(), ", who stands on map ", location->map.value(),
                      " where no path or portal leads");
}

std::string Reachability::ExplainMonster(MonsterId monster) const {
  const std::string name = absl::StrCat("monster ", monster.value());
  if (!supply_.armed()) return name + ", and players have no skill that hurts";
  const auto home = homes_.find(monster);
  if (home == homes_.end()) return name + ", which spawns on no map";
  return absl::StrCat(name, ", which lives on map ", home->second.value(),
                      " where no path or portal leads");
}

}  // namespace madang::content
