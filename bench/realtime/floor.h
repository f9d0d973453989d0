// The socket floor: the least that a server can spend on the same bots. A bare epoll loop reads
// inputs as they come, parses nothing, and writes one 11-byte frame to each player at every tick.

#pragma once

#include <absl/status/statusor.h>

#include <memory>

#include "libs/process/child.h"

namespace madang::bench {

// The argument that makes this program call ServeFloor.
inline constexpr char kFloorCommand[] = "floor";

// Prints its loopback port, and serves until it is killed or a bot hangs up.
absl::Status ServeFloor();

struct Floor {
  std::unique_ptr<process::Child> process;
  int port = 0;
};

// In a process of its own, so that it is pinned and measured just as the room is.
absl::StatusOr<Floor> StartFloor();

}  // namespace madang::bench
