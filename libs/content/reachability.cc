#include "libs/content/reachability.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <deque>
#include <map>

#include "libs/content/report.h"

namespace madang::content {
namespace {

constexpr size_t kMaxCauses = 8;

bool Pays(const Quest& quest, ItemId item) {
  const auto is_item = [&](const v1::ItemCount& each) { return ItemId(each.item_id()) == item; };
  return (item == kMoney && quest.reward().money() > 0) ||
         std::ranges::any_of(quest.reward().items(), is_item) ||
         std::ranges::any_of(quest.reward().choices(), is_item);
}

// Quests that wait, each for the one thing that it lacked when last tried.
template <typename Key>
class Waiting {
 public:
  void Add(Key key, const Quest* quest) { quests_[key].push_back(quest); }

  void Wake(Key key, std::deque<const Quest*>& queue) {
    if (auto node = quests_.extract(key)) {
      queue.insert(queue.end(), node.mapped().begin(), node.mapped().end());
    }
  }

 private:
  std::map<Key, std::vector<const Quest*>> quests_;
};

}  // namespace

Reachability::Reachability(const Content& content, Travel travel)
    : content_(content), supply_(content, travel) {
  FinishAll();
}

void Reachability::FinishAll() {
  std::deque<const Quest*> queue;
  for (const Quest& quest : content_.data().quests()) queue.push_back(&quest);
  Waiting<int32_t> for_quest;
  Waiting<int32_t> for_level;
  Waiting<int32_t> for_item;
  for (; !queue.empty(); queue.pop_front()) {
    const Quest* quest = queue.front();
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
    const int64_t money = supply_.Count(kMoney);
    supply_.Add(quest->reward(), quest->repeat() != v1::REPEAT_NEVER);

    for_quest.Wake(quest->id(), queue);
    while (level < supply_.level()) for_level.Wake(++level, queue);
    if (supply_.Count(kMoney) > money) for_item.Wake(kMoney.value(), queue);
    for (const v1::ItemCount& item : quest->reward().items()) for_item.Wake(item.item_id(), queue);
    for (const v1::ItemCount& item : quest->reward().choices())
      for_item.Wake(item.item_id(), queue);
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
  for (const Goal& goal : quest.goals()) {
    if (!CanMeet(goal)) return Need{Need::kGoal, 0, &goal};
  }
  return std::nullopt;
}

bool Reachability::CanMeet(const Goal& goal) const {
  if (goal.has_monster_id()) return supply_.CanKill(MonsterId(goal.monster_id()));
  if (goal.has_place_id()) return supply_.CanEnter(PlaceId(goal.place_id()));
  if (goal.has_npc_id()) return supply_.CanMeet(NpcId(goal.npc_id()));
  if (goal.has_event()) return supply_.CanCause(goal.event());
  return supply_.Count(ItemId(goal.item_id())) >= goal.count() && FitsInBag(goal);
}

bool Reachability::FitsInBag(const Goal& goal) const {
  const Item* item = content_.FindItem(ItemId(goal.item_id()));
  return item == nullptr || (goal.count() - 1) / item->max_count() < content_.rules().bag_slots();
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
  if (!FitsInBag(goal)) return {needs + ", more than a bag holds"};
  if (supply_.IsForSale(item)) return {needs + ", and the money to be had does not buy enough"};
  for (const Monster& monster : content_.data().monsters()) {
    for (const v1::Loot& loot : monster.rewards()) {
      if (ItemId(loot.item_id()) != item || loot.probability() == 0) continue;
      return {needs + ", which is dropped by " + ExplainMonster(MonsterId(monster.id()))};
    }
  }
  for (const Npc& npc : content_.data().npcs()) {
    if (std::ranges::count(npc.shop(), item.value(), &v1::ShopEntry::item_id) == 0) continue;
    return {needs + ", which is sold by " + ExplainNpc(NpcId(npc.id()))};
  }
  for (const Quest& quest : content_.data().quests()) {
    if (CanFinish(QuestId(quest.id())) || !Pays(quest, item)) continue;
    return {absl::StrCat(needs, ", which is a reward of quest ", quest.id()), QuestId(quest.id())};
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
  for (const v1::Map& map : content_.data().maps()) {
    if (std::ranges::count(map.spawns(), monster.value(), &v1::Spawn::monster_id) == 0) continue;
    return absl::StrCat(name, ", which lives on map ", map.id(), " where no path or portal leads");
  }
  return name + ", which spawns on no map";
}

}  // namespace madang::content
