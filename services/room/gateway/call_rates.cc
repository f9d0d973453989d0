#include "services/room/gateway/call_rates.h"

#include "libs/base/refusal.h"

namespace madang::room {
namespace {

constexpr int kPlayerCallsPerSecond = 100;
constexpr int kPlayerBurst = 400;
constexpr absl::Duration kTidyPeriod = absl::Seconds(10);

}  // namespace

absl::Status CallRates::AdmitPlayer(const std::string& player, absl::Time now) {
  if (now >= next_tidy_) {
    absl::erase_if(players_, [now](const auto& entry) { return entry.second.IsRested(now); });
    next_tidy_ = now + kTidyPeriod;
  }
  RateLimit& rate = players_.try_emplace(player, kPlayerCallsPerSecond, kPlayerBurst).first->second;
  if (rate.Allow(now)) return absl::OkStatus();
  return Refuse(REASON_RATE_LIMITED, "more than ", kPlayerCallsPerSecond, " calls a second");
}

absl::Status CallRates::AdmitStranger(absl::Time now) {
  if (strangers_.Allow(now)) return absl::OkStatus();
  return Refuse(REASON_RATE_LIMITED, "more than ", kStrangerCallsPerSecond,
                " calls a second come without a token");
}

}  // namespace madang::room
