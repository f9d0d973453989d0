// Reads the ledger in pages, over a connection of its own, so that a long page delays no player.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <string>

#include "libs/base/batcher.h"
#include "libs/postgres/connection.h"
#include "madang/inventory/v1/inventory_service.pb.h"

namespace madang::inventory {

class Ledger {
 public:
  using Done = std::function<void(absl::StatusOr<v1::ListLedgerResponse>)>;

  explicit Ledger(std::string database_url);

  // Thread-safe, and never blocks. Either refuses, or has a worker call `done`.
  absl::Status List(const v1::ListLedgerRequest& request, Done done);

 private:
  struct Page {
    PlayerId player;
    int32_t size = 0;
    // The page holds the entries before this one.
    int64_t version = INT64_MAX;
    int32_t line = INT32_MAX;
    Done done;
  };

  absl::StatusOr<v1::ListLedgerResponse> Read(const Page& page);

  postgres::Connection connection_;
  Batcher<Page> batcher_;
};

}  // namespace madang::inventory
