#include "services/room/gateway/call_rates.h"

#include "libs/base/refusal.h"

namespace madang::room {

absl::Status CallRates::AdmitPlayer(const std::string& player, absl::Time now) {
  if (players_.Allow(player, now)) return absl::OkStatus();
  return Refuse(REASON_RATE_LIMITED, "more than ", kPlayerCallsPerSecond, " calls a second");
}

absl::Status CallRates::AdmitStranger(absl::Time now) {
  if (strangers_.Allow(now)) return absl::OkStatus();
  return Refuse(REASON_RATE_LIMITED, "more than ", kStrangerCallsPerSecond,
                " calls a second come without a token");
}

}  // namespace madang::room
