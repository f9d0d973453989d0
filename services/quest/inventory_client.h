// The quest service's calls to the inventory service. Thread-safe.
//
// Reads and payments wait in queues of their own and go out in batches, so a slow inventory service
// holds no lock and no database thread. Every failure is REASON_UNAVAILABLE.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libs/auth/tokens.h"
#include "libs/base/batcher.h"
#include "libs/rpc/replicas.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "services/quest/rules/log.h"

namespace madang::quest {

class InventoryClient {
 public:
  using OnRead = std::function<void(const absl::StatusOr<std::span<const Inventory>>&)>;

  // What the inventory service has stored for a payment: OK, or a refusal that is final.
  struct StoredOutcome {
    absl::Status status;
  };
  using OnPaid = std::function<void(const absl::StatusOr<StoredOutcome>&)>;

  // `timeout` bounds each call.
  InventoryClient(const std::string& address, const auth::Tokens& tokens, absl::Duration timeout);

  // Neither blocks. `done` runs once, on any thread. There must be at least one player.
  void Read(std::vector<PlayerId> players, OnRead done);
  void Pay(inventory::v1::TransactRequest request, OnPaid done);

  // Blocks, and bypasses the queue.
  absl::StatusOr<std::vector<Inventory>> ReadNow(std::span<const PlayerId> players,
                                                 absl::Duration timeout);

  // Finishes what was taken. Later reads and payments fail.
  void Stop();

 private:
  struct ReadJob {
    std::vector<PlayerId> players;
    OnRead done;
  };
  struct PayJob {
    inventory::v1::TransactRequest request;
    OnPaid done;
  };

  void RunReads(std::span<ReadJob> jobs);
  void RunPayments(std::span<PayJob> jobs);
  absl::Status PayNow(std::span<PayJob> jobs);

  const auth::Tokens& tokens_;
  const absl::Duration timeout_;
  const rpc::Replicas replicas_;
  Batcher<ReadJob> reads_;
  Batcher<PayJob> payments_;
};

}  // namespace madang::quest
