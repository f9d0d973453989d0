// Tests wait for conditions, never for a fixed time.

#pragma once

#include <absl/time/clock.h>
#include <absl/time/time.h>

namespace madang::test {

// Polls until `condition()` holds. Returns false if it still does not after `limit`.
template <typename Condition>
[[nodiscard]] bool Eventually(Condition condition, absl::Duration limit = absl::Seconds(30)) {
  const absl::Time deadline = absl::Now() + limit;
  while (!condition()) {
    if (absl::Now() > deadline) return false;
    absl::SleepFor(absl::Milliseconds(10));
  }
  return true;
}

}  // namespace madang::test
