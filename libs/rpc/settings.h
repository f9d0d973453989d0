// What servers and channels must agree on.

#pragma once

namespace madang::rpc {

// Each end pings a silent peer this often, and hangs up when the ping goes unanswered.
inline constexpr int kKeepaliveMs = 10'000;
inline constexpr int kKeepaliveTimeoutMs = 10'000;

inline constexpr int kMaxRequestBytes = 4 << 20;
inline constexpr int kMaxResponseBytes = 64 << 20;

// Runs before the first server or channel, and does nothing after that.
void SetUpGrpc();

}  // namespace madang::rpc
