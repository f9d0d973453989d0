// The one way from callbacks to blocking code.
//
// A Batcher is a set of lanes, each a bounded queue with a thread. A player's jobs all go to one
// lane, which keeps their order. A lane takes everything that waits and runs one blocking function
// on it. There is no timer: a lone job runs at once, and batches grow only under load.

#pragma once

#include <absl/hash/hash.h>

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "libs/base/ids.h"

namespace madang {

struct BatcherOptions {
  size_t lanes = 1;
  size_t max_waiting_per_lane = 8192;
  size_t max_batch = 256;
};

// For calls to another process: in an outage, all that waits fails after one timeout.
inline constexpr BatcherOptions kAllThatWaits = {.max_batch =
                                                     BatcherOptions().max_waiting_per_lane};

template <typename Job>
class Batcher {
 public:
  // Runs on a lane's thread. `lane` lets it keep state, such as a connection, without a lock.
  using RunBatch = std::function<void(size_t lane, std::vector<Job>& jobs)>;

  Batcher(BatcherOptions options, RunBatch run)
      : options_(options), run_(std::move(run)), lanes_(options.lanes) {
    for (size_t index = 0; index < lanes_.size(); ++index) {
      lanes_[index].thread = std::jthread([this, index] { Work(index); });
    }
  }

  ~Batcher() { Stop(); }

  // Thread-safe, and never blocks. Returns false, leaving `job` with the caller, when the lane is
  // full or the batcher has stopped.
  [[nodiscard]] bool Submit(const PlayerId& player, Job& job) {
    Lane& lane = lanes_[absl::HashOf(player) % lanes_.size()];
    {
      const std::lock_guard lock(lane.mutex);
      if (lane.stopping || lane.waiting.size() >= options_.max_waiting_per_lane) return false;
      lane.waiting.push_back(std::move(job));
    }
    lane.wake.notify_one();
    return true;
  }

  // Runs what was already submitted, and returns when every lane has ended.
  void Stop() {
    for (Lane& lane : lanes_) {
      const std::lock_guard lock(lane.mutex);
      lane.stopping = true;
      lane.wake.notify_one();
    }
    for (Lane& lane : lanes_) {
      if (lane.thread.joinable()) lane.thread.join();
    }
  }

 private:
  struct Lane {
    std::mutex mutex;
    std::condition_variable wake;
    std::deque<Job> waiting;
    bool stopping = false;
    std::jthread thread;
  };

  void Work(size_t index) {
    std::vector<Job> batch;
    while (TakeBatch(lanes_[index], batch)) {
      run_(index, batch);
      batch.clear();
    }
  }

  bool TakeBatch(Lane& lane, std::vector<Job>& batch) {
    std::unique_lock lock(lane.mutex);
    lane.wake.wait(lock, [&lane] { return lane.stopping || !lane.waiting.empty(); });
    while (!lane.waiting.empty() && batch.size() < options_.max_batch) {
      batch.push_back(std::move(lane.waiting.front()));
      lane.waiting.pop_front();
    }
    return !batch.empty();
  }

  const BatcherOptions options_;
  const RunBatch run_;
  std::vector<Lane> lanes_;
};

}  // namespace madang
