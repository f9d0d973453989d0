// The locked players of one transaction, and what its commands have done to them so far.

#pragma once

#include <absl/status/status.h>

#include <vector>

#include "libs/content/content.h"
#include "services/inventory/command.h"
#include "services/inventory/tables.h"

namespace madang::inventory {

class Group {
 public:
  explicit Group(const content::Content& content) : content_(content) {}

  // Locks the players, and reads all that their commands need.
  absl::Status Load(postgres::Transaction& transaction, const std::vector<PlayerId>& players,
                    const std::vector<RequestKey>& requests);

  // Works in memory. The result holds only once Save is committed.
  Result Run(const Command& command);

  int64_t VersionOf(const PlayerId& player) { return locked_.belongings[player].version; }

  void Save(postgres::Transaction& transaction) const;

 private:
  Outcome Apply(const Command& command);
  void Create(const Command& command, const Belongings& newcomer);
  Result Erase(const Command& command);
  Result Answer(const Command& command, const Outcome& outcome, bool replayed);

  const content::Content& content_;
  Locked locked_;
};

}  // namespace madang::inventory
