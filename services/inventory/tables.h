// The inventory schema's SQL.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "libs/base/ids.h"
#include "libs/postgres/connection.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "services/inventory/rules/belongings.h"

namespace madang::inventory {

// How a request ended.
struct Outcome {
  std::string fingerprint;
  // OK where it was applied.
  absl::Status refusal;
  // Its part of the ledger. The version is 0 where it has none.
  int64_t version = 0;
  Entries entries;
  // Written, and not read back.
  bool kept = false;
};

using RequestKey = std::pair<PlayerId, std::string>;
using Outcomes = absl::flat_hash_map<RequestKey, Outcome>;
// A player who was never seen is absent, and so reads as empty through operator[].
using BelongingsByPlayer = absl::flat_hash_map<PlayerId, Belongings>;

// One change's part of the ledger.
struct Posting {
  RequestKey request;
  int64_t version = 0;
  std::string reason;
  std::string actor;
  Entries entries;
};

// The locked players of one transaction, and what is yet to be saved of them.
struct Locked {
  // Has every player.
  BelongingsByPlayer belongings;
  // Each player's `version` and `created`, as the lock left them.
  absl::flat_hash_map<PlayerId, std::pair<int64_t, bool>> written;
  // Of those requests that have one.
  Outcomes outcomes;

  std::vector<Posting> postings;
  std::vector<RequestKey> new_outcomes;
  std::vector<PlayerId> erased;
};

// Save must follow in the same transaction, even if nothing has changed.
absl::StatusOr<Locked> LockAndLoad(postgres::Transaction& transaction,
                                   const std::vector<PlayerId>& players,
                                   const std::vector<RequestKey>& requests);

// Adds the postings and the new outcomes, writes the versions and the balances that they touch, and
// deletes all that is stored of the erased.
void Save(postgres::Transaction& transaction, const Locked& locked);

absl::StatusOr<BelongingsByPlayer> LoadBelongings(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players);

// In the order of `players`.
absl::StatusOr<std::vector<int64_t>> LoadVersions(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players);

// Deletes up to `limit` outcomes that are older than 30 days and not kept, and says how many. It
// waits for no lock, so every replica may call it.
absl::StatusOr<size_t> PruneOutcomes(postgres::Connection& connection, int32_t limit);

}  // namespace madang::inventory
