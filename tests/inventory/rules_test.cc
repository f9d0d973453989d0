#include <gmock/gmock.h>

#include <limits>
#include <random>
#include <set>

#include "services/inventory/command.h"
#include "services/inventory/rules/bag.h"
#include "tests/inventory/game.h"
#include "tests/inventory/requests.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

using inventory::Account;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr int64_t kMax = std::numeric_limits<int64_t>::max();

struct Player {
  explicit Player(const Counts& bag = {}) {
    for (const auto& [item, count] : bag) belongings.Post({{Account::kBag, ItemId(item)}, count});
  }

  absl::Status Post(const absl::StatusOr<inventory::Entries>& entries) {
    if (entries.ok()) belongings.PostChange(*entries);
    return entries.status();
  }
  absl::Status Do(const Deal& deal) { return Post(Transact(*game, belongings, Ask("p", deal))); }
  absl::Status Wear(int32_t item) { return Post(Equip(*game, belongings, ItemId(item))); }
  absl::Status TakeOff(int32_t item) { return Post(Unequip(*game, belongings, ItemId(item))); }
  inventory::v1::Inventory View() const { return Show(*game, belongings); }

  Counts Bag() const {
    Counts bag = CountsOf(View().items());
    if (View().money() > 0) bag[kGold] = View().money();
    return bag;
  }

  content::ContentPtr game = SmallGame();
  inventory::Belongings belongings;
};

TEST(InventoryRules, WhatIsGivenFillsTheBagAndThenTheMailbox) {
  const struct {
    const char* scene;
    Counts before;
    Deal deal;
    Counts bag;
    Counts mail;
  } cases[] = {
      {"stacks", {}, {.give = {{kHerb, 21}}}, {{kHerb, 20}}, {{kHerb, 1}}},
      {"weapons do not stack", {}, {.give = {{kStick, 6}}}, {{kStick, 4}}, {{kStick, 2}}},
      {"a full bag tops up its last stack",
       {{kStick, 3}, {kHerb, 3}},
       {.give = {{kHerb, 4}}},
       {{kStick, 3}, {kHerb, 5}},
       {{kHerb, 2}}},
      {"one slot for two items and gold drops nothing",
       {{kStick, 3}},
       {.give = {{kSword, 1}, {kHat, 1}, {kGold, 50}}},
       {{kStick, 3}, {kSword, 1}, {kGold, 50}},
       {{kHat, 1}}},
      {"room is judged after the takes",
       {{kHerb, 20}},
       {.take = {{kHerb, 5}}, .give = {{kSword, 1}}, .must_fit = true},
       {{kSword, 1}, {kHerb, 15}},
       {}},
      {"an item may be listed twice", {}, {.give = {{kHerb, 2}, {kHerb, 2}}}, {{kHerb, 4}}, {}},
      {"the largest count",
       {},
       {.give = {{kSand, kMax}}},
       {{kSand, 4'000'000'000'000'000}},
       {{kSand, kMax - 4'000'000'000'000'000}}},
      {"an overfull bag keeps what it has",
       {{kStick, kMax}, {kSword, kMax}},
       {.give = {{kHat, 1}}},
       {{kStick, kMax}, {kSword, kMax}},
       {{kHat, 1}}},
      {"an item that left the content takes no slot",
       {{kNoSuchItem, 9}},
       {.take = {{kNoSuchItem, 1}}, .give = {{kStick, 4}, {kNoSuchItem, 2}}},
       {{kStick, 4}, {kNoSuchItem, 8}},
       {{kNoSuchItem, 2}}},
  };
  for (const auto& [scene, before, deal, bag, mail] : cases) {
    SCOPED_TRACE(scene);
    Player player(before);
    EXPECT_OK(player.Do(deal));
    EXPECT_EQ(player.Bag(), bag);
    EXPECT_EQ(CountsOf(player.View().mail()), mail);
  }
}

TEST(InventoryRules, EachRefusalNamesItsReason) {
  const std::pair<Deal, Reason> cases[] = {
      {{.take = {{kGold, 101}}}, REASON_NOT_ENOUGH_MONEY},
      {{.take = {{kGold, kMax}, {kGold, kMax}, {kGold, 2}}}, REASON_NOT_ENOUGH_MONEY},
      {{.take = {{kHerb, 2}, {kHerb, 2}}}, REASON_NOT_ENOUGH_ITEMS},
      {{.take = {{kHat, 1}}, .give = {{kHat, 1}}}, REASON_NOT_ENOUGH_ITEMS},
      {{.take = {{kGold, 1}}, .give = {{kStick, 4}}, .must_fit = true}, REASON_BAG_FULL},
      {{.give = {{kGold, kMax - 99}}}, REASON_COUNT_OVERFLOW},
      {{.give = {{kStick, kMax}, {kStick, 4}}}, REASON_COUNT_OVERFLOW},
      {{.exp = kMax}, REASON_COUNT_OVERFLOW},
      {{.give = {{kHerb, 0}}}, REASON_INVALID_ARGUMENT},
      {{.take = {{kGold, -kMax - 1}}}, REASON_INVALID_ARGUMENT},
      {{.exp = -1}, REASON_INVALID_ARGUMENT},
      {{.reason = std::string(257, 'x')}, REASON_LIMIT_EXCEEDED},
      {{.give = {101, {kGold, 1}}}, REASON_LIMIT_EXCEEDED},
  };
  Player player({{kGold, 100}, {kHerb, 3}});
  ASSERT_OK(player.Do({.exp = 1}));
  for (const auto& [deal, reason] : cases) {
    EXPECT_THAT(player.Do(deal), IsRefused(reason)) << Ask("p", deal).ShortDebugString();
  }
  EXPECT_OK(player.Do({.give = {{kGold, kMax - 100}}, .exp = kMax - 1}));
}

TEST(InventoryRules, WearingNeedsTheItemAndTheLevel) {
  Player player({{kSword, 1}, {kHerb, 1}, {kGold, 1}});
  EXPECT_THAT(player.Wear(kNoSuchItem), IsRefused(REASON_UNKNOWN_ITEM));
  EXPECT_THAT(player.Wear(kHerb), IsRefused(REASON_NOT_WEARABLE));
  EXPECT_THAT(player.Wear(kGold), IsRefused(REASON_NOT_WEARABLE));
  EXPECT_THAT(player.Wear(kHat), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  ASSERT_OK(player.Do({.exp = 99}));
  EXPECT_THAT(player.Wear(kSword), IsRefused(REASON_LEVEL_TOO_LOW));
  ASSERT_OK(player.Do({.exp = 1}));
  EXPECT_EQ(player.View().level(), 2);
  EXPECT_OK(player.Wear(kSword));
}

TEST(InventoryRules, OnePieceIsWornPerSlotAndCannotBeTaken) {
  Player player({{kStick, 1}, {kHat, 1}, {kHelmet, 1}, {kBoots, 1}});
  for (const int32_t item : {kStick, kHat, kBoots}) ASSERT_OK(player.Wear(item));
  ASSERT_OK(player.Do({.give = {{kHerb, 15}}, .must_fit = true}));
  EXPECT_OK(player.Wear(kHelmet)) << "a swap needs no free slot";
  EXPECT_THAT(player.View().worn(), ElementsAre(kStick, kHelmet, kBoots));
  EXPECT_EQ(player.Bag(), (Counts{{kHat, 1}, {kHerb, 15}}));

  EXPECT_THAT(player.Do({.take = {{kStick, 1}}}), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_THAT(player.TakeOff(kHat), IsRefused(REASON_NOT_WORN));
  EXPECT_THAT(player.TakeOff(kStick), IsRefused(REASON_BAG_FULL));
  ASSERT_OK(player.Do({.take = {{kHat, 1}}}));
  EXPECT_OK(player.TakeOff(kStick));
  EXPECT_OK(player.Do({.take = {{kStick, 1}}}));
}

TEST(InventoryRules, WhatChangesNothingKeepsTheVersion) {
  Player player(Counts{{kStick, 2}});
  ASSERT_OK(player.Wear(kStick));
  EXPECT_OK(player.Wear(kStick));
  EXPECT_OK(player.Do({}));
  EXPECT_EQ(player.View().version(), 1);
}

TEST(InventoryRules, AWornItemThatLeftTheContentCanBeTakenOff) {
  Player player(Counts{{kStick, 4}});
  player.belongings.Post({{Account::kWorn, ItemId(kNoSuchItem)}, 1});
  EXPECT_OK(player.TakeOff(kNoSuchItem));
  EXPECT_THAT(player.View().worn(), IsEmpty());
}

TEST(InventoryRules, RequestsThatDifferHaveDifferentFingerprints) {
  const Deal deals[] = {{},
                        {.reason = "other"},
                        {.reason = "test give 20 1"},
                        {.take = {{kHerb, 1}}},
                        {.give = {{kHerb, 1}}},
                        {.give = {{kHerb, 2}}},
                        {.give = {{kSand, 1}}},
                        {.exp = 1},
                        {.must_fit = true}};
  std::set<std::string> seen = {inventory::Fingerprint(inventory::v1::EquipRequest()),
                                inventory::Fingerprint(inventory::v1::UnequipRequest())};
  for (const Deal& deal : deals) seen.insert(inventory::Fingerprint(Ask("p", deal)));
  EXPECT_EQ(seen.size(), std::size(deals) + 2);

  inventory::v1::TransactRequest spelled_out = Ask("p", {});
  spelled_out.set_when_full(inventory::v1::WHEN_FULL_MAIL);
  EXPECT_TRUE(seen.contains(inventory::Fingerprint(spelled_out)));
}

// The same rules, one unit at a time.
struct Model {
  bool Fits() const {
    int64_t slots = 0;
    for (const auto& [item, count] : bag) {
      if (item != kGold) slots += item == kHerb ? (count + 4) / 5 : count;
    }
    return slots <= 4;
  }

  bool TakeOne(int32_t item) {
    if (!bag.contains(item)) return false;
    if (--bag[item] == 0) bag.erase(item);
    return true;
  }

  bool Do(const Deal& deal) {
    for (const auto& [item, count] : deal.take) {
      for (int unit = 0; unit < count; ++unit) {
        if (!TakeOne(item)) return false;
      }
    }
    for (const auto& [item, count] : deal.give) {
      for (int unit = 0; unit < count; ++unit) {
        ++bag[item];
        if (Fits()) continue;
        if (deal.must_fit) return false;
        TakeOne(item);
        ++mail[item];
      }
    }
    return true;
  }

  bool Wear(int32_t item) {
    if (worn.contains(item)) return true;
    if (item == kHerb || item == kGold || !TakeOne(item)) return false;
    const int32_t rival = kHat + kHelmet - item;
    if (item != kStick && worn.erase(rival) > 0) ++bag[rival];
    return worn.insert(item).second;
  }

  bool TakeOff(int32_t item) {
    ++bag[item];
    return worn.erase(item) > 0 && Fits();
  }

  Counts bag;
  Counts mail;
  std::set<int32_t> worn;
};

TEST(InventoryRules, AgreeWithAModelThatMovesOneUnitAtATime) {
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  std::mt19937 random(seed);
  const auto any_item = [&] {
    return std::array{kStick, kHat, kHelmet, kHerb, kGold}[random() % 5];
  };
  const auto any_list = [&] {
    std::vector<std::pair<int32_t, int64_t>> list(random() % 3);
    for (auto& [item, count] : list) {
      item = any_item();
      count = 1 + static_cast<int64_t>(random() % (item < kHerb ? 2 : 7));
    }
    return list;
  };

  Player player;
  Model model;
  for (int step = 0; step < 20'000; ++step) {
    Model next = model;
    const int32_t item = any_item();
    const Deal deal{.take = any_list(), .give = any_list(), .must_fit = random() % 2 == 0};
    const auto kind = random() % 6;
    const bool allowed = kind == 0   ? next.Wear(item)
                         : kind == 1 ? next.TakeOff(item)
                                     : next.Do(deal);
    const absl::Status status = kind == 0   ? player.Wear(item)
                                : kind == 1 ? player.TakeOff(item)
                                            : player.Do(deal);
    ASSERT_EQ(status.ok(), allowed) << "step " << step << ": " << status;
    if (allowed) model = next;
    ASSERT_EQ(player.Bag(), model.bag) << "step " << step;
    ASSERT_EQ(CountsOf(player.View().mail()), model.mail) << "step " << step;
    ASSERT_THAT(player.View().worn(), ::testing::ElementsAreArray(model.worn)) << "step " << step;
  }
}

}  // namespace
}  // namespace madang::test
