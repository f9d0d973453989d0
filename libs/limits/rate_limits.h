// A RateLimit for each of many names, such as players. For one thread at a time.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/time/time.h>

#include <string>

#include "libs/limits/rate_limit.h"

namespace madang {

class RateLimits {
 public:
  RateLimits(int per_second, int burst) : rested_(per_second, burst) {}

  [[nodiscard]] bool Allow(const std::string& name, absl::Time now) {
    if (now >= next_tidy_) {
      absl::erase_if(limits_, [now](const auto& entry) { return entry.second.IsRested(now); });
      next_tidy_ = now + absl::Seconds(10);
    }
    return limits_.try_emplace(name, rested_).first->second.Allow(now);
  }

 private:
  const RateLimit rested_;
  absl::flat_hash_map<std::string, RateLimit> limits_;
  absl::Time next_tidy_;
};

}  // namespace madang
