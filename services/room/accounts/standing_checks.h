// Asks whether players' tokens still count, for calls that claim nobody. Thread-safe.

#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/status.h>

#include <string>
#include <vector>

#include "libs/auth/caller.h"
#include "libs/base/batcher.h"
#include "libs/postgres/connection.h"

namespace madang::room {

class StandingChecks {
 public:
  using Verdict = absl::AnyInvocable<void(const absl::Status&)>;

  explicit StandingChecks(const std::string& database_url);

  // Never blocks. `done` gets what Standing::CheckMayPlay says, or an outage, on any thread.
  void Check(const auth::ProvenPlayer& player, Verdict done);

 private:
  struct Job {
    auth::ProvenPlayer player;
    Verdict done;
  };

  void Run(std::vector<Job>& jobs);

  postgres::Connection connection_;
  Batcher<Job> batcher_;
};

}  // namespace madang::room
