// Runs rules on players' logs, many calls to a transaction. Thread-safe, and never blocks.

#pragma once

#include <absl/status/status.h>
#include <absl/time/time.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "libs/postgres/group_commit.h"
#include "services/quest/tables.h"

namespace madang::quest {

using Clock = std::function<absl::Time()>;

struct Work {
  // At least one. Works whose first player is the same run in order.
  std::vector<Wanted> wanted;
  // May run more than once, so it must overwrite its results and do no I/O. What it changes is
  // stored even if it returns a refusal, such as that refusal's receipt. No quest that it is given
  // is active past its deadline.
  std::function<absl::Status(QuestLogs&, absl::Time now)> run;
  // Runs once: with what `run` returned if the commit is confirmed, and otherwise with the failure.
  std::function<void(const absl::Status&)> done;
};

class Store {
 public:
  // Both are called after a confirmed commit, on the store's threads.
  struct Listeners {
    std::function<void(std::span<const PlayerId>)> on_changed;
    // A call came across a claim that an earlier one left pending.
    std::function<void(const Claim&)> on_pending_claim;
  };

  // Opens `lanes` connections for changes, and as many for reads.
  Store(const std::string& database_url, size_t lanes, Clock clock, Listeners listeners);

  // Runs under the players' locks.
  void Change(Work work);

  // Runs on a snapshot, and must change nothing.
  void Read(Work work);

  // Finishes the work that was taken. Later work is refused with BUSY.
  void Stop();

 private:
  struct Job {
    Work work;
    absl::Status result;
    std::vector<PlayerId> changed;
    std::vector<Claim> pending;
  };

  absl::Status Run(postgres::Access access, postgres::Transaction& transaction,
                   std::span<Job> jobs) const;
  void Apply(postgres::Access access, Job& job, QuestLogs& logs) const;
  static void Submit(postgres::GroupCommit<Job>& groups, Work work);
  void Finish(std::span<Job> jobs, const absl::Status& commit);

  const Clock clock_;
  const Listeners listeners_;
  postgres::GroupCommit<Job> changes_;
  postgres::GroupCommit<Job> reads_;
};

}  // namespace madang::quest
