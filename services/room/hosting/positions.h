// Stores where players stand in the open world, for their next visit. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>

#include <utility>
#include <vector>

#include "libs/base/ids.h"
#include "services/room/accounts/accounts.h"
#include "services/room/hosting/room.h"

namespace madang::room {

class Positions {
 public:
  explicit Positions(Accounts& accounts) : accounts_(accounts) {}

  // Adds a player of `room` to the next Save, unless it stands where it was last saved.
  void Note(Room& room, const Seat& seat);

  // After a failure, the same players count as moved again.
  void Save();

  // For a player whose seat has ended.
  void Forget(const PlayerId& player) { saved_.erase(player); }

 private:
  Accounts& accounts_;
  absl::flat_hash_map<PlayerId, Whereabouts> saved_;
  std::vector<std::pair<PlayerId, Whereabouts>> moved_;
};

}  // namespace madang::room
