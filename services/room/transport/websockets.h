// All of a node's WebSockets. They are read only by the tick, since an input can take effect no
// sooner, and a wake-up for each would cost more than the game does. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/time/time.h>

#include <memory>

#include "libs/limits/quota.h"
#include "libs/process/descriptor.h"
#include "services/room/session/session.h"
#include "services/room/transport/websocket.h"

namespace madang::room {

class WebSockets {
 public:
  explicit WebSockets(const SessionContext& context);

  // Runs a session on a socket whose handshake is done, until the connection ends.
  void Add(process::Descriptor socket, Quota::Share share);

  // Takes what has arrived, and holds back all frames from then on: building many and then sending
  // them costs less than taking turns, in which the game and the kernel evict each other from the
  // caches. `tick` is when the tick began. Never blocks.
  void ReadAndHold(absl::Time tick);

  // Sends what was held back. It must follow each ReadAndHold, within the same task.
  void Release();

 private:
  void Poll(absl::Time tick);

  const SessionContext context_;
  const process::Descriptor epoll_;
  Sluice sluice_;
  absl::flat_hash_map<WebSocket*, std::shared_ptr<WebSocket>> open_;
  absl::Time next_idle_check_;
};

}  // namespace madang::room
