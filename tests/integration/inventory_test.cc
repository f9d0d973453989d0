#include <gmock/gmock.h>

#include <limits>

#include "libs/content/loader/load.h"
#include "tests/integration/deployment.h"
#include "tests/inventory/client.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

using ::testing::ElementsAre;

// The starting kit is two of it, in one slot.
constexpr int32_t kTea = 201;
constexpr int64_t kMax = std::numeric_limits<int64_t>::max();

// A weapon of the sample game that a new player can wear.
int32_t FirstWeapon() {
  static const content::ContentPtr game = content::Load({}).content;
  for (const content::Item& item : game->data().items()) {
    if (item.slot() == "weapon" && item.requirement_level() <= 1) return item.id();
  }
  throw std::runtime_error("the sample game has no weapon for level 1");
}

class Inventory : public ::testing::Test {
 protected:
  static InventoryClient With(const std::string& token) {
    return {TheDeployment().inventory, token};
  }

  const InventoryClient game_ = With(TheDeployment().service_token);
  const std::string ada_ = NewPlayerId();
  const int32_t weapon_ = FirstWeapon();
};

TEST_F(Inventory, APlayerNeverSeenHasTheStartingKitAtLevelOne) {
  EXPECT_EQ(Must(game_.Get(ada_)).ShortDebugString(), "level: 1 items { item_id: 201 count: 2 }");
}

TEST_F(Inventory, APurchaseIsPaidOnceHoweverOftenItIsSent) {
  ASSERT_OK(game_.Transact(ada_, {.id = "wage", .give = {{kGold, 10}}, .exp = 5}));
  Deal purchase{.take = {{kGold, 4}}, .give = {{weapon_, 2}}};
  for (int repeat = 0; repeat < 3; ++repeat) ASSERT_OK(game_.Transact(ada_, purchase));
  purchase.exp = 1;
  EXPECT_THAT(game_.Transact(ada_, purchase), IsRefused(REASON_REQUEST_ID_REUSED));

  const auto inventory = Must(game_.Get(ada_));
  EXPECT_EQ(inventory.money(), 6);
  EXPECT_EQ(inventory.exp(), 5);
  EXPECT_EQ(CountsOf(inventory.items()), (Counts{{weapon_, 2}, {kTea, 2}}));
}

TEST_F(Inventory, ARefusalStaysWithItsIdAndANewIdTriesAgain) {
  ASSERT_OK(game_.Transact(ada_, {.id = "fill", .give = {{weapon_, 19}}}));
  Deal purchase{.id = "first", .give = {{weapon_, 1}}, .must_fit = true};
  EXPECT_THAT(game_.Transact(ada_, purchase), IsRefused(REASON_BAG_FULL));
  EXPECT_THAT(Must(game_.Equip(ada_, weapon_)).worn(), ElementsAre(weapon_));
  EXPECT_THAT(game_.Transact(ada_, purchase), IsRefused(REASON_BAG_FULL));
  purchase.id = "second";
  EXPECT_OK(game_.Transact(ada_, purchase));
}

TEST_F(Inventory, BadInputNamesItsReasonAndChangesNothing) {
  const auto before = Must(game_.Transact(ada_, {.give = {{kGold, 100}}})).inventory();
  const std::string nul("a\0b", 3);
  const std::pair<Deal, Reason> cases[] = {
      {{.id = "1", .take = {{kGold, 1}}, .give = {{987'654, 1}}}, REASON_UNKNOWN_ITEM},
      {{.id = "2", .give = {{weapon_, 0}}}, REASON_INVALID_ARGUMENT},
      {{.id = "3", .take = {{kGold, -5}}}, REASON_INVALID_ARGUMENT},
      {{.id = "4", .exp = -1}, REASON_INVALID_ARGUMENT},
      {{.id = "5", .give = {{weapon_, 1}, {kGold, kMax}}}, REASON_COUNT_OVERFLOW},
      {{.id = "6", .take = {{kGold, kMax}, {kGold, kMax}, {kGold, 3}}}, REASON_NOT_ENOUGH_MONEY},
      {{.id = "7", .take = {{kGold, 1}, {weapon_, 1}}}, REASON_NOT_ENOUGH_ITEMS},
      {{.id = "8", .reason = nul, .exp = 1}, REASON_INVALID_ARGUMENT},
      {{.id = nul, .exp = 1}, REASON_INVALID_ARGUMENT},
      {{.id = "", .exp = 1}, REASON_INVALID_ARGUMENT},
      {{.id = "claim:1:1", .exp = 1}, REASON_REQUEST_ID_RESERVED},
  };
  for (const auto& [deal, reason] : cases) {
    EXPECT_THAT(game_.Transact(ada_, deal), IsRefused(reason)) << deal.id;
  }
  EXPECT_THAT(game_.Equip(ada_, weapon_, "claim:1:1"), IsRefused(REASON_REQUEST_ID_RESERVED));
  for (const std::string& player : {std::string(), nul}) {
    EXPECT_THAT(game_.Transact(player, {}), IsRefused(REASON_INVALID_ARGUMENT));
    EXPECT_THAT(game_.Get(player), IsRefused(REASON_INVALID_ARGUMENT));
    EXPECT_THAT(game_.StartWatch({player})->Next(), IsRefused(REASON_INVALID_ARGUMENT));
  }
  EXPECT_THAT(game_.Batch({257, Ask(ada_, {.id = "9", .exp = 1})}),
              IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(game_.GetMany({257, ada_}), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_EQ(Must(game_.Get(ada_)).DebugString(), before.DebugString());
}

TEST_F(Inventory, AnyPrintableTextIsAnId) {
  const std::string player = ada_ + R"( 마당 '"\{,} NULL $1 %s)";
  const Deal gift{.id = R"("};--\)", .reason = "NULL", .give = {{kGold, 3}}};
  ASSERT_OK(game_.Transact(player, gift));
  EXPECT_TRUE(Must(game_.Transact(player, gift)).replayed());
  EXPECT_EQ(Must(game_.Get(player)).money(), 3);
}

TEST_F(Inventory, EveryMethodNeedsAGoodToken) {
  for (const auto& [token, reason] :
       {std::pair("", REASON_TOKEN_MISSING), std::pair("a.b.c", REASON_TOKEN_INVALID)}) {
    const InventoryClient stranger = With(token);
    EXPECT_THAT(stranger.Transact(ada_, {}), IsRefused(reason));
    EXPECT_THAT(stranger.Batch({}), IsRefused(reason));
    EXPECT_THAT(stranger.Get(ada_), IsRefused(reason));
    EXPECT_THAT(stranger.GetMany({}), IsRefused(reason));
    EXPECT_THAT(stranger.Equip(ada_, weapon_), IsRefused(reason));
    EXPECT_THAT(stranger.Unequip(ada_, weapon_), IsRefused(reason));
    EXPECT_THAT(stranger.StartWatch({ada_})->Next(), IsRefused(reason));
  }
}

TEST_F(Inventory, APlayerTokenOnlyReadsAndOnlyItsOwn) {
  const InventoryClient ada = With(TheDeployment().PlayerToken(ada_));
  const std::string bob = NewPlayerId();
  EXPECT_THAT(ada.Transact(ada_, {.exp = 1}), IsRefused(REASON_SERVICE_TOKEN_REQUIRED));
  EXPECT_THAT(ada.Batch({Ask(ada_, {.exp = 1})}), IsRefused(REASON_SERVICE_TOKEN_REQUIRED));
  EXPECT_THAT(ada.Equip(ada_, weapon_), IsRefused(REASON_SERVICE_TOKEN_REQUIRED));
  EXPECT_THAT(ada.Unequip(ada_, weapon_), IsRefused(REASON_SERVICE_TOKEN_REQUIRED));
  EXPECT_THAT(ada.Get(bob), IsRefused(REASON_NOT_YOUR_PLAYER));
  EXPECT_THAT(ada.GetMany({ada_, bob}), IsRefused(REASON_NOT_YOUR_PLAYER));
  EXPECT_THAT(ada.StartWatch({ada_, bob})->Next(), IsRefused(REASON_NOT_YOUR_PLAYER));
  EXPECT_EQ(Must(ada.Get(ada_)).exp(), 0);

  const auto watch = ada.StartWatch({ada_});
  EXPECT_EQ(Must(watch->Next()).inventory().money(), 0);
  ASSERT_OK(game_.Transact(ada_, {.give = {{kGold, 8}}}));
  EXPECT_EQ(Must(watch->Next()).inventory().money(), 8);
}

}  // namespace
}  // namespace madang::test
