// Takes players in: claims them for this node, waits for their quests and inventory, and finds
// their room, here or on another node. Keeps each player to one seat across all nodes. Used on the
// loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "libs/limits/rate_limits.h"
#include "libs/redis/pubsub.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/accounts/accounts.h"
#include "services/room/backend/outbox.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/seating.h"
#include "services/room/routing/router.h"
#include "services/room/routing/transfers.h"
#include "services/room/session/session.h"

namespace madang::room {

class Admissions {
 public:
  using Joined = Done<Admission>;

  Admissions(Loop& loop, const redis::Address& redis, Accounts& accounts, Lobby& lobby,
             Seating& seating, Outbox& outbox, Router& router, Transfers& transfers);

  void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request, Joined done);

  // Ends the player's join, if one waits. The seat must be loaded.
  void Admit(const PlayerId& player);

  // Refuses the joins that have waited too long for the services.
  void Expire(absl::Time now);

  // Ends the seats of those who have since joined on another node, or whom support has sent away.
  void DropReplaced(std::vector<PlayerId> players);

  // Whether the last DropReplaced could not ask the database.
  bool unchecked() const { return unchecked_; }

  // Ends every seat, as if its player had joined elsewhere.
  void DropAll(const absl::Status& why);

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
  void OnTakeover(const PlayerId& player);
  void Drop(const PlayerId& player, const absl::Status& why);
  void End(const PlayerId& player, const absl::StatusOr<Room*>& room);

  Accounts& accounts_;
  Lobby& lobby_;
  Seating& seating_;
  Outbox& outbox_;
  Router& router_;
  Transfers& transfers_;
  RateLimits joins_;
  uint64_t searches_ = 0;
  absl::flat_hash_map<PlayerId, Waiting> waiting_;
  bool unchecked_ = false;
  absl::Status why_closed_;
  redis::Publisher takeovers_out_;
  redis::Subscriber takeovers_in_;
};

}  // namespace madang::room
