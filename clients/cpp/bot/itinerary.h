// Which quests a lone player can finish, in which order, and where what they need comes from.
// No I/O.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clients/cpp/bot/choices.h"
#include "libs/content/content.h"
#include "libs/content/explore.h"

namespace madang::bot {

// Experience, or one item.
class Yield {
 public:
  static Yield Exp() { return Yield(std::nullopt); }
  static Yield Of(ItemId item) { return Yield(item); }

  // On average.
  double PerKill(const content::Monster& monster) const;
  // That a kill gives any, from 0 to 1.
  double ChancePerKill(const content::Monster& monster) const;
  int64_t In(const content::v1::Reward& reward) const;

 private:
  explicit Yield(std::optional<ItemId> item) : item_(item) {}

  std::optional<ItemId> item_;
};

class Itinerary {
 public:
  // `content` must have a map, and outlive this.
  explicit Itinerary(const content::Content& content);

  // Each after those that it depends on.
  const std::vector<const content::Quest*>& quests() const { return quests_; }
  // The others, and why: those that `madang check` warns of, and those that need a studio's own
  // servers, other players, or a shop.
  const std::map<QuestId, std::string>& skipped() const { return skipped_; }

  // For one of quests().
  NpcId GiverOf(const content::Quest& quest) const { return *FindGiver(quest); }
  NpcId TakerOf(const content::Quest& quest) const;

  bool CanHunt(const content::Monster& monster) const;
  std::optional<Means> MeansFor(const std::string& event) const;
  std::optional<Means> MeansFor(const Yield& yield) const;
  // A quest before `needy` that pays `yield` and can be repeated at once, or null.
  const content::Quest* ChoreFor(const Yield& yield, const content::Quest& needy) const;

 private:
  std::optional<NpcId> FindGiver(const content::Quest& quest) const;
  // Empty where nothing is in the way, once the quests so far are done.
  std::string Obstacle(const content::Quest& quest) const;
  bool CanMeet(const content::Quest& quest, const content::Goal& goal) const;
  bool CanGain(const content::Quest& quest, const Yield& yield, int64_t amount) const;

  const content::Content& content_;
  const content::Explored world_;
  std::vector<const content::Quest*> quests_;
  std::map<QuestId, std::string> skipped_;
};

}  // namespace madang::bot
