// A player's belongings and quests, as it was told them or as the services hold them.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/status/status.h>

#include <cstdint>

#include "libs/base/ids.h"
#include "madang/inventory/v1/inventory.pb.h"
#include "madang/quest/v1/quest.pb.h"

namespace madang::crowd {

struct Standing {
  inventory::v1::Inventory inventory;
  absl::btree_map<QuestId, quest::v1::QuestProgress> quests;

  int64_t CountOf(ItemId item) const;
  // Kills and rounds, and rounds alone, as the quest service counts them.
  int64_t tally() const;
  int64_t rounds() const;
  int64_t errands() const;
};

// Fails with kDataLoss if play cannot lead from `earlier` to `later`.
absl::Status CheckNothingLost(const Standing& earlier, const Standing& later);

// Fails with kDataLoss, naming `what`, if `count` is below `least`.
absl::Status CheckAtLeast(absl::string_view what, int64_t least, int64_t count);

}  // namespace madang::crowd
