// Chooses the node and the room for a player, and keeps this node's rooms in the directory. New
// rooms go to the node with the most space. Without Redis, everything is opened here.
// Used on the loop only.

#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "libs/base/ids.h"
#include "libs/roster/roster.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/directory/directory.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/seating.h"

namespace madang::room {

// A room on this node, or the node to ask. A Room* is good until the callback returns.
using Host = absl::StatusOr<std::variant<Room*, roster::Node>>;

class Router {
 public:
  Router(Loop& loop, const redis::Address& redis, roster::Roster& roster,
         const operations::v1::Hosting& hosting, Lobby& lobby, Seating& seating);

  // Each may answer before it returns.
  void FindMap(const PlayerId& player, PlaceId map, Done<Host> done);
  void FindMatch(const PlayerId& player, const v1::JoinRoomRequest& request, Done<Host> done);

  // The other room nodes that can serve players, as of the last renewal.
  const std::vector<roster::Node>& peers() const { return peers_; }
  // The one with the most space; null if none takes newcomers.
  const roster::Node* EmptiestPeer() const;
  // Whether any other room node runs and is not stopping, whether or not it can serve.
  bool HasOtherNodes() const;

  // Whether this node would put the player in another room. Where it would not, the searches above
  // give another node or this refusal.
  absl::Status CheckTakes(const PlayerId& player) const;

  // Hands a match room's code to `heir`. Answers with the request that leads its players there.
  void Bequeath(const Room& room, const roster::Node& heir, Done<v1::JoinRoomRequest> done);

  // Tells the other nodes at once of a room that has opened or filled.
  void Announce(Room& room);

  // Tells the other nodes of this one's load and rooms, and reads the roster. Due every second.
  // Once the roster says that this node is draining, it opens no room and is given no newcomer.
  void Renew();

 private:
  using Answer = absl::StatusOr<std::optional<Found>>;

  bool CanServe(const roster::Node& other) const;
  Search SearchFor(const PlayerId& player, std::string topic) const;
  void Ask(Search search, Done<Answer> done);
  void FindCode(const PlayerId& player, const std::string& code, Done<Host> done);
  Host Opened(const absl::StatusOr<Room*>& room);
  void Publish(const std::vector<Room*>& rooms, std::vector<Listing> modes);
  Listing ListingOf(const Room& room) const;
  Listing ListingOf(const std::string& mode);
  void CountSent(const roster::Node& to);

  roster::Roster& roster_;
  Lobby& lobby_;
  Seating& seating_;
  Directory directory_;
  roster::Node self_;
  std::vector<roster::Node> peers_;
  // After a failure, nobody waits for Redis until a renewal gets through.
  absl::Status outage_;
};

}  // namespace madang::room
