// So many events a second, with a burst to spare. For one thread at a time.

#pragma once

#include <absl/time/time.h>

#include <algorithm>

namespace madang {

class RateLimit {
 public:
  constexpr RateLimit(int per_second, int burst)
      : cost_(absl::Nanoseconds(1'000'000'000 / per_second)), burst_(burst) {}

  // Counts an event if it is within the limit. One that is refused costs nothing.
  [[nodiscard]] bool Allow(absl::Time now) {
    const absl::Time paid_until = std::max(paid_until_, now) + cost_;
    if (paid_until > now + cost_ * burst_) return false;
    paid_until_ = paid_until;
    return true;
  }

  // Whether the whole burst is available, as in a new one.
  bool IsRested(absl::Time now) const { return paid_until_ <= now; }

 private:
  absl::Duration cost_;
  int burst_;
  // When the events so far would have ended, had they come at the allowed rate.
  absl::Time paid_until_ = absl::InfinitePast();
};

}  // namespace madang
