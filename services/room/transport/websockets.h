// All of a node's WebSockets. They are read once a tick, since an input can take effect no sooner,
// and a wake-up for each would cost more than the game does. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/time/time.h>

#include <memory>

#include "libs/limits/quota.h"
#include "libs/process/descriptor.h"
#include "services/room/session/session.h"

namespace madang::room {

class WebSocket;

class WebSockets {
 public:
  explicit WebSockets(const SessionContext& context);
  ~WebSockets();

  // Runs a session on a socket whose handshake is done, until the connection ends.
  void Add(process::Descriptor socket, Quota::Share share);

  // Takes what has arrived, and goes on with the writes that had to wait. Never blocks.
  void Poll();

 private:
  const SessionContext context_;
  const process::Descriptor epoll_;
  absl::flat_hash_map<WebSocket*, std::shared_ptr<WebSocket>> open_;
  absl::Time next_idle_check_;
};

}  // namespace madang::room
