#include "services/quest/store.h"

#include <utility>

#include "libs/base/status_macros.h"
#include "services/quest/rules/calendar.h"

namespace madang::quest {

using postgres::Access;

Store::Store(const std::string& database_url, size_t lanes, Clock clock, Listeners listeners)
    : clock_(std::move(clock)),
      listeners_(std::move(listeners)),
      changes_({database_url, {.lanes = lanes}, Access::kReadWrite},
               std::bind_front(&Store::Run, this, Access::kReadWrite),
               std::bind_front(&Store::Finish, this)),
      reads_({database_url, {.lanes = lanes}, Access::kSnapshot},
             std::bind_front(&Store::Run, this, Access::kSnapshot),
             std::bind_front(&Store::Finish, this)) {}

void Store::Change(Work work) { Submit(changes_, std::move(work)); }

void Store::Read(Work work) { Submit(reads_, std::move(work)); }

void Store::Stop() {
  changes_.Stop();
  reads_.Stop();
}

void Store::Submit(postgres::GroupCommit<Job>& groups, Work work) {
  PlayerId player = work.wanted.front().player;
  groups.Submit(std::move(player), {.work = std::move(work)});
}

absl::Status Store::Run(Access access, postgres::Transaction& transaction,
                        std::span<Job> jobs) const {
  std::vector<Wanted> wanted;
  for (const Job& job : jobs) {
    wanted.insert(wanted.end(), job.work.wanted.begin(), job.work.wanted.end());
  }
  const auto apply_all = [&](QuestLogs& logs) {
    for (Job& job : jobs) Apply(access, job, logs);
  };
  if (access == Access::kReadWrite) return ChangeLogs(transaction, wanted, apply_all);
  ASSIGN_OR_RETURN(QuestLogs logs, LoadLogs(transaction, wanted));
  apply_all(logs);
  return absl::OkStatus();
}

void Store::Apply(Access access, Job& job, QuestLogs& logs) const {
  const absl::Time now = clock_();
  absl::flat_hash_map<PlayerId, int64_t> versions;
  for (const Wanted& part : job.work.wanted) {
    QuestLog& log = logs.at(part.player);
    const int64_t stored = log.version;
    if (!versions.emplace(part.player, stored).second) continue;
    ExpireOverdue(now, log);
    // A read shows the failure too, but must not claim a version that is not stored.
    if (access == Access::kSnapshot) log.version = stored;
  }
  job.result = job.work.run(logs, now);
  job.changed.clear();
  job.pending.clear();
  for (const auto& [player, version] : versions) {
    const QuestLog& log = logs.at(player);
    if (log.version != version) job.changed.push_back(player);
    for (const auto& [key, claim] : log.claims) {
      if (!claim.outcome && !claim.unsaved) job.pending.push_back(claim);
    }
  }
}

void Store::Finish(std::span<Job> jobs, const absl::Status& commit) {
  if (!commit.ok()) {
    for (const Job& job : jobs) job.work.done(commit);
    return;
  }
  std::vector<PlayerId> changed;
  for (const Job& job : jobs) {
    for (const Claim& claim : job.pending) listeners_.on_pending_claim(claim);
    changed.insert(changed.end(), job.changed.begin(), job.changed.end());
    job.work.done(job.result);
  }
  listeners_.on_changed(changed);
}

}  // namespace madang::quest
