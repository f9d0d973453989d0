// One player's quests, as the rules read and change them.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>
#include <absl/status/status.h>
#include <absl/time/time.h>

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "madang/quest/v1/quest_service.pb.h"

namespace madang::quest {

using content::Content;
using content::GoalKey;
using content::Quest;
using inventory::v1::Inventory;
using enum v1::QuestState;

struct Entry {
  // Never READY, which depends on the bag and the content.
  v1::QuestState state = QUEST_STATE_UNSPECIFIED;
  int32_t times_completed = 0;
  // Of the latest claim. It never resets, so no two claims share a request id.
  int32_t attempt = 0;
  // Without hold goals, which are read from the bag.
  std::map<GoalKey, int32_t> progress;
  absl::Time accepted_at;
  std::optional<absl::Time> completed_at;
  // Of a timed quest that is open or has failed.
  std::optional<absl::Time> deadline;
  // The log's version just after this entry last changed.
  int64_t version = 0;
  bool unsaved = false;

  bool is_open() const { return state == QUEST_STATE_ACTIVE || state == QUEST_STATE_CLAIMING; }
};

struct ClaimKey {
  QuestId quest;
  int32_t attempt = 0;

  friend auto operator<=>(const ClaimKey&, const ClaimKey&) = default;
};

// A promise to pay, and how it ended.
struct Claim {
  ClaimKey key;
  inventory::v1::TransactRequest request;
  absl::Time claimed_at;
  // Empty while pending. OK is paid.
  std::optional<absl::Status> outcome;
  // The log's version and the quest's count just after the claim ended.
  int64_t version = 0;
  int32_t times_completed = 0;
  bool unsaved = false;
};

// How the request with some id ended.
struct Receipt {
  std::string asked;
  absl::Status refusal;
  std::string response;
  ClaimKey claim;
  bool unsaved = false;
};

// A line of the record of what was set by hand.
struct Action {
  v1::QuestAction shown;
  bool unsaved = false;
};

struct Erasure {
  std::string actor;
  absl::Time time;
  bool unsaved = false;
};

// Holds every open quest and pending claim, and of the rest what the call at hand asked for.
struct QuestLog {
  PlayerId player;
  int64_t version = 0;
  absl::btree_map<QuestId, Entry> entries;
  std::map<ClaimKey, Claim> claims;
  absl::flat_hash_map<std::string, Receipt> receipts;
  // By the log's version just after each, newest first.
  std::map<int64_t, Action, std::greater<>> actions;
  // An erased log is empty, and stays so.
  std::optional<Erasure> erasure;

  // A blank entry for a quest that was never accepted.
  const Entry& Find(QuestId quest) const {
    static const Entry blank;
    const auto found = entries.find(quest);
    return found == entries.end() ? blank : found->second;
  }

  std::optional<ClaimKey> PendingClaimOf(QuestId quest) const {
    const Entry& entry = Find(quest);
    if (entry.state != QUEST_STATE_CLAIMING) return std::nullopt;
    return ClaimKey{quest, entry.attempt};
  }

  // The only way to change an entry.
  Entry& Change(QuestId quest) {
    Entry& entry = entries[quest];
    entry.version = ++version;
    entry.unsaved = true;
    return entry;
  }
};

using QuestLogs = absl::flat_hash_map<PlayerId, QuestLog>;

}  // namespace madang::quest
