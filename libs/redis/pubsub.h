// Notices between processes. A message arrives at most once, and not at all while Redis is down,
// so it may only hasten what its receiver would find out anyway.

#pragma once

#include <absl/status/status.h>
#include <absl/strings/string_view.h>

#include <functional>
#include <stop_token>
#include <string>
#include <thread>

#include "libs/base/batcher.h"
#include "libs/redis/connection.h"

namespace madang::redis {

class Publisher {
 public:
  Publisher(Address address, std::string channel);

  // Thread-safe, and never blocks. Drops the message when Redis is down or far behind.
  void Publish(std::string message);

 private:
  Connection connection_;
  const std::string channel_;
  Batcher<std::string> batcher_;
};

// Listens to one channel on a thread of its own, and reconnects until it is destroyed.
class Subscriber {
 public:
  // Both run on that thread.
  struct Handlers {
    std::function<void(absl::string_view message)> on_message;
    // Optional. Runs each time the subscription begins: messages before it may have been missed.
    std::function<void()> on_subscribed;
  };

  Subscriber(Address address, std::string channel, Handlers handlers);

 private:
  void Work(const std::stop_token& stop);
  absl::Status Listen(const std::stop_token& stop);

  const Address address_;
  const std::string channel_;
  const Handlers handlers_;
  bool outage_logged_ = false;
  std::jthread thread_;
};

}  // namespace madang::redis
