// Empties a node that has been told to stop. Rounds in play go on to their result, and everyone
// else moves to another node at once. With no other node, all stay until the last round has ended.
// One that cannot take them yet is waited for a little. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/time/time.h>

#include "libs/base/ids.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/seating.h"
#include "services/room/routing/router.h"
#include "services/room/routing/transfers.h"

namespace madang::room {

class Drain {
 public:
  // Rounds have until `deadline`.
  Drain(absl::Time deadline, Lobby& lobby, Seating& seating, Router& router, Transfers& transfers)
      : deadline_(deadline),
        lobby_(lobby),
        seating_(seating),
        router_(router),
        transfers_(transfers) {}

  absl::Time deadline() const { return deadline_; }

  // Moves those who can go now. Returns whether there is nothing more to wait for.
  bool Step(absl::Time now);

 private:
  bool IsBusy(Room& room, absl::Time now);
  void MoveChannel(const Room& room);
  void MoveMatch(const Room& room, const roster::Node& heir);

  const absl::Time deadline_;
  Lobby& lobby_;
  Seating& seating_;
  Router& router_;
  Transfers& transfers_;
  absl::Time had_work_at_ = SteadyNow();
  // When each match room was last seen in a round.
  absl::flat_hash_map<RoomId, absl::Time> played_at_;
  // Those for whom a place is being found.
  absl::flat_hash_set<PlayerId> moving_players_;
  absl::flat_hash_set<RoomId> moving_rooms_;
};

}  // namespace madang::room
