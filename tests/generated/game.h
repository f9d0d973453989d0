// A random game that is quick to play, and whose answers are known from how it was built.
//
// No two of its quests compete for something scarce, every fight can be won, and every portal has a
// way back, if only round a ring of maps.

#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "libs/base/ids.h"

namespace madang::test {

struct Game {
  // Text by file name.
  std::map<std::string, std::string> files;
  // The quests with a planted fault, and how the chain of causes ends. All others can be finished.
  std::map<QuestId, std::string> faults;
};

Game GenerateGame(uint32_t seed);

}  // namespace madang::test
