#include <gmock/gmock.h>

#include <atomic>
#include <random>
#include <thread>

#include "tests/inventory/replicas.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using ::testing::AnyOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class InventoryService : public InventoryReplicas {
 protected:
  // Each result as "applied", "refused REASON" or "failed REASON".
  static std::vector<std::string> Ends(const inventory::v1::BatchTransactResponse& response) {
    std::vector<std::string> ends;
    for (const inventory::v1::TransactResult& result : response.results()) {
      ends.push_back(result.has_applied()   ? "applied"
                     : result.has_refused() ? "refused " + result.refused().reason()
                                            : "failed " + result.failed().reason());
    }
    return ends;
  }

  const std::string address_ = StartReplica();
  const InventoryClient game_{address_, GameToken()};
  const InventoryClient quest_{address_, QuestToken()};
};

TEST_F(InventoryService, TheLedgerSaysWhoChangedWhatAndWhy) {
  ASSERT_OK(game_.Transact("ada", {.id = "a", .reason = "it's a \"gift\"", .give = {{kHat, 5}}}));
  ASSERT_OK(game_.Equip("ada", kHat));
  ASSERT_OK(quest_.Transact("ada", {.id = "b", .take = {{kHat, 3}}, .exp = 7}));
  EXPECT_EQ(Sql("SELECT version, account, item_id, delta, request_id, reason, actor "
                "FROM inventory.ledger ORDER BY version, line"),
            "1|bag|10|4|a|it's a \"gift\"|game\n"
            "1|mail|10|1|a|it's a \"gift\"|game\n"
            "2|bag|10|-1||equip|game\n"
            "2|worn|10|1||equip|game\n"
            "3|bag|10|-3|b|test|madang/quest\n"
            "3|exp|0|7|b|test|madang/quest");
  EXPECT_EQ(Sql("SELECT account, item_id, count FROM inventory.balances ORDER BY 1"),
            "exp|0|7\nmail|10|1\nworn|10|1");
}

TEST_F(InventoryService, ARepeatTellsWhatWasMailedThenAndTheInventoryNow) {
  const Deal gift{.id = "gift", .give = {{kStick, 6}}};
  EXPECT_FALSE(Must(game_.Transact("ada", gift)).replayed());
  ASSERT_OK(game_.Transact("ada", {.take = {{kStick, 3}}}));
  const auto repeat = Must(InventoryClient(StartReplica(), GameToken()).Transact("ada", gift));
  EXPECT_TRUE(repeat.replayed());
  EXPECT_EQ(CountsOf(repeat.mailed()), (Counts{{kStick, 2}}));
  EXPECT_EQ(CountsOf(repeat.inventory().items()), (Counts{{kStick, 1}}));
  EXPECT_EQ(repeat.inventory().version(), 2);
}

TEST_F(InventoryService, ALateRepeatOfEquipDoesNotUndoWhatFollowed) {
  ASSERT_OK(game_.Transact("ada", {.give = {{kHat, 1}}}));
  EXPECT_THAT(Must(game_.Equip("ada", kHat, "on")).worn(), ElementsAre(kHat));
  ASSERT_OK(game_.Unequip("ada", kHat, "off"));
  EXPECT_EQ(Must(game_.Equip("ada", kHat, "on")).worn_size(), 0);
  EXPECT_OK(game_.Unequip("ada", kHat, "off"));
  EXPECT_THAT(game_.Unequip("ada", kHat), IsRefused(REASON_NOT_WORN));
  EXPECT_THAT(game_.Unequip("ada", kHat, "on"), IsRefused(REASON_REQUEST_ID_REUSED));
}

TEST_F(InventoryService, ABatchRunsInOrderAndTellsStoredRefusalsFromOtherFailures) {
  const auto response = Must(game_.Batch({
      Ask("ada", {.id = "early", .take = {{kGold, 1}}}),
      Ask("ada", {.id = "pay", .give = {{kGold, 5}}}),
      Ask("ada", {.id = "bad", .give = {{kGold, -1}}}),
      Ask("bob", {.id = "pay", .give = {{kGold, 7}}}),
      Ask("ada", {.id = "pay", .give = {{kGold, 5}}}),
      Ask("ada", {.id = "pay", .give = {{kGold, 6}}}),
      Ask("ada", {.id = "early", .take = {{kGold, 1}}}),
      Ask("ada", {.id = "claim:1"}),
      Ask("ada", {.id = "late", .take = {{kGold, 1}}}),
  }));
  EXPECT_THAT(Ends(response),
              ElementsAre("refused NOT_ENOUGH_MONEY", "applied", "failed INVALID_ARGUMENT",
                          "applied", "applied", "failed REQUEST_ID_REUSED",
                          "refused NOT_ENOUGH_MONEY", "failed REQUEST_ID_RESERVED", "applied"));
  EXPECT_EQ(response.results(1).applied().inventory().money(), 5);
  EXPECT_EQ(response.results(8).applied().inventory().money(), 4);
  EXPECT_EQ(Sql("SELECT request_id FROM inventory.outcomes WHERE player_id = 'ada' ORDER BY 1"),
            "early\nlate\npay");
  EXPECT_EQ(Must(game_.Batch({})).results_size(), 0);
}

TEST_F(InventoryService, AnEntryThatTheDatabaseRejectsFailsAlone) {
  Sql("ALTER TABLE inventory.ledger ADD CHECK (player_id <> 'bob')");
  const Deal pay{.give = {{kGold, 5}}};
  EXPECT_THAT(Ends(Must(game_.Batch({Ask("ada", pay), Ask("bob", pay), Ask("cy", pay)}))),
              ElementsAre("applied", "failed INTERNAL", "applied"));
  EXPECT_EQ(Sql("SELECT player_id, count FROM inventory.balances ORDER BY 1"), "ada|5\ncy|5");
}

TEST_F(InventoryService, EveryClaimEndsAndPaysWhatItPromisedAfterTheContentChanged) {
  const Deal herbs{.id = "herbs", .give = {{kHerb, 3}}};
  ASSERT_OK(game_.Transact("ada", herbs));
  options_.member.content = Must(content::ParseContent(R"({"weapons": [{"id": 0}]})"));
  const std::string reloaded = StartReplica();

  const InventoryClient game(reloaded, GameToken());
  EXPECT_TRUE(Must(game.Transact("ada", herbs)).replayed());
  EXPECT_THAT(game.Transact("ada", {.take = {{kHerb, 1}}}), IsRefused(REASON_UNKNOWN_ITEM));
  const auto claims =
      Must(InventoryClient(reloaded, QuestToken())
               .Batch({
                   Ask("ada",
                       {.id = "claim:1", .take = {{kHerb, 2}}, .give = {{kSword, 1}, {kGold, 9}}}),
                   Ask("ada", {.id = "claim:2", .take = {{kHerb, 2}}}),
                   Ask("ada", {.id = "claim:3", .give = {{kGold, 0}}}),
                   Ask("ada", {.id = "claim:4", .reason = std::string("a\0b", 3)}),
               }));
  EXPECT_THAT(Ends(claims), ElementsAre("applied", "refused NOT_ENOUGH_ITEMS",
                                        "refused INVALID_ARGUMENT", "refused INVALID_ARGUMENT"));
  const auto inventory = Must(game_.Get("ada"));
  EXPECT_EQ(inventory.money(), 9);
  EXPECT_EQ(CountsOf(inventory.items()), (Counts{{kHerb, 1}}));
  EXPECT_EQ(CountsOf(inventory.mail()), (Counts{{kSword, 1}}));
}

TEST_F(InventoryService, AReadOnlyTokenReadsAndChangesNothing) {
  const InventoryClient support(
      address_, Must(options_.member.tokens->ForService({.name = "support", .read_only = true})));
  EXPECT_OK(support.GetMany({"ada", "bob"}));
  EXPECT_THAT(support.Transact("ada", {}), IsRefused(REASON_READ_ONLY_TOKEN));
  EXPECT_THAT(support.Batch({Ask("ada", {})}), IsRefused(REASON_READ_ONLY_TOKEN));
  EXPECT_THAT(support.Equip("ada", kHat), IsRefused(REASON_READ_ONLY_TOKEN));
  EXPECT_THAT(support.Unequip("ada", kHat), IsRefused(REASON_READ_ONLY_TOKEN));
}

TEST_F(InventoryService, C6NotEnoughMoneyDoesNotLookLikeAServerFailure) {
  ASSERT_OK(game_.Transact("poor", {.id = "pay", .give = {{kGold, 5}}}));
  const TempDir folder;
  const std::filesystem::path log = folder.Write("log", "");
  const int original = dup(STDERR_FILENO);
  FILE* file = std::fopen(log.c_str(), "w");
  dup2(fileno(file), STDERR_FILENO);
  const auto spent = game_.Transact("poor", {.take = {{kGold, 10}}});
  const bool logged = Eventually([&] { return absl::StrContains(ReadFile(log), "poor"); });
  dup2(original, STDERR_FILENO);
  close(original);
  std::fclose(file);

  EXPECT_THAT(spent, IsRefused(REASON_NOT_ENOUGH_MONEY));
  EXPECT_EQ(spent.status().code(), absl::StatusCode::kFailedPrecondition);
  EXPECT_TRUE(logged);
  EXPECT_THAT(ReadFile(log), Not(HasSubstr("Z error ")));
}

TEST_F(InventoryService, TwoReplicasNeitherOverspendNorPayARepeatTwice) {
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  const std::vector<std::string> players = {"ada", "bob", "cy"};
  const std::string addresses[] = {address_, StartReplica()};
  // Every caller sends the same 40 purchases for each player, who can afford 25.
  const auto shop = [&](unsigned caller) {
    const InventoryClient client(addresses[caller % 2], GameToken());
    std::mt19937 random(seed + caller);
    std::vector<int> purchases(40);
    std::iota(purchases.begin(), purchases.end(), 0);
    std::ranges::shuffle(purchases, random);
    for (const int purchase : purchases) {
      std::vector<inventory::v1::TransactRequest> batch;
      for (const std::string& player : players) {
        batch.push_back(Ask(player, {.id = "wage", .give = {{kGold, 100}}}));
      }
      std::ranges::shuffle(batch, random);
      for (const std::string& player : players) {
        batch.push_back(Ask(
            player, {.id = absl::StrCat(purchase), .take = {{kGold, 4}}, .give = {{kSand, 1}}}));
      }
      EXPECT_THAT(Ends(Must(client.Batch(batch))),
                  Each(AnyOf("applied", "refused NOT_ENOUGH_MONEY")));
    }
  };
  {
    std::vector<std::jthread> callers;
    for (unsigned caller = 0; caller < 8; ++caller) callers.emplace_back(shop, caller);
  }
  const auto after = Must(game_.GetMany(players));
  ASSERT_EQ(after.inventories_size(), 3);
  for (const auto& inventory : after.inventories()) {
    EXPECT_EQ(inventory.money(), 0);
    EXPECT_EQ(CountsOf(inventory.items()), (Counts{{kSand, 25}}));
    EXPECT_EQ(inventory.version(), 26);
  }
}

TEST_F(InventoryService, AnOutageIsNeverAStoredRefusal) {
  const Deal pay{.give = {{kGold, 5}}};
  SharedPostgres().Stop();
  EXPECT_THAT(game_.Transact("ada", pay), IsRefused(REASON_UNAVAILABLE));
  EXPECT_THAT(game_.Get("ada"), IsRefused(REASON_UNAVAILABLE));
  const auto batch = game_.Batch({Ask("ada", pay)});
  ASSERT_OK(SharedPostgres().Start());
  EXPECT_THAT(Ends(Must(batch)), ElementsAre("failed UNAVAILABLE"));
  EXPECT_EQ(Must(game_.Transact("ada", pay)).inventory().money(), 5);
}

TEST_F(InventoryService, CallersThatRepeatThroughDatabaseCrashesArePaidOnce) {
  std::atomic<int> told = 0;
  const auto earn = [&](const std::stop_token& stop, int caller) {
    for (int n = 0; !stop.stop_requested(); ++n) {
      const Deal wage{.id = absl::StrCat(caller, "-", n), .give = {{kGold, 1}}};
      EXPECT_TRUE(Eventually([&] { return game_.Transact("ada", wage).ok(); }, absl::Minutes(2)));
      ++told;
    }
  };
  {
    std::vector<std::jthread> callers;
    for (int caller = 0; caller < 4; ++caller) callers.emplace_back(earn, caller);
    for (int crash = 0; crash < 2; ++crash) {
      const int before = told;
      EXPECT_TRUE(Eventually([&] { return told > before + 50; }));
      SharedPostgres().Kill();
      ASSERT_OK(SharedPostgres().Start());
    }
  }
  EXPECT_EQ(Must(game_.Get("ada")).money(), told);
  EXPECT_EQ(Sql("SELECT sum(delta) FROM inventory.ledger"), absl::StrCat(told.load()));
}

TEST_F(InventoryService, RefusesToStartOnASchemaThatItDoesNotKnow) {
  Sql("INSERT INTO madang.migrations VALUES ('9999_future', '')");
  EXPECT_THAT(inventory::Server::Start(options_).status().ToString(), HasSubstr("9999_future"));
}

}  // namespace
}  // namespace madang::test
