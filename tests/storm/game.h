// What tests/data/storm promises, written down again so that the model does not ask the product.

#pragma once

#include <cstdint>
#include <map>

#include "tests/inventory/requests.h"

namespace madang::storm {

inline constexpr int32_t kSword = 1;
inline constexpr int32_t kAxe = 2;
inline constexpr int32_t kHerb = 20;
inline constexpr int32_t kWolf = 0;
inline constexpr int32_t kRat = 1;

inline const test::Counts kKit = {{test::kGold, 50}, {kHerb, 2}};

// The shop buys each at half of this.
inline const test::Counts kPrices = {{kSword, 20}, {kAxe, 30}, {kHerb, 4}};

inline constexpr int32_t kOnce = 1;    // 2 wolves.
inline constexpr int32_t kHunt = 2;    // 1 wolf. Repeats.
inline constexpr int32_t kHerbs = 3;   // 3 herbs. Repeats.
inline constexpr int32_t kTally = 4;   // More rats than anyone kills, so it counts every one.
inline constexpr int32_t kFavour = 5;  // Only SetQuestState makes it ready.

struct Payment {
  int64_t exp = 0;
  test::Counts items;
};

inline const std::map<int32_t, Payment> kPayments = {
    {kOnce, {.exp = 50, .items = {{test::kGold, 100}, {kAxe, 1}}}},
    {kHunt, {.exp = 1, .items = {{test::kGold, 10}}}},
    {kFavour, {.items = {{test::kGold, 3}}}},
    {kHerbs, {.items = {{kHerb, -3}, {test::kGold, 7}, {kSword, 2}}}},
};

}  // namespace madang::storm
