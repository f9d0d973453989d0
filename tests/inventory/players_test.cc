// A player from the starting kit to erasure, and the records between.

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include <thread>

#include "tests/inventory/market.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using ::testing::ElementsAre;

using NewPlayer = Market;
using Ledger = Market;
using Erasing = Market;
using Pruning = Market;

const Counts kKit = {{kHerb, 2}, {kGold, 100}};

std::vector<std::string> Lines(const inventory::v1::ListLedgerResponse& page) {
  std::vector<std::string> lines;
  for (const inventory::v1::LedgerEntry& entry : page.entries()) {
    lines.push_back(absl::StrFormat("%d %s %d %+d: %s, by %s (%s)", entry.version(),
                                    Account_Name(entry.account()), entry.item_id(), entry.delta(),
                                    entry.reason(), entry.actor(), entry.request_id()));
  }
  return lines;
}

TEST_F(NewPlayer, IsShownTheKitAndNeitherAReadNorARefusalStoresIt) {
  EXPECT_EQ(Bag("ada"), kKit);
  EXPECT_EQ(Must(game_.GetMany({"ada"})).inventories(0).money(), 100);
  EXPECT_EQ(Must(game_.StartWatch({"ada"})->Next()).inventory().money(), 100);
  EXPECT_THAT(game_.Transact("ada", {.take = {{kGold, 101}}}), IsRefused(REASON_NOT_ENOUGH_MONEY));
  EXPECT_FALSE(Must(game_.Look("ada")).exists());
  EXPECT_EQ(Must(game_.Ledger("ada")).entries_size(), 0);
}

TEST_F(NewPlayer, GetsTheKitOnceWhicheverCallsRaceToBeFirst) {
  const InventoryClient quest(StartReplica(), QuestToken());
  for (int number = 0; number < 20; ++number) {
    const std::string player = absl::StrCat(number);
    {
      const std::jthread login([&] { EXPECT_OK(game_.Create(player)); });
      const std::jthread other_login([&] { EXPECT_OK(quest.Create(player)); });
      const std::jthread gift([&] { EXPECT_OK(quest.Transact(player, {.give = {{kGold, 1}}})); });
      const std::jthread sale([&] { EXPECT_OK(game_.Sell(player, {.item = kHerb, .count = 2})); });
    }
    EXPECT_EQ(Bag(player), (Counts{{kGold, 105}}));
  }
}

TEST_F(NewPlayer, GetsNoSecondKitAfterSpendingAllNorALateOneWhenTheContentAddsIt) {
  ASSERT_OK(game_.Transact("ada", {.take = {{kGold, 100}, {kHerb, 2}}}));
  ASSERT_OK(InventoryClient(StartReplicaOn(SmallGame()), GameToken()).Create("veteran"));
  for (const char* player : {"ada", "veteran"}) {
    ASSERT_OK(game_.Create(player));
    EXPECT_TRUE(Must(game_.Look(player)).exists());
    EXPECT_EQ(Bag(player), Counts());
  }
}

TEST_F(NewPlayer, FindsInTheMailboxThePartOfAKitThatDoesNotFit) {
  const InventoryClient generous(StartReplicaOn(MarketGame({{"\"count\": 2}", "\"count\": 23}"}})),
                                 GameToken());
  const auto first = Must(generous.Transact("ada", {.exp = 1}));
  EXPECT_EQ(CountsOf(first.inventory().mail()), (Counts{{kHerb, 3}}));
  EXPECT_EQ(first.mailed_size(), 0);
}

TEST_F(NewPlayer, IsNotMadeByAGiftThatDemandsAnExistingOne) {
  Deal gift{.id = "1", .give = {{kGold, 5}}, .must_exist = true};
  for (const char* id : {"1", "2"}) {
    gift.id = id;
    EXPECT_THAT(game_.Transact("ada", gift), IsRefused(REASON_UNKNOWN_PLAYER));
  }
  ASSERT_OK(game_.Create("ada"));
  EXPECT_THAT(game_.Transact("ada", gift), IsRefused(REASON_UNKNOWN_PLAYER));
  gift.id = "3";
  EXPECT_EQ(Must(game_.Transact("ada", gift)).inventory().money(), 105);
}

TEST_F(Ledger, SaysWhyAndWhoNewestFirstInPagesThatLaterChangesDoNotShift) {
  const absl::Time start = absl::Now();
  const InventoryClient mina(address_, Must(options_.member.tokens->ForService({.name = "mina"})));
  ASSERT_OK(game_.Buy("ada", {.id = "b", .item = kHat}));
  ASSERT_OK(mina.Transact("ada", {.id = "t", .reason = "ticket 7", .exp = 5}));
  ASSERT_OK(game_.Create("bob"));

  const auto first = Must(game_.Ledger("ada", 2));
  EXPECT_THAT(Lines(first), ElementsAre("3 ACCOUNT_EXP 0 +5: ticket 7, by mina (t)",
                                        "2 ACCOUNT_BAG 10 +1: bought from NPC 1, by game (b)"));
  EXPECT_GE(first.entries(0).time().seconds(), absl::ToUnixSeconds(start));
  ASSERT_OK(game_.Discard("ada", kHat, 1, "d"));
  const auto last = Must(game_.Ledger("ada", 3, first.next_page_token()));
  EXPECT_THAT(Lines(last), ElementsAre("2 ACCOUNT_BAG 1000 -12: bought from NPC 1, by game (b)",
                                       "1 ACCOUNT_BAG 1000 +100: starting kit, by game ()",
                                       "1 ACCOUNT_BAG 20 +2: starting kit, by game ()"));
  EXPECT_EQ(last.next_page_token(), "");

  const InventoryClient ada(address_, options_.member.tokens->ForPlayer(PlayerId("ada")));
  EXPECT_THAT(Lines(Must(ada.Ledger("ada", 1))),
              ElementsAre("4 ACCOUNT_BAG 10 -1: discard, by  (d)"));
  EXPECT_THAT(ada.Ledger("bob"), IsRefused(REASON_NOT_YOUR_PLAYER));
  EXPECT_THAT(game_.Ledger("ada", -1), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.Ledger("ada", 1001), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(game_.Ledger("ada", 1, "2.x"), IsRefused(REASON_INVALID_ARGUMENT));
}

TEST_F(Erasing, LeavesOnlyTheIdAndWhoErasedItAndTellsTheWatchers) {
  ASSERT_OK(game_.Buy("ada", {.item = kHat}));
  ASSERT_OK(game_.Create("bob"));
  const auto watch = game_.StartWatch({"ada"});
  ASSERT_EQ(Must(watch->Next()).inventory().money(), 88);

  const InventoryClient mina(address_, Must(options_.member.tokens->ForService({.name = "mina"})));
  const auto erasure = Must(mina.Erase("ada")).erasure();
  EXPECT_EQ(erasure.actor(), "mina");
  EXPECT_EQ(Must(game_.Erase("ada")).erasure().DebugString(), erasure.DebugString());
  EXPECT_EQ(Must(game_.Look("ada")).erasure().DebugString(), erasure.DebugString());
  EXPECT_FALSE(Must(game_.Look("ada")).exists());
  EXPECT_EQ(Must(watch->Next()).inventory().ShortDebugString(), "level: 1 version: 3");
  EXPECT_EQ(Sql("SELECT player_id FROM inventory.balances UNION SELECT player_id FROM "
                "inventory.ledger UNION SELECT player_id FROM inventory.outcomes"),
            "bob");
}

TEST_F(Erasing, EndsEveryPaymentInFlightAndNothingBringsThePlayerBack) {
  const Deal prize{.id = "prize", .give = {{kGold, 5}}, .keep_outcome = true};
  ASSERT_OK(game_.Transact("ada", prize));
  ASSERT_OK(game_.Erase("ada"));
  ASSERT_OK(game_.Erase("never seen"));
  const auto late = Must(InventoryClient(address_, QuestToken())
                             .Batch({Ask("ada", prize), Ask("ada", {.id = "claim:1:1", .exp = 1}),
                                     Ask("never seen", prize)}));
  ASSERT_EQ(late.results_size(), 3);
  for (const auto& result : late.results()) EXPECT_EQ(result.refused().reason(), "UNKNOWN_PLAYER");
  EXPECT_THAT(game_.Create("ada"), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_EQ(Bag("ada"), Counts());
}

TEST_F(Pruning, ForgetsOnlyOutcomesOlderThanThirtyDaysThatNobodyAskedToKeep) {
  const Deal old{.id = "old", .exp = 1};
  ASSERT_OK(game_.Transact("ada", old));
  ASSERT_OK(game_.Transact("ada", {.id = "recent", .exp = 1}));
  ASSERT_OK(game_.Transact("ada", {.id = "debt", .exp = 1, .keep_outcome = true}));
  ASSERT_OK(InventoryClient(address_, QuestToken()).Transact("bob", {.id = "claim:1:1"}));
  for (const char* table : {"outcomes", "ledger"}) {
    Sql(absl::StrCat("UPDATE inventory.", table, " SET created_at = now() - CASE request_id",
                     " WHEN 'recent' THEN interval '29 days' ELSE interval '31 days' END"));
  }
  // More than one statement deletes.
  Sql("INSERT INTO inventory.outcomes (player_id, request_id, fingerprint, version, kept, "
      "created_at) SELECT 'cy', n, '', 0, false, '2000-01-01' FROM generate_series(1, 5000) AS n");

  StartReplica();
  EXPECT_TRUE(
      Eventually([&] { return Sql("SELECT count(*) <= 3 FROM inventory.outcomes") == "t"; }));
  EXPECT_EQ(Sql("SELECT request_id FROM inventory.outcomes ORDER BY 1"), "claim:1:1\ndebt\nrecent");
  EXPECT_EQ(Must(game_.Transact("ada", old)).inventory().exp(), 4);
  // No quest service made Bob's claim, which the audit would say.
  ASSERT_OK(game_.Erase("bob"));
}

}  // namespace
}  // namespace madang::test
