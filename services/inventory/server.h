// One replica of the inventory service. It keeps no state of its own, so any number may run.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstddef>
#include <memory>

#include "libs/operations/member.h"

namespace madang::inventory {

struct Options {
  operations::MemberOptions member;
  // How many groups may commit at once. The replica opens this many connections and four more.
  size_t lanes = 2;
  // The longest that a watcher waits for a change whose notice was lost.
  absl::Duration watch_poll_interval = absl::Seconds(2);
};

class Server {
 public:
  // Fails unless PostgreSQL answers and has this build's schema. Redis may be down.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Options& options);

  // Ends the Watch streams, and finishes the calls under way.
  ~Server();

  int port() const;

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  const std::unique_ptr<Parts> parts_;
};

}  // namespace madang::inventory
