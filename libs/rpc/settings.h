// What servers and channels must agree on.

#pragma once

#include <cstddef>

namespace madang::rpc {

// How often a silent peer is pinged, and how long its answer may take before it is hung up on.
struct Keepalive {
  int period_ms = 0;
  int timeout_ms = 0;
};

// Patient enough for a player's network.
inline constexpr Keepalive kKeepalive = {10'000, 10'000};
// Between services, where another replica can take over.
inline constexpr Keepalive kReplicaKeepalive = {2'000, 4'000};

// The name under which the health service tells liveness. The empty name tells readiness.
inline constexpr char kLiveHealthService[] = "live";

inline constexpr int kMaxRequestBytes = 4 << 20;
inline constexpr int kMaxResponseBytes = 64 << 20;
// In one call of the inventory's Batch methods.
inline constexpr size_t kMaxBatchEntries = 256;

// Runs before the first server or channel, and does nothing after that.
void SetUpGrpc();

}  // namespace madang::rpc
