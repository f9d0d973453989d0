// Takes seated players to another map or another node. Used on the loop only.

#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/status.h>

#include <cstddef>

#include "libs/base/ids.h"
#include "libs/roster/roster.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/accounts/accounts.h"
#include "services/room/backend/outbox.h"
#include "services/room/hosting/seating.h"
#include "services/room/routing/router.h"

namespace madang::room {

v1::Redirect RedirectTo(const roster::Node& node, v1::JoinRoomRequest request);

class Transfers {
 public:
  Transfers(Accounts& accounts, Outbox& outbox, Seating& seating, Router& router)
      : accounts_(accounts), outbox_(outbox), seating_(seating), router_(router) {}

  // Takes a player who is in a room to `to`, on whichever node. What happened here is stored first,
  // and then the destination, before the player sees it. A failure leaves the player where it was,
  // with a reply that says why.
  void Travel(const PlayerId& player, const Whereabouts& to);

  // Ends the player's seat, and sends its client to `node` with `request`.
  void HandOver(const PlayerId& player, const roster::Node& node, v1::JoinRoomRequest request);

  // Ends the player's seat. `done` is told when another node may take the player, and is left to
  // close the seat's connection, which is null if there is none.
  void Release(const PlayerId& player,
               absl::AnyInvocable<void(const absl::Status&, Connection*)> done);

  // Whether every client whose seat was ended has been told.
  bool idle() const { return releasing_ == 0; }

 private:
  struct Journey {
    PlayerId player;
    RoomId room;
    sim::EntityId entity;
    Whereabouts to;
  };

  // Null where the journey is over: the player has left that room, or `status` is a failure.
  Seat* StillOn(const Journey& journey, const absl::Status& status);
  void Arrive(const Journey& journey, const Host& host);

  Accounts& accounts_;
  Outbox& outbox_;
  Seating& seating_;
  Router& router_;
  size_t releasing_ = 0;
};

}  // namespace madang::room
