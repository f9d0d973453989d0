// One replica of the quest service. Everything it knows is in PostgreSQL, so any number may run.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/clock.h>
#include <absl/time/time.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "libs/operations/member.h"

namespace madang::quest {

struct Options {
  operations::MemberOptions member;
  std::string inventory_address;
  // How many groups may commit at once. The replica opens twice as many connections, and three
  // more.
  size_t lanes = 2;
  // How long a call waits for the inventory service.
  absl::Duration inventory_timeout = absl::Seconds(5);
  // A claim that has been pending this long is stranded. The sweep for them, and for quests whose
  // time is up, runs this often.
  absl::Duration sweep_interval = absl::Seconds(2);
  // The longest that a watcher waits for a change whose notice was lost.
  absl::Duration watch_poll_interval = absl::Seconds(2);
  // The time of resets, time limits and claims. Called from many threads.
  std::function<absl::Time()> clock = absl::Now;
};

class Server {
 public:
  // Fails unless PostgreSQL answers and has this build's schema. Redis and the inventory service
  // may be down.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Options& options);

  // Ends the Watch streams, and finishes the calls under way.
  ~Server();

  int port() const;

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  const std::unique_ptr<Parts> parts_;
};

}  // namespace madang::quest
