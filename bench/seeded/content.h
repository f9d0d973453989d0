// A game with enough quests for a long past.
//
//   Quests 1 to 20   cannot be finished: the odd ask for kills of monster 2, the even for item 3
//   Quest 21         repeats, for one kill of monster 1
//   From quest 101   for one kill of monster 1; each pays experience, money and item 2
//   Items            1 is a sword, 2 to 19 stack, and 20 does not. Together they fill a bag
//   NPC 1            has ten quests, and trades item 2. NPC 2 has the other quests
//   Maps             1 is where new players start; 2 has 256 x 256 cells

#pragma once

#include "bench/frame/game.h"

namespace madang::bench {

inline constexpr int kActiveQuests = 20;
inline constexpr int kFirstFinishedQuest = 101;
inline constexpr int kBagSlots = 20;

ContentFiles SeededContent();

}  // namespace madang::bench
