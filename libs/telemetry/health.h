// Whether this process is alive, and whether it is ready for work. One that is not alive should be
// restarted. One that is only unready should be left alone, and sent nothing new. Thread-safe.

#pragma once

#include <absl/status/status.h>
#include <absl/time/time.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

namespace madang {

enum class Probe : uint8_t { kLive, kReady };

// OK, or UNAVAILABLE with the cause. What is not alive is not ready either. Never waits.
absl::Status CheckOwnHealth(Probe probe);

enum class Phase : uint8_t { kStarting, kServing, kStopping };

// The process is ready only while it is serving, which is the default.
void SetPhase(Phase phase);

// While it exists, `probe` fails with `complaint` whenever there has been no beat for `patience`.
class Heartbeat {
 public:
  Heartbeat(Probe probe, std::string complaint, absl::Duration patience);
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat();

  void Beat() { last_beat_ = Clock::now(); }

  absl::Status Check(Probe probe) const;

 private:
  using Clock = std::chrono::steady_clock;

  const Probe probe_;
  const std::string complaint_;
  const absl::Duration patience_;
  std::atomic<Clock::time_point> last_beat_ = Clock::now();
};

}  // namespace madang
