// The quest schema's SQL: logs in, logs out.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <span>
#include <string>
#include <vector>

#include "libs/postgres/connection.h"
#include "services/quest/rules/log.h"

namespace madang::quest {

// The part of a player's log that a call needs, besides the open quests and pending claims.
struct Wanted {
  PlayerId player;
  bool all_quests = false;
  std::vector<QuestId> quests;
  // Their receipts, with the claims that those name.
  std::vector<std::string> request_ids;
  std::vector<ClaimKey> claims;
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

}  // namespace madang::quest
