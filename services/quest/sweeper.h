// Does what no caller is there to ask for: resumes stranded claims, and stores the failure of
// quests whose time is up, which tells their watchers. Every replica sweeps, and overlap is
// harmless.

#pragma once

#include <absl/time/time.h>

#include <string>

#include "libs/postgres/connection.h"
#include "services/quest/claims.h"
#include "services/quest/store.h"

namespace madang::quest {

class Sweeper {
 public:
  // A claim that has been pending for `stranded_after` is stranded.
  Sweeper(Store& store, Claims& claims, const std::string& database_url,
          absl::Duration stranded_after);

  // Takes a bounded number of each. Blocks, and is for one thread at a time.
  void Sweep(absl::Time now);

 private:
  void ResumeClaims(absl::Time now);
  void FailOverdue(absl::Time now);

  Store& store_;
  Claims& claims_;
  postgres::Connection connection_;
  const absl::Duration stranded_after_;
  Claim last_resumed_;
};

}  // namespace madang::quest
