#include "tests/storm/requests.h"

#include <utility>

#include "libs/base/refusal.h"
#include "tests/storm/game.h"

namespace madang::storm {
namespace {

using test::kGold;

constexpr size_t kPlayersAtOnce = 6;
constexpr size_t kRequestsPerNewcomer = 150;
constexpr size_t kOneErasedIn = 5;

// A request being made up.
struct Draft {
  int32_t OneOf(const std::vector<int32_t>& values) { return values[random() % values.size()]; }
  int32_t AnyItem() { return OneOf({kSword, kAxe, kHerb}); }
  int32_t AnyQuest() { return OneOf({kOnce, kHunt, kHunt, kHerbs, kHerbs}); }
  int32_t Few() { return OneOf({1, 1, 2, 3}); }
  size_t AnyPlayer() { return model.size() / kRequestsPerNewcomer + random() % kPlayersAtOnce; }
  int64_t& Effect(const std::string& what) { return request.effect[request.player][what]; }

  // `call` gets a site, the player and the id, and returns the method's response.
  void Send(auto call) {
    request.send = [call, player = request.player,
                    id = request.id](const Site& site) -> absl::StatusOr<Told> {
      ASSIGN_OR_RETURN(auto response, call(site, player, id));
      Told told;
      if constexpr (std::is_same_v<decltype(response), Inventory>) {
        told.inventory = std::exchange(response, {});
      } else if constexpr (requires { response.inventory(); }) {
        told.inventory = response.inventory();
        response.clear_inventory();
      }
      if constexpr (requires { response.replayed(); }) {
        told.replayed = response.replayed();
        response.clear_replayed();
      }
      // These list quests as they are now.
      if constexpr (requires { response.changes(); }) response.clear_changes();
      told.receipt = response.ShortDebugString();
      return told;
    };
  }

  const Model& model;
  std::mt19937& random;
  Request request;
};

using Text = const std::string&;

std::string PlayerNumbered(size_t number) { return absl::StrCat("p", number); }

void Transact(Draft& draft) {
  test::Deal deal{.id = draft.request.id,
                  .give = {{draft.OneOf({kGold, kHerb, kHerb, kSword}), draft.Few() * 2}},
                  .exp = draft.Few(),
                  .must_fit = draft.Few() == 3,
                  .must_exist = draft.Few() == 3};
  if (draft.Few() > 1) deal.take = {{draft.OneOf({kGold, kHerb}), draft.Few()}};
  for (const auto& [item, count] : deal.give) draft.Effect(Item(item)) += count;
  for (const auto& [item, count] : deal.take) draft.Effect(Item(item)) -= count;
  draft.Effect("exp") = deal.exp;
  draft.Send(
      [=](const Site& site, Text player, Text) { return site.inventory.Transact(player, deal); });
}

// Gifts of gold, which only an erased player refuses. The players come in any order.
void BatchTransact(Draft& draft) {
  std::vector<inventory::v1::TransactRequest> gifts;
  for (int gift = 0; gift < 3; ++gift) {
    const std::string player = PlayerNumbered(draft.AnyPlayer());
    gifts.push_back(
        test::Ask(player, {.id = absl::StrCat(draft.request.id, "/", gift), .give = {{kGold, 5}}}));
    draft.request.effect[player][Item(kGold)] += 5;
  }
  gifts.push_back(gifts.front());
  draft.request.send = [gifts](const Site& site) -> absl::StatusOr<Told> {
    ASSIGN_OR_RETURN(const auto response, site.inventory.Batch(gifts));
    for (const auto& result : response.results()) {
      if (result.has_failed()) return Refuse(ReasonNamed(result.failed().reason()), "in a batch");
    }
    return Told();
  };
}

void Buy(Draft& draft) {
  const test::Trade trade{.id = draft.request.id, .item = draft.AnyItem(), .count = draft.Few()};
  draft.Effect(Item(trade.item)) = trade.count;
  draft.Effect(Item(kGold)) = -trade.count * kPrices.at(trade.item);
  draft.Send(
      [=](const Site& site, Text player, Text) { return site.inventory.Buy(player, trade); });
}

void Sell(Draft& draft) {
  const test::Trade trade{.id = draft.request.id, .item = draft.AnyItem(), .count = draft.Few()};
  draft.Effect(Item(trade.item)) = -trade.count;
  draft.Effect(Item(kGold)) = trade.count * kPrices.at(trade.item) / 2;
  draft.Send(
      [=](const Site& site, Text player, Text) { return site.inventory.Sell(player, trade); });
}

void Discard(Draft& draft) {
  const int32_t item = draft.AnyItem();
  const int32_t count = draft.Few();
  draft.Effect(Item(item)) = -count;
  draft.Send([=](const Site& site, Text player, Text id) {
    return site.inventory.Discard(player, item, count, id);
  });
}

void ClaimMail(Draft& draft) {
  draft.Send([](const Site& site, Text player, Text id) {
    return site.inventory.ClaimMail(player, {}, id);
  });
}

void Equip(Draft& draft) {
  draft.Send([item = draft.OneOf({kSword, kAxe})](const Site& site, Text player, Text id) {
    return site.inventory.Equip(player, item, id);
  });
}

void Unequip(Draft& draft) {
  draft.Send([item = draft.OneOf({kSword, kAxe})](const Site& site, Text player, Text id) {
    return site.inventory.Unequip(player, item, id);
  });
}

void CreatePlayer(Draft& draft) {
  draft.Send([](const Site& site, Text player, Text) { return site.inventory.Create(player); });
}

void ErasePlayer(Draft& draft) {
  draft.Send(
      [](const Site& site, Text player, Text) -> absl::StatusOr<quest::v1::ErasePlayerResponse> {
        RETURN_IF_ERROR(site.inventory.Erase(player).status());
        return site.quests.Erase(player);
      });
}

void AcceptQuest(Draft& draft) {
  const int32_t quest = draft.Few() == 3 ? kTally : draft.AnyQuest();
  draft.Effect(OfQuest(quest, "open")) = 1;
  draft.Send([=](const Site& site, Text player, Text id) {
    return site.quests.Accept(player, quest, {.id = id});
  });
}

void ReportEvents(Draft& draft) {
  std::vector<quest::v1::Event> events;
  for (const std::string& player : {draft.request.player, PlayerNumbered(draft.AnyPlayer())}) {
    events.push_back(test::Kill(player, kWolf));
    // Only after the accept was told is it certain that a rat counts.
    if (draft.model.SumOf(player, OfQuest(kTally, "open")) == 0) continue;
    events.push_back(test::Kill(player, kRat, draft.Few()));
    draft.request.effect[player][OfQuest(kTally, "kills")] += events.back().kill().count();
  }
  draft.Send([=](const Site& site, Text, Text) { return site.quests.Report(events); });
}

// Overwriting is not a sum, so the model counts only this quest's completions and pay.
void SetQuestState(Draft& draft) {
  draft.Send([](const Site& site, Text player, Text id) {
    return site.quests.Set(player, absl::StrCat("request_id: '", id, "' quests { quest_id: ",
                                                kFavour, " state: QUEST_STATE_READY }"));
  });
}

void TurnInQuest(Draft& draft) {
  const int32_t quest = draft.Few() == 3 ? kFavour : draft.AnyQuest();
  if (quest != kFavour) draft.Effect(OfQuest(quest, "open")) = -1;
  draft.Effect(OfQuest(quest, "completed")) = 1;
  draft.Effect("exp") = kPayments.at(quest).exp;
  for (const auto& [item, count] : kPayments.at(quest).items) draft.Effect(Item(item)) = count;
  draft.Send([=](const Site& site, Text player, Text id) {
    return site.quests.TurnIn(player, quest, {.id = id});
  });
}

void AbandonQuest(Draft& draft) {
  const int32_t quest = draft.AnyQuest();
  draft.Effect(OfQuest(quest, "open")) = -1;
  draft.Send([=](const Site& site, Text player, Text id) {
    return site.quests.Abandon(player, quest, id);
  });
}

constexpr struct {
  const char* name;
  void (*make)(Draft&);
  unsigned weight;
} kMethods[] = {
    {"Transact", Transact, 12},
    {"BatchTransact", BatchTransact, 4},
    {"Buy", Buy, 5},
    {"Sell", Sell, 6},
    {"Discard", Discard, 5},
    {"ClaimMail", ClaimMail, 3},
    {"Equip", Equip, 5},
    {"Unequip", Unequip, 5},
    {"CreatePlayer", CreatePlayer, 1},
    {"ErasePlayer", ErasePlayer, 2},
    {"AcceptQuest", AcceptQuest, 20},
    {"ReportEvents", ReportEvents, 13},
    {"SetQuestState", SetQuestState, 4},
    {"TurnInQuest", TurnInQuest, 25},
    {"AbandonQuest", AbandonQuest, 3},
};

}  // namespace

std::vector<std::string> PlayersUpTo(size_t requests) {
  std::vector<std::string> players;
  while (players.size() < requests / kRequestsPerNewcomer + kPlayersAtOnce) {
    players.push_back(PlayerNumbered(players.size()));
  }
  return players;
}

Request NewRequest(const Model& model, std::string id, std::mt19937& random) {
  std::vector<unsigned> weights;
  for (const auto& method : kMethods) weights.push_back(method.weight);
  std::discrete_distribution<size_t> pick(weights.begin(), weights.end());
  Draft draft{model, random};
  const size_t player = draft.AnyPlayer();
  size_t method = pick(random);
  while (kMethods[method].make == ErasePlayer && player % kOneErasedIn != 0) method = pick(random);
  draft.request = {
      .method = kMethods[method].name, .id = std::move(id), .player = PlayerNumbered(player)};
  kMethods[method].make(draft);
  return draft.request;
}

std::vector<std::string> Methods() {
  std::vector<std::string> names;
  for (const auto& method : kMethods) names.emplace_back(method.name);
  return names;
}

}  // namespace madang::storm
