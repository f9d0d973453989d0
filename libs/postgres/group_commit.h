// Runs the jobs that wait as one transaction, so that they share its round trips and its fsync.

#pragma once

#include <absl/status/status.h>
#include <absl/strings/string_view.h>

#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libs/base/batcher.h"
#include "libs/base/ids.h"
#include "libs/base/refusal.h"
#include "libs/postgres/connection.h"
#include "libs/telemetry/metrics.h"

namespace madang::postgres {

// The start of a group: adds the rows that `table` lacks for `players`, and locks all of them in id
// order, so that groups never deadlock. Later statements see the latest state.
//
// Taking the lock also raises each `version` by one, which is what most calls do, and so spares a
// second write. The caller must put the other versions right.
//
// The table's key is `player_id text`, and its other columns have defaults. `on_row` gets
// each player's id, the version as it was, and `columns`.
void LockPlayers(Transaction& transaction, absl::string_view table, absl::string_view columns,
                 std::vector<PlayerId> players, Transaction::OnRow on_row);

struct GroupCommitOptions {
  std::string url;
  // Each lane has a connection of its own.
  BatcherOptions batcher;
  Access access = Access::kReadWrite;
};

template <typename Job>
class GroupCommit {
 public:
  // Locks, loads, applies the rules and writes, and leaves each job's answer in the job.
  // When it or its commit fails with anything but an outage, it runs again for each job alone, so
  // it must overwrite the answers and have no effect outside the transaction.
  using Run = std::function<absl::Status(Transaction&, std::span<Job>)>;

  // Gets every job exactly once. With OK they are committed and their answers hold. With
  // REASON_UNAVAILABLE they may be committed; with any other status they are not.
  using Finish = std::function<void(std::span<Job>, const absl::Status&)>;

  GroupCommit(const GroupCommitOptions& options, Run run, Finish finish)
      : options_(options),
        run_(std::move(run)),
        finish_(std::move(finish)),
        batcher_(options.batcher, std::bind_front(&GroupCommit::RunWaiting, this)) {
    for (size_t lane = 0; lane < options.batcher.lanes; ++lane) {
      connections_.emplace_back(options.url);
    }
  }

  // Thread-safe, and never blocks. One player's jobs run in order. When the lane is full or has
  // stopped, the job is finished with REASON_BUSY on the caller's thread.
  void Submit(PlayerId player, Job job) {
    std::vector<Job> jobs;
    jobs.push_back(std::move(job));
    SubmitTogether(std::move(player), std::move(jobs));
  }

  // As Submit, for jobs of any players that are to run in order, in one group, on `player`'s lane.
  void SubmitTogether(PlayerId player, std::vector<Job> jobs) {
    queue_depth_.Increment(static_cast<double>(jobs.size()));
    if (!batcher_.Submit(player, jobs)) {
      queue_depth_.Decrement(static_cast<double>(jobs.size()));
      finish_(jobs, Refuse(REASON_BUSY, "too many calls are waiting for the database"));
    }
  }

  // Finishes what was submitted. The destructor does too.
  void Stop() { batcher_.Stop(); }

 private:
  void RunWaiting(size_t lane, std::vector<std::vector<Job>>& waiting) {
    // Once the database is out, the rest fail with it: each would otherwise wait for its own
    // timeout, or overtake an earlier job of its player.
    absl::Status outage;
    std::vector<Job> group;
    for (std::vector<Job>& jobs : waiting) {
      std::ranges::move(jobs, std::back_inserter(group));
      if (group.size() < options_.batcher.max_batch && &jobs != &waiting.back()) continue;
      const auto size = static_cast<double>(group.size());
      batch_size_.Observe(size);
      RunGroup(connections_[lane], group, outage);
      queue_depth_.Decrement(size);
      group.clear();
    }
  }

  void RunGroup(Connection& connection, std::span<Job> group, absl::Status& outage) {
    if (!outage.ok()) return finish_(group, outage);
    const absl::Status status = connection.InTransaction(
        [&](Transaction& transaction) { return run_(transaction, group); }, options_.access);
    if (ReasonOf(status) == REASON_UNAVAILABLE) outage = status;
    if (status.ok() || !outage.ok() || group.size() <= 1) return finish_(group, status);
    for (Job& job : group) RunGroup(connection, {&job, 1}, outage);
  }

  const GroupCommitOptions options_;
  const Run run_;
  const Finish finish_;
  prometheus::Gauge& queue_depth_ = QueueDepthMetric("database");
  prometheus::Histogram& batch_size_ = BatchSizeMetric("commit");
  std::vector<Connection> connections_;
  Batcher<std::vector<Job>> batcher_;
};

}  // namespace madang::postgres
