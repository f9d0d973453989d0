// The content of the inventory tests: a bag of four slots, and level 2 at 100 experience.

#pragma once

#include "libs/content/loader/load.h"
#include "tests/stack/must.h"

namespace madang::test {

inline constexpr int32_t kStick = 0;
inline constexpr int32_t kSword = 1;  // Needs level 2.
inline constexpr int32_t kHat = 10;
inline constexpr int32_t kHelmet = 11;
inline constexpr int32_t kBoots = 12;
inline constexpr int32_t kHerb = 20;  // Stacks to 5.
inline constexpr int32_t kSand = 21;  // Stacks to 10^15.
inline constexpr int32_t kNoSuchItem = 99;

inline content::ContentPtr SmallGame() {
  static const content::ContentPtr game = Must(content::ParseContent(R"({
    "rules": {"bagSlots": 4},
    "stats": [{"level": 1, "totalExp": 0}, {"level": 2, "totalExp": 100}],
    "weapons": [{"id": 0}, {"id": 1, "requirementLevel": 2}],
    "armors": [{"id": 10, "armorType": "Helmet"}, {"id": 11, "armorType": "Helmet"},
               {"id": 12, "armorType": "Boots"}],
    "materials": [{"id": 20, "maxCount": 5}, {"id": 21, "maxCount": 1000000000000000}]
  })"));
  return game;
}

}  // namespace madang::test
