// How often each player may call the gateway. Addresses play no part, since a proxy or a carrier
// puts many players behind one. For one thread at a time.

#pragma once

#include <absl/status/status.h>
#include <absl/time/time.h>

#include <string>

#include "libs/limits/rate_limit.h"
#include "libs/limits/rate_limits.h"

namespace madang::room {

class CallRates {
 public:
  // Both refuse with RATE_LIMITED.
  absl::Status AdmitPlayer(const std::string& player, absl::Time now);
  // All callers without a good token share one allowance.
  absl::Status AdmitStranger(absl::Time now);

 private:
  static constexpr int kPlayerCallsPerSecond = 100;
  // Above the limit on logins, which is all that an honest stranger calls.
  static constexpr int kStrangerCallsPerSecond = 1000;

  RateLimits players_{kPlayerCallsPerSecond, /*burst=*/400};
  RateLimit strangers_{kStrangerCallsPerSecond, /*burst=*/10'000};
};

}  // namespace madang::room
