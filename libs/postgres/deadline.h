// Bounds the wait for a server that has frozen. Its kernel still acknowledges every packet, so no
// TCP timeout ends that wait, and libpq has none of its own.

#pragma once

#include <absl/time/time.h>

#include <chrono>

namespace madang::postgres {

// Shuts the socket down if this object still exists after `limit`, which fails whoever waits on it.
class SocketDeadline {
 public:
  SocketDeadline(int socket, absl::Duration limit);
  SocketDeadline(const SocketDeadline&) = delete;
  SocketDeadline& operator=(const SocketDeadline&) = delete;
  ~SocketDeadline();

  void Enforce() const;

 private:
  // A duplicate, since the owner may close its descriptor, whose number is then used again.
  const int socket_;
  const std::chrono::steady_clock::time_point end_;
};

}  // namespace madang::postgres
