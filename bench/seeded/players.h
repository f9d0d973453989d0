// Players with a past, in the game of content.h. One is made by real calls, and SQL copies its
// rows.

#pragma once

#include <absl/status/status.h>

#include <string>

#include "libs/local/stack.h"

namespace madang::bench {

// All are of one length.
std::string PlayerNumbered(int number);
std::string DeviceSecretOf(const std::string& player);

// Has turned in three quests and has quest 1 active, with 130 money and ten ledger entries.
absl::Status MakeBeginner(local::Stack& stack, const std::string& player);

// Has kActiveQuests active quests and a full bag, and a ledger entry for each finished quest.
absl::Status MakeVeteran(local::Stack& stack, const std::string& player, int finished_quests);

// Makes players 1 to `count` - 1 as copies of player 0. Each has a device, and left the game an
// hour ago from a random cell of map 2.
absl::Status CopyFirstPlayer(local::Stack& stack, int count);

}  // namespace madang::bench
