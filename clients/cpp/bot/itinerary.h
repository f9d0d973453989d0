// Which quests a lone player can finish, in which order, and where what they need comes from.
// No I/O.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clients/cpp/bot/choices.h"
#include "libs/content/analysis/explore.h"
#include "libs/content/content.h"

namespace madang::bot {

// Experience, or one item.
class Yield {
 public:
  static Yield Exp() { return Yield(std::nullopt); }
  static Yield Of(ItemId item) { return Yield(item); }

  const std::optional<ItemId>& item() const { return item_; }

  // On average.
  double PerKill(const content::Monster& monster) const;
  // That a kill gives any, from 0 to 1.
  double ChancePerKill(const content::Monster& monster) const;
  // With the choice of it, if there is one.
  int64_t In(const content::v1::Reward& reward) const;

 private:
  explicit Yield(std::optional<ItemId> item) : item_(item) {}

  std::optional<ItemId> item_;
};

// The lowest price of an item, and who asks it.
struct Offer {
  NpcId seller;
  int64_t price = 0;
};

class Itinerary {
 public:
  // `content` must have a map, and outlive this.
  explicit Itinerary(const content::Content& content);

  // Each after those that it depends on.
  const std::vector<const content::Quest*>& quests() const { return quests_; }
  // The others, and why: those that `madang check` warns of, and those that need a studio's own
  // servers, other players, another day, or what an earlier quest has used up.
  const std::map<QuestId, std::string>& skipped() const { return skipped_; }

  // For one of quests().
  NpcId GiverOf(const content::Quest& quest) const { return *FindGiver(quest); }
  NpcId TakerOf(const content::Quest& quest) const;

  // Which of its reward's choices serves the later quests.
  std::optional<ItemId> ChoiceOf(const content::Quest& quest) const;

  bool CanHunt(const content::Monster& monster) const;
  std::optional<Means> MeansFor(const std::string& event) const;
  std::optional<Means> MeansFor(const Yield& yield) const;
  // A quest before `needy` that pays `yield` and can be repeated at once and for ever, or null.
  const content::Quest* ChoreFor(const Yield& yield, const content::Quest& needy) const;
  // Whether one of those three gives any amount of it.
  bool IsRenewable(const Yield& yield, const content::Quest& needy) const;
  // Whether it is renewable, or can be bought with money that is.
  bool IsEndless(ItemId item, const content::Quest& needy) const;

  // Null if no shop within reach sells it.
  const Offer* OfferFor(ItemId item) const;
  // Any shop buys any item.
  std::optional<NpcId> buyer() const { return buyer_; }
  // What one sells for; 0 without a buyer.
  int64_t WorthOf(ItemId item) const;
  // The renewable item that sells for the most, if any sells.
  std::optional<ItemId> WareFor(const content::Quest& needy) const;

 private:
  // What is left of the kit and the rewards so far. Doubles, since counts times prices can be vast.
  using Stock = std::map<ItemId, double>;

  void FindShops();
  std::optional<NpcId> FindGiver(const content::Quest& quest) const;
  // Empty where nothing is in the way, once the quests so far are done.
  std::string Obstacle(const content::Quest& quest) const;
  // Takes from `stock` what the goal uses up.
  bool Meet(const content::Quest& quest, const content::Goal& goal, Stock& stock) const;
  bool Spend(const content::Quest& quest, ItemId item, double count, Stock& stock) const;
  void Schedule(const content::Quest& quest);
  void Receive(ItemId item, int64_t count);

  const content::Content& content_;
  const content::Explored world_;
  std::map<ItemId, Offer> offers_;
  std::optional<NpcId> buyer_;

  std::vector<const content::Quest*> quests_;
  std::map<QuestId, std::string> skipped_;
  std::map<QuestId, ItemId> choices_;
  std::set<QuestId> chores_;

  Stock stock_;
  // What the quests that are yet to be scheduled take.
  Stock owed_;
  double exp_ = 0;
};

}  // namespace madang::bot
