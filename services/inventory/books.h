// Runs commands against the database, in groups that share a transaction.

#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libs/content/live.h"
#include "libs/postgres/group_commit.h"
#include "libs/watch/hub.h"
#include "services/inventory/command.h"

namespace madang::inventory {

class Books {
 public:
  using Done = std::function<void(std::vector<Result>)>;

  // Tells `hub` of every change that it commits.
  Books(const content::Live& content, const std::string& database_url, size_t lanes,
        watch::Hub& hub);

  // Runs the commands in order. Thread-safe, and never blocks. `done` gets a result for each, on a
  // worker or on the caller's thread, and must not block either.
  void Change(std::vector<Command> commands, Done done);

 private:
  // What the commands of one Change share. They all finish on one thread.
  struct Call {
    size_t size = 0;
    std::vector<Result> results;
    Done done;
  };

  struct Job {
    Command command;
    std::shared_ptr<Call> call;
    Result result;
    bool changed = false;
  };

  absl::Status RunGroup(postgres::Transaction& transaction, std::span<Job> jobs) const;
  void FinishGroup(std::span<Job> jobs, const absl::Status& status) const;

  const content::Live& content_;
  watch::Hub& hub_;
  postgres::GroupCommit<Job> commits_;
};

}  // namespace madang::inventory
