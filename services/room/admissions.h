// Takes players in: claims them for this node, waits for their quests and inventory, and finds
// their room. Keeps each player to one seat across all nodes. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "libs/content/content.h"
#include "libs/redis/pubsub.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/accounts/accounts.h"
#include "services/room/backend/outbox.h"
#include "services/room/lobby.h"
#include "services/room/seating.h"

namespace madang::room {

class Admissions {
 public:
  using Joined = Done<absl::StatusOr<v1::RoomInfo>>;

  Admissions(Loop& loop, const redis::Address& redis, content::ContentPtr content,
             size_t max_players, Accounts& accounts, Lobby& lobby, Seating& seating,
             Outbox& outbox);

  void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request, Joined done);

  // Ends the player's join, if one waits. The seat must be loaded.
  void Admit(const PlayerId& player);

  // Refuses the joins that have waited too long for the services.
  void Expire(absl::Time now);

  // Ends the seats of those who have since joined on another node, or whom support has sent away.
  void DropReplaced(std::vector<PlayerId> players);

  // Refuses the joins that wait, and all later ones.
  void Close(const absl::Status& why);

 private:
  struct Waiting {
    v1::JoinRoomRequest request;
    std::optional<Whereabouts> whereabouts;
    absl::Time deadline;
    Joined done;
    bool creating = false;
  };

  absl::Status Check(const PlayerId& player, const v1::JoinRoomRequest& request);
  void Claimed(const PlayerId& player, const Account& account, Waiting join);
  void Enter(const PlayerId& player);
  absl::StatusOr<Room*> Place(Seat& seat, const Waiting& join);
  void End(const PlayerId& player, const absl::StatusOr<Room*>& room);

  const content::ContentPtr content_;
  const size_t max_players_;
  Accounts& accounts_;
  Lobby& lobby_;
  Seating& seating_;
  Outbox& outbox_;
  absl::flat_hash_map<PlayerId, Waiting> waiting_;
  absl::Status why_closed_;
  redis::Publisher takeovers_out_;
  redis::Subscriber takeovers_in_;
};

}  // namespace madang::room
