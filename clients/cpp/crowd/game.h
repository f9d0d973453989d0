// What the crowd knows of its game, whose files are in game/. Every gain there is counted in a
// number that never falls, so a loss cannot hide.

#pragma once

#include "libs/base/ids.h"

namespace madang::crowd {

// Maps 1 to 3, each with the NPC of the same number and a portal to the next.
inline constexpr int kMeadows = 3;
inline constexpr MonsterId kMole{1};

// Its goals count kills and rounds. Each of those also gives one point of experience.
inline constexpr QuestId kTally{1};
inline constexpr int kRoundsGoal = 1;
// Takes one pelt and pays one coin, again and again.
inline constexpr QuestId kErrand{2};

inline constexpr ItemId kPelt{1};
inline constexpr ItemId kMedal{2};
inline constexpr ItemId kCrown{3};

inline constexpr char kMode[] = "tag";
inline constexpr char kOnlooker[] = "Guest";

}  // namespace madang::crowd
