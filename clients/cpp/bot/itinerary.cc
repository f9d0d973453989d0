#include "clients/cpp/bot/itinerary.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "clients/cpp/bot/narrator.h"
#include "libs/content/reachability.h"

namespace madang::bot {

using content::Goal;
using content::Quest;
using content::v1::Effect;

double Yield::PerKill(const content::Monster& monster) const {
  if (!item_) return static_cast<double>(monster.stat().exp());
  double drops = 0;
  for (const content::v1::Loot& loot : monster.rewards()) {
    if (loot.item_id() != item_->value()) continue;
    drops += loot.probability() / 100 * static_cast<double>(loot.count());
  }
  return drops;
}

double Yield::ChancePerKill(const content::Monster& monster) const {
  if (!item_) return monster.stat().exp() > 0 ? 1 : 0;
  double chance = 0;
  for (const content::v1::Loot& loot : monster.rewards()) {
    if (loot.item_id() == item_->value()) chance = std::max(chance, loot.probability() / 100);
  }
  return chance;
}

int64_t Yield::In(const content::v1::Reward& reward) const {
  if (!item_) return reward.exp();
  int64_t count = *item_ == kMoney ? reward.money() : 0;
  for (const auto& paid : reward.items()) {
    if (paid.item_id() == item_->value()) count += paid.count();
  }
  return count;
}

Itinerary::Itinerary(const content::Content& content)
    : content_(content), world_(content::Explore(content)) {
  const content::Reachability analysis(content);
  // The analysis counts on what comes from outside, so its order may ask for a quest too early.
  std::vector<QuestId> waiting = analysis.order();
  const auto schedule = [&](QuestId id) {
    const Quest* quest = content.FindQuest(id);
    if (!Obstacle(*quest).empty()) return false;
    quests_.push_back(quest);
    return true;
  };
  while (std::erase_if(waiting, schedule) > 0) continue;

  for (const QuestId id : waiting) skipped_[id] = Obstacle(*content.FindQuest(id));
  for (const Quest& quest : content.data().quests()) {
    const QuestId id(quest.id());
    if (!analysis.CanFinish(id)) skipped_[id] = analysis.WhyNot(id);
  }
}

std::string Itinerary::Obstacle(const Quest& quest) const {
  for (const int32_t id : quest.prerequisites()) {
    if (std::ranges::count(quests_, id, &Quest::id) == 0) {
      return absl::StrCat("it needs quest ", id, ", which is skipped");
    }
  }
  if (!FindGiver(quest) || !world_.npcs.contains(TakerOf(quest))) {
    return "its NPC is met only outside the maps";
  }
  if (!CanGain(quest, Yield::Exp(), content_.ExpFor(quest.min_level()))) {
    return absl::StrCat("playing alone does not reach level ", quest.min_level());
  }
  for (const Goal& goal : quest.goals()) {
    if (CanMeet(quest, goal)) continue;
    return absl::StrCat("its goal “", NameOf(content_, goal),
                        "” takes a match, a shop or something from outside the game");
  }
  return "";
}

bool Itinerary::CanMeet(const Quest& quest, const Goal& goal) const {
  switch (goal.kind()) {
    case content::v1::GOAL_KIND_KILL:
      return world_.monsters.contains(MonsterId(goal.monster_id()));
    case content::v1::GOAL_KIND_HOLD:
      return CanGain(quest, Yield::Of(ItemId(goal.item_id())), goal.count());
    case content::v1::GOAL_KIND_ENTER:
      return world_.places.contains(PlaceId(goal.place_id()));
    case content::v1::GOAL_KIND_TALK:
      return world_.npcs.contains(NpcId(goal.npc_id()));
    default:
      return MeansFor(goal.event()).has_value();
  }
}

bool Itinerary::CanGain(const Quest& quest, const Yield& yield, int64_t amount) const {
  content::v1::Reward kit;
  *kit.mutable_items() = content_.data().starting_kit();
  amount -= yield.In(kit);
  for (const Quest* earlier : quests_)
    amount -= std::clamp<int64_t>(amount, 0, yield.In(earlier->reward()));
  const auto yields = [&](const content::Monster& monster) {
    return CanHunt(monster) && yield.PerKill(monster) > 0;
  };
  return amount <= 0 || std::ranges::any_of(content_.data().monsters(), yields) ||
         MeansFor(yield) || ChoreFor(yield, quest) != nullptr;
}

std::optional<NpcId> Itinerary::FindGiver(const Quest& quest) const {
  for (const NpcId giver : content_.GiversOf(QuestId(quest.id()))) {
    if (world_.npcs.contains(giver)) return giver;
  }
  return std::nullopt;
}

NpcId Itinerary::TakerOf(const Quest& quest) const {
  return quest.has_turn_in_npc_id() ? NpcId(quest.turn_in_npc_id()) : GiverOf(quest);
}

bool Itinerary::CanHunt(const content::Monster& monster) const {
  return world_.monsters.contains(MonsterId(monster.id()));
}

std::optional<Means> Itinerary::MeansFor(const std::string& event) const {
  return FindMeans(content_, [&](const Effect& effect) {
    return effect.has_custom_event() && effect.custom_event() == event;
  });
}

std::optional<Means> Itinerary::MeansFor(const Yield& yield) const {
  return FindMeans(content_, [&](const Effect& effect) { return yield.In(effect.give()) > 0; });
}

const Quest* Itinerary::ChoreFor(const Yield& yield, const Quest& needy) const {
  for (const Quest* quest : quests_) {
    if (quest == &needy) break;
    if (quest->repeat() == content::v1::REPEAT_AT_ONCE && yield.In(quest->reward()) > 0)
      return quest;
  }
  return nullptr;
}

}  // namespace madang::bot
