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
#include "services/inventory/belongings.h"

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

// One change's part of the ledger. It marks its player as existing, even without entries.
struct Posting {
  RequestKey request;
  int64_t version = 0;
  std::string reason;
  std::string actor;
  Entries entries;
};

void LockPlayers(postgres::Transaction& transaction, const std::vector<PlayerId>& players);

absl::StatusOr<BelongingsByPlayer> LoadBelongings(postgres::Transaction& transaction,
                                                  const std::vector<PlayerId>& players);
absl::StatusOr<BelongingsByPlayer> LoadBelongings(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players);

// Those of `requests` that have one.
absl::StatusOr<Outcomes> LoadOutcomes(postgres::Transaction& transaction,
                                      const std::vector<RequestKey>& requests);

// In the order of `players`.
absl::StatusOr<std::vector<int64_t>> LoadVersions(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players);

// Adds the postings to the ledger, and writes the balances and versions that they touch as they
// stand in `belongings`. The players must be locked.
void SavePostings(postgres::Transaction& transaction, const std::vector<Posting>& postings,
                  const BelongingsByPlayer& belongings);

// Stores the outcomes of `requests`.
void SaveOutcomes(postgres::Transaction& transaction, const std::vector<RequestKey>& requests,
                  const Outcomes& outcomes);

// Deletes all that is stored of a locked player, and writes the version and erasure of `erased`.
void SaveErasure(postgres::Transaction& transaction, const PlayerId& player,
                 const Belongings& erased);

// Deletes up to `limit` outcomes that are older than 30 days and not kept, and says how many. It
// waits for no lock, so every replica may call it.
absl::StatusOr<size_t> PruneOutcomes(postgres::Connection& connection, int32_t limit);

}  // namespace madang::inventory
