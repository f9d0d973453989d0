// The one bound on a node's WebSockets and Play streams together.

#pragma once

#include "libs/limits/quota.h"

namespace madang::room {

inline Quota& PlayConnections() {
  // A full node's players, and room for those who are in a menu or connecting again.
  static Quota quota("play_connections", 12'000);
  return quota;
}

}  // namespace madang::room
