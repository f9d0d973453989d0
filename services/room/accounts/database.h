// The room's way to PostgreSQL. Work runs off the loop, in the order it was handed in, and whatever
// waits together shares one commit.

#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/status.h>

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libs/base/ids.h"
#include "libs/postgres/group_commit.h"
#include "services/room/loop/loop.h"

namespace madang::room {

// The rows of room.players that a piece of work changes.
struct Locks {
  std::vector<PlayerId> players;
  // Hashes of the secrets of more players' devices.
  std::vector<postgres::Bytes> devices;
};

class Database {
 public:
  Database(Loop& loop, const std::string& url);

  // `work` takes a postgres::Transaction& and returns a Result, which is a Status or a StatusOr. It
  // may run more than once. `done` gets that result once it is committed, or else the failure.
  template <typename Result, typename Work>
  void Run(Locks locks, Work work, Done<Result> done) {
    const auto result = std::make_shared<Result>();
    commits_.Submit(
        {}, {.locks = std::move(locks),
             .run = [result, work = std::move(work)](
                        postgres::Transaction& transaction) { *result = work(transaction); },
             .done =
                 [result, done = std::move(done)](const absl::Status& commit) mutable {
                   done(commit.ok() ? std::move(*result) : commit);
                 }});
  }

 private:
  struct Job {
    Locks locks;
    absl::AnyInvocable<void(postgres::Transaction&)> run;
    Done<const absl::Status&> done;
  };

  static absl::Status RunGroup(postgres::Transaction& transaction, std::span<Job> jobs);

  postgres::GroupCommit<Job> commits_;
};

}  // namespace madang::room
