// Reads inventories, without locks and apart from the writers, so that neither waits for the other.

#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <string>
#include <vector>

#include "libs/base/batcher.h"
#include "libs/content/live.h"
#include "libs/postgres/connection.h"
#include "libs/watch/hub.h"
#include "services/inventory/rules/belongings.h"

namespace madang::inventory {

class Reader {
 public:
  using Done =
      std::function<void(const content::Content&, absl::StatusOr<std::vector<Belongings>>)>;

  Reader(const content::Live& content, std::string database_url);

  // Thread-safe, and never blocks. `done` gets the content to show them by and each player's
  // belongings, in order, on a worker or on the caller's thread, and must not block either. Who
  // does not exist yet has the starting kit.
  void Read(std::vector<PlayerId> players, Done done);

 private:
  struct Job {
    std::vector<PlayerId> players;
    Done done;
  };

  void ReadAll(const std::vector<Job>& jobs);

  const content::Live& content_;
  postgres::Connection connection_;
  Batcher<Job> batcher_;
};

// What the Watch streams show, read over a connection of its own.
watch::Source WatchSource(const content::Live& content, std::string database_url);

}  // namespace madang::inventory
