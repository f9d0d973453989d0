// Takes committed claims to their end: sends the stored request to the inventory service, and
// records the outcome that it has stored. Doing so twice, or on two replicas at once, is harmless.
// Thread-safe.

#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/status/statusor.h>

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "services/quest/inventory_client.h"
#include "services/quest/store.h"

namespace madang::quest {

class Claims {
 public:
  // Gets the claim as it ended, REASON_UNAVAILABLE if it may still be pending, or
  // REASON_UNKNOWN_PLAYER if it was erased with its player.
  using OnEnded = std::function<void(const absl::StatusOr<Claim>&)>;

  Claims(Store& store, InventoryClient& inventory) : store_(store), inventory_(inventory) {}

  // `claim` must be known to be committed. Never blocks.
  void Finish(std::shared_ptr<const Claim> claim, OnEnded done);

  // As Finish for a claim that nobody waits for. Does nothing if this process is already at it.
  void Resume(const Claim& claim);

 private:
  // The player and the request id.
  using Name = std::pair<std::string, std::string>;

  // Returns false if the claim was under way already.
  bool MarkUnderWay(const Claim& claim);
  void Pay(std::shared_ptr<const Claim> claim, OnEnded done);
  void Record(std::shared_ptr<const Claim> claim, const absl::Status& outcome, OnEnded done);

  Store& store_;
  InventoryClient& inventory_;
  std::mutex mutex_;
  absl::flat_hash_set<Name> under_way_;
};

}  // namespace madang::quest
