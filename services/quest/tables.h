// The quest schema's SQL: logs in, logs out.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libs/postgres/connection.h"
#include "services/quest/rules/log.h"

namespace madang::quest {

// The `size` rows that come after the key `past`. One more is loaded, to tell whether it is the
// last.
struct Page {
  int64_t past = 0;
  int32_t size = 0;
};

// The part of a player's log that a call needs, besides the open quests and pending claims.
struct Wanted {
  PlayerId player;
  std::vector<QuestId> quests;
  // Their receipts, with the claims that those name.
  std::vector<std::string> request_ids;
  // A claim as it was committed, which is wanted as it is now.
  std::shared_ptr<const Claim> claim;
  std::optional<Page> quest_page;
  std::optional<Page> action_page;
  // The quests that have ended since this version of the log.
  std::optional<int64_t> closed_since;
};

// Returns a log for each player. The transaction must be a snapshot.
absl::StatusOr<QuestLogs> LoadLogs(postgres::Transaction& transaction,
                                   std::span<const Wanted> wanted);

// Locks the players, loads their logs, runs `change`, and writes whatever it marked unsaved.
absl::Status ChangeLogs(postgres::Transaction& transaction, std::span<const Wanted> wanted,
                        absl::FunctionRef<void(QuestLogs&)> change);

// Up to `limit` claims that were made before `made_before` and are still pending, in the order of
// player and quest, starting after those of `after`.
absl::StatusOr<std::vector<Claim>> FindPendingClaims(postgres::Connection& connection,
                                                     absl::Time made_before, const Claim& after,
                                                     int32_t limit);

// The player of each of up to `limit` active quests whose time is up, the oldest first.
absl::StatusOr<std::vector<PlayerId>> FindOverdue(postgres::Connection& connection, absl::Time now,
                                                  int32_t limit);

// Deletes up to `limit` receipts that are over 30 days old, and returns how many.
absl::StatusOr<size_t> PruneReceipts(postgres::Connection& connection, int32_t limit);

}  // namespace madang::quest
