#include "clients/cpp/bot/itinerary.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "clients/cpp/bot/narrator.h"
#include "libs/content/analysis/reachability.h"
#include "libs/content/prices.h"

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
  for (const auto* list : {&reward.items(), &reward.choices()}) {
    for (const auto& paid : *list) {
      if (paid.item_id() == item_->value()) count += paid.count();
    }
  }
  return count;
}

Itinerary::Itinerary(const content::Content& content)
    : content_(content), world_(content::Explore(content)) {
  const content::Reachability analysis(content);
  FindShops();
  std::vector<QuestId> waiting = analysis.order();
  for (const QuestId id : waiting) {
    for (const Goal& goal : content.FindQuest(id)->goals()) {
      if (goal.has_item_id()) owed_[ItemId(goal.item_id())] += static_cast<double>(goal.count());
    }
  }
  for (const auto& kit : content.data().starting_kit()) Receive(ItemId(kit.item_id()), kit.count());

  // The analysis never spends, and counts on what comes from outside, so its order may ask for a
  // quest too early.
  const auto schedule = [&](QuestId id) {
    const Quest* quest = content.FindQuest(id);
    if (!Obstacle(*quest).empty()) return false;
    Schedule(*quest);
    return true;
  };
  while (std::erase_if(waiting, schedule) > 0) continue;

  for (const QuestId id : waiting) skipped_[id] = Obstacle(*content.FindQuest(id));
  for (const Quest& quest : content.data().quests()) {
    const QuestId id(quest.id());
    if (!analysis.CanFinish(id)) skipped_[id] = analysis.WhyNot(id);
  }
}

void Itinerary::FindShops() {
  for (const content::Npc& npc : content_.data().npcs()) {
    if (!world_.npcs.contains(NpcId(npc.id()))) continue;
    for (const content::v1::ShopEntry& entry : npc.shop()) {
      const Offer offer = {NpcId(npc.id()), entry.price()};
      Offer& best = offers_.try_emplace(ItemId(entry.item_id()), offer).first->second;
      if (offer.price < best.price) best = offer;
      buyer_ = buyer_.value_or(offer.seller);
    }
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
  if (exp_ < static_cast<double>(content_.ExpFor(quest.min_level())) &&
      !IsRenewable(Yield::Exp(), quest)) {
    return absl::StrCat("playing alone does not reach level ", quest.min_level());
  }
  Stock stock = stock_;
  for (const Goal& goal : quest.goals()) {
    if (Meet(quest, goal, stock)) continue;
    return absl::StrCat("its goal “", NameOf(content_, goal),
                        "” takes a match, another day, what other quests use up, "
                        "or something from outside the game");
  }
  return "";
}

bool Itinerary::Meet(const Quest& quest, const Goal& goal, Stock& stock) const {
  switch (goal.kind()) {
    case content::v1::GOAL_KIND_KILL:
      return world_.monsters.contains(MonsterId(goal.monster_id()));
    case content::v1::GOAL_KIND_HOLD:
      return Spend(quest, ItemId(goal.item_id()), static_cast<double>(goal.count()), stock);
    case content::v1::GOAL_KIND_ENTER:
      return world_.places.contains(PlaceId(goal.place_id()));
    case content::v1::GOAL_KIND_TALK:
      return world_.npcs.contains(NpcId(goal.npc_id()));
    default:
      return MeansFor(goal.event()).has_value();
  }
}

bool Itinerary::Spend(const Quest& quest, ItemId item, double count, Stock& stock) const {
  const double lacking = std::max(0.0, count - stock[item]);
  stock[item] -= count - lacking;
  if (lacking == 0 || IsEndless(item, quest)) return true;
  const Offer* offer = OfferFor(item);
  return offer != nullptr &&
         Spend(quest, kMoney, lacking * static_cast<double>(offer->price), stock);
}

void Itinerary::Schedule(const Quest& quest) {
  const QuestId id(quest.id());
  bool is_chore = quest.repeat() == content::v1::REPEAT_AT_ONCE;
  for (const Goal& goal : quest.goals()) {
    if (!goal.has_item_id()) continue;
    const ItemId item(goal.item_id());
    Spend(quest, item, static_cast<double>(goal.count()), stock_);
    owed_[item] -= static_cast<double>(goal.count());
    is_chore = is_chore && IsEndless(item, quest);
  }

  const content::v1::Reward& reward = quest.reward();
  exp_ += static_cast<double>(reward.exp());
  Receive(kMoney, reward.money());
  for (const auto& paid : reward.items()) Receive(ItemId(paid.item_id()), paid.count());
  if (!reward.choices().empty()) {
    // What is owed and hard to come by, then what is owed, then the first.
    const auto& chosen = *std::ranges::max_element(reward.choices(), {}, [&](const auto& choice) {
      const ItemId item(choice.item_id());
      return owed_[item] <= stock_[item] ? 0 : IsEndless(item, quest) ? 1 : 2;
    });
    choices_.emplace(id, chosen.item_id());
    Receive(ItemId(chosen.item_id()), chosen.count());
  }
  quests_.push_back(&quest);
  if (is_chore) chores_.insert(id);
}

// What no quest asks for counts as the money that it sells for.
void Itinerary::Receive(ItemId item, int64_t count) {
  stock_[item] += static_cast<double>(count);
  if (item == kMoney) return;
  const double spare = std::max(0.0, stock_[item] - owed_[item]);
  stock_[item] -= spare;
  stock_[kMoney] += spare * static_cast<double>(WorthOf(item));
}

std::optional<ItemId> Itinerary::ChoiceOf(const Quest& quest) const {
  const auto choice = choices_.find(QuestId(quest.id()));
  if (choice == choices_.end()) return std::nullopt;
  return choice->second;
}

bool Itinerary::IsRenewable(const Yield& yield, const Quest& needy) const {
  const auto yields = [&](const content::Monster& monster) {
    return CanHunt(monster) && yield.PerKill(monster) > 0;
  };
  return std::ranges::any_of(content_.data().monsters(), yields) || MeansFor(yield) ||
         ChoreFor(yield, needy) != nullptr;
}

bool Itinerary::IsEndless(ItemId item, const Quest& needy) const {
  if (IsRenewable(Yield::Of(item), needy)) return true;
  if (item == kMoney) return WareFor(needy).has_value();
  const Offer* offer = OfferFor(item);
  return offer != nullptr && (offer->price == 0 || IsEndless(kMoney, needy));
}

const Offer* Itinerary::OfferFor(ItemId item) const {
  const auto offer = offers_.find(item);
  return offer == offers_.end() ? nullptr : &offer->second;
}

int64_t Itinerary::WorthOf(ItemId id) const {
  const content::Item* item = content_.FindItem(id);
  return buyer_ && item != nullptr ? content::BuyBackPrice(content_.rules(), *item) : 0;
}

std::optional<ItemId> Itinerary::WareFor(const Quest& needy) const {
  std::optional<ItemId> best;
  for (const content::Item& item : content_.data().items()) {
    const ItemId id(item.id());
    if (WorthOf(id) > (best ? WorthOf(*best) : 0) && IsRenewable(Yield::Of(id), needy)) best = id;
  }
  return best;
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
    if (chores_.contains(QuestId(quest->id())) && yield.In(quest->reward()) > 0) return quest;
  }
  return nullptr;
}

}  // namespace madang::bot
