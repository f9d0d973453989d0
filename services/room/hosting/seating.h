// The seats of this node: who has one, which room it is in, and what the services hold for it.
// Used on the loop only.

#pragma once

#include <absl/container/node_hash_map.h>
#include <absl/status/status.h>
#include <absl/time/time.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "services/room/accounts/accounts.h"
#include "services/room/backend/courier.h"
#include "services/room/backend/watcher.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/positions.h"
#include "services/room/session/seat.h"

namespace madang::room {

class Seating {
 public:
  // `on_loaded` runs when news arrives for a seat that is loaded and in no room.
  Seating(Loop& loop, const Services& services, Accounts& accounts, Lobby& lobby,
          std::function<void(const PlayerId&)> on_loaded);

  size_t size() const { return seats_.size(); }
  std::vector<PlayerId> players() const;

  // Null where there is none.
  Seat* Find(const PlayerId& player);
  Seat* FindAttached(const PlayerId& player, const Connection& connection);
  // Only while it is that entity of that room.
  Seat* FindStaying(const PlayerId& player, RoomId room, sim::EntityId entity);
  Room* RoomOf(const Seat& seat);

  // Returns the player's seat, making one and starting to load it if need be.
  Seat& Take(const PlayerId& player);

  // Puts a loaded seat in `room`. In the world, the player has the vitals of the room that it
  // leaves, or else `stored`. Refuses with ROOM_FULL, and the seat then stays where it is.
  absl::Status Move(Seat& seat, Room& room, std::optional<Cell> cell,
                    std::optional<sim::Vitals> stored = {});

  // Closes the seat's connection with `why`, and keeps the seat for the player's return.
  void Disconnect(Seat& seat, const absl::Status& why);

  // Saves the position and ends the seat, if there is one. A connection is left open. `released`
  // tells when other nodes may take the player.
  void Remove(const PlayerId& player, Done<absl::Status> released = [](const absl::Status&) {});

  // Ends the seat and the connection, if there are any, of a player whom this node has lost.
  void RemoveReplaced(const PlayerId& player, const absl::Status& why);

  void Observe(const Outcome& outcome);

  // Drops clients that stay behind, and ends the seats of those that stay away.
  void Expire(absl::Time now);

  // Saves where those stand who have moved since the last time.
  void SavePositions();

 private:
  void SaveDeparture(Seat& seat);
  void Erase(Seat& seat);
  absl::Duration seat_time() const;
  void Watched(const inventory::v1::WatchResponse& news);
  void Watched(const quest::v1::WatchResponse& news);

  Accounts& accounts_;
  Lobby& lobby_;
  const std::function<void(const PlayerId&)> on_loaded_;
  absl::node_hash_map<PlayerId, Seat> seats_;
  Positions positions_;
  Watcher<inventory::v1::WatchRequest, inventory::v1::WatchResponse> inventories_;
  Watcher<quest::v1::WatchRequest, quest::v1::WatchResponse> quest_logs_;
};

}  // namespace madang::room
