// Background work that repeats.

#pragma once

#include <absl/time/time.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace madang {

// A thread that runs `work`, waits for `pause`, and starts over. Destroying it cuts the wait short.
template <typename Work>
[[nodiscard]] std::jthread RunEvery(absl::Duration pause, Work work) {
  return std::jthread([pause, work = std::move(work)](const std::stop_token& stop) mutable {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::unique_lock lock(mutex);
    while (!stop.stop_requested()) {
      work();
      wake.wait_for(lock, stop, absl::ToChronoMilliseconds(pause), [] { return false; });
    }
  });
}

}  // namespace madang
