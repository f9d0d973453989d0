#include "clients/cpp/bot/quest_bot.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "clients/cpp/bot/adventurer.h"
#include "clients/cpp/bot/itinerary.h"
#include "clients/cpp/bot/trader.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bot {
namespace {

namespace input = client::input;
using content::Goal;
using content::Quest;
using quest::v1::QuestProgress;

constexpr int kAttempts = 3;
// Hunting for a drop ends after this many times the kills that it should take.
constexpr double kWorstLuck = 20;

bool IsUnderWay(const QuestProgress& progress) {
  return progress.state() == quest::v1::QUEST_STATE_ACTIVE ||
         progress.state() == quest::v1::QUEST_STATE_READY;
}

absl::Duration LongestRespawn(const content::Content& content) {
  double seconds = content.rules().player_respawn_seconds();
  for (const auto& monster : content.data().monsters()) {
    seconds = std::max(seconds, monster.respawn_seconds());
  }
  for (const auto& prop : content.data().props())
    seconds = std::max(seconds, prop.respawn_seconds());
  return absl::Seconds(seconds);
}

absl::Status UsedUp(const Quest& quest, absl::string_view errand) {
  return absl::NotFoundError(absl::StrCat("the bot cannot ", errand, " for quest ", quest.id(),
                                          ": it has used up all that it knows how to get"));
}

class QuestBot {
 public:
  QuestBot(client::Client& client, const content::Content& content, std::ostream& out,
           absl::Duration patience)
      : client_(client),
        content_(content),
        itinerary_(content),
        narrator_(content, out),
        hero_(client, content, narrator_, patience + LongestRespawn(content)),
        trader_(client, content, itinerary_, hero_, narrator_) {}

  absl::StatusOr<QuestReport> Play() {
    const auto& inventory = view().inventory();
    narrator_.Heading(absl::StrCat(view().me().name(), " arrives in ",
                                   NameOf(content_, PlaceId(view().room().map_id())), " at level ",
                                   inventory.level(), ", with ", inventory.money(), " gold."));
    QuestReport report;
    for (const Quest* quest : itinerary_.quests()) {
      if (IsCompleted(*quest)) {
        narrator_.Say(absl::StrCat("✓ ", NameOf(*quest), " (completed before)"));
      } else {
        RETURN_IF_ERROR(Complete(*quest, itinerary_.ChoiceOf(*quest)));
      }
      report.completed.emplace_back(quest->id());
    }
    report.skipped = itinerary_.skipped();
    for (const auto& [id, cause] : report.skipped) {
      narrator_.Heading(NameOf(*content_.FindQuest(id)));
      narrator_.Say(absl::StrCat("Skipped: ", cause, "."));
    }
    narrator_.Heading(absl::StrCat("Done: ", report.completed.size(), " completed, ",
                                   report.skipped.size(), " skipped. Level ", inventory.level(),
                                   ", ", inventory.exp(), " exp, ", inventory.money(), " gold."));
    return report;
  }

 private:
  const client::Replica& view() const { return client_.view(); }
  const QuestProgress& ProgressOf(const Quest& quest) const {
    return view().quest(QuestId(quest.id()));
  }
  bool IsCompleted(const Quest& quest) const { return ProgressOf(quest).times_completed() > 0; }
  int64_t CountOf(const Quest& quest, int goal) const {
    const auto& goals = ProgressOf(quest).goals();
    return goal < goals.size() ? goals[goal].count() : 0;
  }

  // Once more, if it has been completed before.
  absl::Status Complete(const Quest& quest, std::optional<ItemId> choice) {
    const int32_t before = ProgressOf(quest).times_completed();
    const auto paid = [&] { return ProgressOf(quest).times_completed() > before; };
    NoteNeeds(quest);
    narrator_.Heading(NameOf(quest));
    // A time limit may run out, and the room may have stopped in the middle of a turn-in.
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      RETURN_IF_ERROR(hero_.Pursue(
          "get its reward",
          [&] { return ProgressOf(quest).state() != quest::v1::QUEST_STATE_CLAIMING; },
          [&] { return hero_.Linger(); }));
      if (paid()) break;
      if (!IsUnderWay(ProgressOf(quest))) RETURN_IF_ERROR(Accept(quest));
      for (int goal = 0; goal < quest.goals_size(); ++goal) RETURN_IF_ERROR(Meet(quest, goal));
      RETURN_IF_ERROR(TurnIn(quest, choice));
    }
    if (!paid()) {
      return absl::AbortedError(
          absl::StrCat("the bot has failed quest ", quest.id(), " ", kAttempts, " times"));
    }
    narrator_.Say("✓ Completed, for " + Describe(content_, quest.reward(), choice));
    return absl::OkStatus();
  }

  void NoteNeeds(const Quest& current) {
    const auto add = [](const Quest& quest, Needs& needs) {
      for (const Goal& goal : quest.goals()) {
        if (goal.has_item_id()) needs[ItemId(goal.item_id())] += goal.count();
      }
    };
    hero_.needs().clear();
    for (const Quest* quest : itinerary_.quests()) {
      if (quest == &current || !IsCompleted(*quest)) add(*quest, hero_.needs());
    }
    hero_.wants().clear();
    add(current, hero_.wants());
  }

  absl::Status Accept(const Quest& quest) {
    RETURN_IF_ERROR(ReachLevel(quest));
    const NpcId giver = itinerary_.GiverOf(quest);
    const auto accepted = [&] { return IsUnderWay(ProgressOf(quest)); };
    return hero_.Visit(giver, absl::StrCat("take quest ", quest.id(), " from"), accepted, [&] {
      ASSIGN_OR_RETURN(const room::v1::Reply talk, client_.Call(input::Talk(giver)));
      for (const quest::v1::QuestOffer& offer : talk.dialogue().offers()) {
        if (offer.quest_id() != quest.id()) continue;
        for (const std::string& page : offer.dialogue().pages()) narrator_.Quote(giver, page);
      }
      RETURN_IF_ERROR(client_.Call(input::Accept(giver, QuestId(quest.id()))).status());
      return client_.WaitUntil(accepted);
    });
  }

  absl::Status TurnIn(const Quest& quest, std::optional<ItemId> choice) {
    const NpcId taker = itinerary_.TakerOf(quest);
    const auto not_ready = [&] {
      return ProgressOf(quest).state() != quest::v1::QUEST_STATE_READY;
    };
    return hero_.Visit(taker, absl::StrCat("turn quest ", quest.id(), " in to"), not_ready, [&] {
      const int32_t before = ProgressOf(quest).times_completed();
      RETURN_IF_ERROR(client_.Call(input::TurnIn(taker, QuestId(quest.id()), choice)).status());
      narrator_.Quote(taker, quest.clear_line());
      return client_.WaitUntil([&] { return ProgressOf(quest).times_completed() > before; });
    });
  }

  absl::Status ReachLevel(const Quest& quest) {
    if (view().inventory().level() >= quest.min_level()) return absl::OkStatus();
    narrator_.Say(absl::StrCat("It needs level ", quest.min_level(), ". Time to train."));
    while (view().inventory().level() < quest.min_level()) {
      const int64_t before = view().inventory().exp();
      RETURN_IF_ERROR(Gain(quest, Yield::Exp(), absl::StrCat("reach level ", quest.min_level()),
                           [&] { return view().inventory().exp() > before; }));
    }
    return absl::OkStatus();
  }

  absl::Status Meet(const Quest& quest, int index) {
    const Goal& goal = quest.goals(index);
    while (IsUnderWay(ProgressOf(quest)) && CountOf(quest, index) < goal.count()) {
      const int64_t before = CountOf(quest, index);
      RETURN_IF_ERROR(Advance(quest, goal, [&] {
        return CountOf(quest, index) != before || !IsUnderWay(ProgressOf(quest));
      }));
    }
    return hero_.Pursue(
        "put its prop down", [&] { return HeldProp(view()) == nullptr; },
        [&] { return hero_.PutDownProp(); });
  }

  absl::Status Advance(const Quest& quest, const Goal& goal, absl::FunctionRef<bool()> advanced) {
    const std::string errand = NameOf(content_, goal);
    switch (goal.kind()) {
      case content::v1::GOAL_KIND_KILL: {
        const content::Monster& prey = *content_.FindMonster(MonsterId(goal.monster_id()));
        return hero_.Pursue(errand, advanced, [&] { return hero_.Hunt(prey); });
      }
      case content::v1::GOAL_KIND_HOLD:
        RETURN_IF_ERROR(Obtain(quest, ItemId(goal.item_id()), goal.count(), errand));
        return hero_.Pursue(errand, advanced, [&] { return hero_.Linger(); });
      case content::v1::GOAL_KIND_ENTER: {
        ASSIGN_OR_RETURN(const auto place, hero_.walker().FindPlace(PlaceId(goal.place_id())));
        return hero_.Pursue(errand, advanced, [&] { return hero_.GoTo(place); });
      }
      case content::v1::GOAL_KIND_TALK:
        return hero_.Visit(NpcId(goal.npc_id()), "talk to", advanced, [&] {
          RETURN_IF_ERROR(client_.Call(input::Talk(NpcId(goal.npc_id()))).status());
          return client_.WaitUntil(advanced);
        });
      default: {
        const Means means = *itinerary_.MeansFor(goal.event());
        return hero_.Pursue(errand, advanced, [&] { return hero_.SetOff(means); });
      }
    }
  }

  // Until the bag holds `count`.
  absl::Status Obtain(const Quest& quest, ItemId item, int64_t count, absl::string_view errand) {
    while (view().CountOf(item) < count) {
      const int64_t before = view().CountOf(item);
      const Offer* offer = itinerary_.OfferFor(item);
      if (trader_.HasPutAway(item)) {
        RETURN_IF_ERROR(trader_.Retrieve(quest, item));
      } else if (offer != nullptr && !itinerary_.IsRenewable(Yield::Of(item), quest)) {
        RETURN_IF_ERROR(Obtain(quest, kMoney, offer->price, errand));
        RETURN_IF_ERROR(trader_.Buy(quest, item, count - before));
      } else if (item == kMoney && !itinerary_.IsRenewable(Yield::Of(item), quest)) {
        RETURN_IF_ERROR(SellSomething(quest, errand));
      } else {
        RETURN_IF_ERROR(Gain(quest, Yield::Of(item), errand, [&] {
          return view().CountOf(item) > before || trader_.HasPutAway(item);
        }));
      }
    }
    return absl::OkStatus();
  }

  absl::Status SellSomething(const Quest& quest, absl::string_view errand) {
    if (const std::optional<ItemId> spare = trader_.FindSpare()) return trader_.Sell(quest, *spare);
    const std::optional<ItemId> ware = itinerary_.WareFor(quest);
    if (!ware) return UsedUp(quest, errand);
    const int64_t count = std::max(view().CountOf(*ware), Needed(hero_.wants(), *ware)) + 1;
    // So that it is picked up, and neither worn nor drunk.
    ++hero_.needs()[*ware];
    const int64_t wanted = std::exchange(hero_.wants()[*ware], count);
    RETURN_IF_ERROR(Obtain(quest, *ware, count, errand));
    hero_.wants()[*ware] = wanted;
    RETURN_IF_ERROR(trader_.Sell(quest, *ware));
    --hero_.needs()[*ware];
    return absl::OkStatus();
  }

  // Comes by some of `yield`: from monsters, a prop or a skill, or by repeating an earlier quest.
  absl::Status Gain(const Quest& quest, const Yield& yield, absl::string_view errand,
                    absl::FunctionRef<bool()> gained) {
    const content::Monster* prey = ChoosePrey(content_, view(), [&](const auto& monster) {
      return itinerary_.CanHunt(monster) ? yield.PerKill(monster) : 0;
    });
    if (prey != nullptr) return HuntUntil(quest, *prey, yield, errand, gained);
    if (const std::optional<Means> means = itinerary_.MeansFor(yield)) {
      return hero_.Pursue(errand, gained, [&] { return hero_.SetOff(*means); });
    }
    const Quest* chore = itinerary_.ChoreFor(yield, quest);
    if (chore == nullptr) return UsedUp(quest, errand);
    std::optional<ItemId> choice = itinerary_.ChoiceOf(*chore);
    for (const auto& offered : chore->reward().choices()) {
      if (ItemId(offered.item_id()) == yield.item()) choice = yield.item();
    }
    const std::pair before = {hero_.needs(), hero_.wants()};
    RETURN_IF_ERROR(Complete(*chore, choice));
    std::tie(hero_.needs(), hero_.wants()) = before;
    return hero_.Pursue(errand, gained, [&] { return hero_.Linger(); });
  }

  absl::Status HuntUntil(const Quest& quest, const content::Monster& prey, const Yield& yield,
                         absl::string_view errand, absl::FunctionRef<bool()> gained) {
    const MonsterId id(prey.id());
    const double most_kills = kWorstLuck / yield.ChancePerKill(prey);
    for (int64_t kills = 0; !gained(); ++kills) {
      if (static_cast<double>(kills) > most_kills) {
        return absl::DeadlineExceededError(absl::StrCat("the bot is stuck: ", kills, " kills of ",
                                                        NameOf(content_, id), " did nothing to ",
                                                        errand));
      }
      if (yield.item()) RETURN_IF_ERROR(trader_.MakeRoom(quest, *yield.item()));
      const int64_t before = hero_.KillsOf(id);
      RETURN_IF_ERROR(hero_.Pursue(
          absl::StrCat(errand, " by hunting ", NameOf(content_, id)),
          [&] { return gained() || hero_.KillsOf(id) > before; },
          [&] { return hero_.Hunt(prey); }));
    }
    return absl::OkStatus();
  }

  client::Client& client_;
  const content::Content& content_;
  const Itinerary itinerary_;
  Narrator narrator_;
  Adventurer hero_;
  Trader trader_;
};

}  // namespace

absl::StatusOr<QuestReport> PlayQuests(client::Client& client, const content::Content& content,
                                       std::ostream& out, absl::Duration patience) {
  const client::Replica& view = client.view();
  if (!view.room().mode().empty()) {
    return Refuse(REASON_NOT_ALLOWED_NOW, "the player is in a match, where there are no quests");
  }
  if (content.FindMap(PlaceId(view.room().map_id())) == nullptr) {
    return Refuse(REASON_UNKNOWN_PLACE, "the server runs other content than the bot has read");
  }
  return QuestBot(client, content, out, patience).Play();
}

}  // namespace madang::bot
