// Who is running. Each process keeps its own entry in Redis under a short lease, and writes it
// again every second, so the roster comes back by itself after a flush. It only routes: nothing is
// lost when it is wrong. Thread-safe.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "libs/redis/connection.h"
#include "madang/operations/v1/node.pb.h"

namespace madang::roster {

using operations::v1::Node;

// How long a process that has died stays listed.
inline constexpr absl::Duration kLease = absl::Seconds(5);

// With a node's id after it, the key that exists while the node is listed.
inline constexpr absl::string_view kNodeKeyPrefix = "madang:node:";

class Roster {
 public:
  // Gives this process an id and a start time. It is not listed before Enlist.
  Roster(redis::Address redis, const std::string& service);
  // Takes this process off the roster.
  ~Roster();

  // Lists this process, which must be serving at `address` by now. Blocks for the first exchange.
  void Enlist(const std::string& address);

  const std::string& id() const { return id_; }
  Node self() const;

  // Changes this process's entry. Others see it within a second. Never waits for Redis.
  void Update(absl::FunctionRef<void(Node&)> change);

  // The other processes as Redis last listed them; none if that is a lease ago. Never waits for it.
  std::shared_ptr<const std::vector<Node>> others() const;

  // Whether Redis has answered within a lease. Never waits for it.
  bool in_touch() const;

  // Writes this process's entry now, and reads everyone's, by service and then by id. Blocks.
  absl::StatusOr<std::vector<Node>> Exchange();

  // As Exchange, for work that must leave nobody out. Just after Redis has lost the roster, it
  // waits until the others have had time to write their entries again.
  absl::StatusOr<std::vector<Node>> Everyone();

 private:
  const std::string id_;

  mutable std::mutex mutex_;
  Node self_;
  std::shared_ptr<const std::vector<Node>> others_ = std::make_shared<std::vector<Node>>();
  absl::Time whole_at_ = absl::InfinitePast();
  std::chrono::steady_clock::time_point others_read_at_;

  std::mutex redis_mutex_;
  redis::Connection redis_;

  std::jthread renewing_;
};

}  // namespace madang::roster
