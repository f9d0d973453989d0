// Takes players in: claims them for this node, waits for their quests and inventory, and finds
// their room, here or on another node. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstdint>
#include <optional>

#include "libs/limits/rate_limits.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/accounts/accounts.h"
#include "services/room/backend/outbox.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/seating.h"
#include "services/room/routing/router.h"
#include "services/room/routing/takeovers.h"
#include "services/room/routing/transfers.h"
#include "services/room/session/session.h"

namespace madang::room {

class Admissions {
 public:
  using Joined = Done<Admission>;

  Admissions(Accounts& accounts, Lobby& lobby, Seating& seating, Outbox& outbox, Router& router,
             Transfers& transfers, Takeovers& takeovers);

  void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request, Joined done);

  // Ends the player's join, if one waits. The seat must be loaded.
  void Admit(const PlayerId& player);

  // Refuses the joins that have waited too long for the services.
  void Expire(absl::Time now);

  // Refuses the player's join, if one waits.
  void Cancel(const PlayerId& player, const absl::Status& why) { End(player, why); }

  // Refuses the joins that wait, and all later ones.
  void Close(const absl::Status& why);

 private:
  struct Waiting {
    v1::JoinRoomRequest request;
    Account account;
    absl::Time deadline;
    Joined done;
    bool creating = false;
    // Not 0 once the router has been asked. Tells its answer from that to an earlier join.
    uint64_t search = 0;
  };

  absl::Status Check(const PlayerId& player, const v1::JoinRoomRequest& request);
  void Claimed(const PlayerId& player, Waiting join);
  void Enter(const PlayerId& player);
  void Hosted(const PlayerId& player, uint64_t search, std::optional<Cell> cell, const Host& host);
  void SendOn(const PlayerId& player, const roster::Node& node);
  void End(const PlayerId& player, const absl::StatusOr<Room*>& room);

  Accounts& accounts_;
  Lobby& lobby_;
  Seating& seating_;
  Outbox& outbox_;
  Router& router_;
  Transfers& transfers_;
  Takeovers& takeovers_;
  RateLimits joins_;
  uint64_t searches_ = 0;
  absl::flat_hash_map<PlayerId, Waiting> waiting_;
  absl::Status why_closed_;
};

}  // namespace madang::room
