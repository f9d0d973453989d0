#include <gmock/gmock.h>

#include <limits>

#include "tests/inventory/market.h"

namespace madang::test {
namespace {

constexpr int64_t kMax = std::numeric_limits<int64_t>::max();

using Shop = Market;
using Mailbox = Market;

TEST_F(Shop, ListsItsPricesAndWhatItWouldPayForTheBag) {
  ASSERT_OK(game_.Transact("ada", {.give = {{kStick, 1}, {kHat, 2}, {kSword, 1}}}));
  EXPECT_EQ(Must(game_.Shop("ada", {.position = {{1, 3, 0}}})).shop().ShortDebugString(),
            "npc_id: 1 sells { item_id: 20 price: 4 } sells { item_id: 10 price: 12 } sells { } "
            "buys { item_id: 10 price: 4 } buys { item_id: 20 price: 2 }");
  EXPECT_THAT(game_.Shop("ada", {.position = {{1, 4, 0}}}), IsRefused(REASON_OUT_OF_REACH));
  EXPECT_THAT(game_.Shop("ada", {.npc = kHermit}), IsRefused(REASON_NOT_TRADED_HERE));
}

TEST_F(Shop, SellsAtTheListedPriceAndBuysAtAShareRoundedDownForEach) {
  EXPECT_EQ(Must(game_.Buy("ada", {.id = "a", .item = kHat, .count = 2, .price = 12})).paid(), 24);
  EXPECT_EQ(Must(game_.Buy("ada", {.id = "free", .item = kStick, .price = 0})).paid(), 0);
  EXPECT_EQ(Must(game_.Sell("ada", {.id = "b", .item = kHat, .count = 2, .price = 4})).earned(), 8);
  EXPECT_EQ(Bag("ada"), (Counts{{kStick, 1}, {kHerb, 2}, {kGold, 84}}));
}

TEST_F(Shop, ARepeatTellsTheFirstPriceAfterThePricesChangedAndThePlayerMoved) {
  Trade purchase{.item = kHat, .position = {{1, 1, 0}}};
  ASSERT_OK(game_.Buy("ada", purchase));
  const InventoryClient dearer(
      StartReplicaOn(MarketGame({{"\"price\": 12", "\"price\": 30"}, {": 50}", ": 100}"}})),
      GameToken());
  purchase.position = {2, 0, 0};
  EXPECT_EQ(Must(dearer.Buy("ada", purchase)).paid(), 12);
  EXPECT_THAT(dearer.Sell("ada", purchase), IsRefused(REASON_REQUEST_ID_REUSED));
  EXPECT_THAT(dearer.Buy("ada", {.item = kHat, .count = 2}), IsRefused(REASON_REQUEST_ID_REUSED));
  EXPECT_THAT(dearer.Buy("ada", {.id = "stale", .item = kHat, .price = 12}),
              IsRefused(REASON_PRICE_CHANGED));
  EXPECT_EQ(Must(dearer.Sell("ada", {.id = "back", .item = kHat})).earned(), 9);
  EXPECT_EQ(Bag("ada").at(kGold), 97);
}

TEST_F(Shop, B3ARefusalForSpaceDoesNotStick) {
  ASSERT_OK(game_.Transact("ada", {.give = {{kStick, 3}}}));
  EXPECT_THAT(game_.Buy("ada", {.id = "first", .item = kHat}), IsRefused(REASON_BAG_FULL));
  ASSERT_OK(game_.Discard("ada", kStick, 1, "make room"));
  for (int repeat = 0; repeat < 2; ++repeat) {
    EXPECT_OK(game_.Buy("ada", {.id = "second", .item = kHat}));
  }
  EXPECT_EQ(Bag("ada"), (Counts{{kStick, 2}, {kHat, 1}, {kHerb, 2}, {kGold, 88}}));
}

TEST_F(Shop, C4PriceArithmeticDoesNotWrap) {
  ASSERT_OK(game_.Transact("ada", {.give = {{kSand, 1'000'000}}}));
  ASSERT_OK(game_.Transact("rich", {.give = {{kGold, kMax - 101}}}));
  const Counts before = Bag("ada");
  // At 4 each, 2^62 herbs would cost nothing.
  for (const int64_t count : {int64_t{1} << 62, (int64_t{1} << 62) + 1, kMax}) {
    EXPECT_THAT(game_.Buy("ada", {.id = absl::StrCat(count), .item = kHerb, .count = count}),
                IsRefused(REASON_COUNT_OVERFLOW));
  }
  EXPECT_THAT(game_.Sell("ada", {.item = kSand, .count = 1'000'000}),
              IsRefused(REASON_COUNT_OVERFLOW));
  EXPECT_THAT(game_.Sell("rich", {.item = kHerb}), IsRefused(REASON_COUNT_OVERFLOW));
  for (const int64_t count : {int64_t{0}, int64_t{-1}, -kMax - 1}) {
    const Trade trade{.id = "bad", .item = kHerb, .count = count};
    EXPECT_THAT(game_.Buy("ada", trade), IsRefused(REASON_INVALID_ARGUMENT));
    EXPECT_THAT(game_.Sell("ada", trade), IsRefused(REASON_INVALID_ARGUMENT));
    EXPECT_THAT(game_.Discard("ada", kHerb, count, "bad"), IsRefused(REASON_INVALID_ARGUMENT));
  }
  EXPECT_EQ(Bag("ada"), before);
  EXPECT_EQ(Bag("rich").at(kHerb), 2);
}

TEST_F(Shop, EachRefusalNamesItsReasonAndChangesNothing) {
  ASSERT_OK(game_.Transact("ada", {.give = {{kStick, 1}, {kHat, 1}}}));
  const auto before = Must(game_.Equip("ada", kHat));
  const struct {
    Trade trade;
    Reason buying;
    Reason selling;
  } cases[] = {
      {{.npc = 9, .item = kHerb}, REASON_UNKNOWN_NPC, REASON_UNKNOWN_NPC},
      {{.npc = kHermit, .item = kHerb}, REASON_NOT_TRADED_HERE, REASON_NOT_TRADED_HERE},
      {{.item = kHerb, .position = {{1, 4, 0}}}, REASON_OUT_OF_REACH, REASON_OUT_OF_REACH},
      {{.item = kHerb, .position = {{2, 1, 0}}}, REASON_OUT_OF_REACH, REASON_OUT_OF_REACH},
      {{.item = kNoSuchItem}, REASON_UNKNOWN_ITEM, REASON_UNKNOWN_ITEM},
      {{.item = kGold}, REASON_NOT_TRADED_HERE, REASON_NOT_TRADED_HERE},
      {{.item = kSword}, REASON_NOT_TRADED_HERE, REASON_NOT_ENOUGH_ITEMS},
      {{.item = kHerb, .price = 0}, REASON_PRICE_CHANGED, REASON_PRICE_CHANGED},
      {{.item = kHerb, .count = 26}, REASON_NOT_ENOUGH_MONEY, REASON_NOT_ENOUGH_ITEMS},
      // Two would fit, and a shop would pay nothing for one.
      {{.item = kStick, .count = 3}, REASON_BAG_FULL, REASON_NOT_TRADED_HERE},
  };
  int number = 0;
  for (auto [trade, buying, selling] : cases) {
    trade.id = absl::StrCat(++number);
    EXPECT_THAT(game_.Buy("ada", trade), IsRefused(buying)) << trade.id;
    trade.id += " back";
    EXPECT_THAT(game_.Sell("ada", trade), IsRefused(selling)) << trade.id;
  }
  EXPECT_THAT(game_.Sell("ada", {.id = "worn", .item = kHat}), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_THAT(game_.Buy("ada", {.id = "", .item = kHerb}), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.Buy("ada", {.id = "claim:1:1"}), IsRefused(REASON_REQUEST_ID_RESERVED));
  EXPECT_THAT(game_.Discard("ada", kHerb, 1, ""), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.Discard("ada", kGold, 1, "a"), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.Discard("ada", kHat, 1, "b"), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_THAT(game_.Discard("ada", kHerb, 3, "c"), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_THAT(game_.Discard("ada", kNoSuchItem, 1, "d"), IsRefused(REASON_UNKNOWN_ITEM));
  EXPECT_EQ(Must(game_.Get("ada")).DebugString(), before.DebugString());
}

TEST_F(Mailbox, HandsOverWhatFitsAndKeepsTheRest) {
  EXPECT_EQ(Must(game_.ClaimMail("ada")).claimed_size(), 0);
  ASSERT_OK(game_.Transact("ada", {.give = {{kStick, 5}, {kHat, 1}, {kHerb, 9}}}));
  EXPECT_THAT(game_.ClaimMail("ada"), IsRefused(REASON_BAG_FULL));
  EXPECT_THAT(game_.ClaimMail("ada", kSword), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_THAT(game_.ClaimMail("ada", kNoSuchItem), IsRefused(REASON_UNKNOWN_ITEM));

  ASSERT_OK(game_.Discard("ada", kStick, 2, "sticks"));
  ASSERT_OK(game_.Discard("ada", kHerb, 1, "herb"));
  EXPECT_EQ(CountsOf(Must(game_.ClaimMail("ada", kHat)).claimed()), (Counts{{kHat, 1}}));
  for (int repeat = 0; repeat < 2; ++repeat) {
    const auto response = Must(game_.ClaimMail("ada", {}, "all"));
    EXPECT_EQ(CountsOf(response.claimed()), (Counts{{kStick, 1}, {kHerb, 1}}));
    EXPECT_EQ(CountsOf(response.inventory().mail()), (Counts{{kStick, 1}, {kHerb, 5}}));
  }
}

TEST_F(Mailbox, AnItemThatLeftTheContentWaitsThereAndCanBeDiscardedFromTheBag) {
  ASSERT_OK(game_.Transact("ada", {.give = {{kSword, 4}}}));
  const InventoryClient later(
      StartReplicaOn(MarketGame({{"{\"id\": 1, \"sell", "{\"id\": 2, \"sell"}})), GameToken());
  EXPECT_EQ(CountsOf(Must(later.ClaimMail("ada")).inventory().mail()), (Counts{{kSword, 1}}));
  EXPECT_OK(later.Discard("ada", kSword, 3, "gone"));
  EXPECT_EQ(CountsOf(Must(game_.ClaimMail("ada")).claimed()), (Counts{{kSword, 1}}));
}

}  // namespace
}  // namespace madang::test
