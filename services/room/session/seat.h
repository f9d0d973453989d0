// A player on this node. A seat outlives its connections and goes from room to room.
// Used on the loop only.

#pragma once

#include <absl/status/status.h>
#include <absl/time/time.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libs/base/ids.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/replication/viewer.h"
#include "services/room/session/connection.h"
#include "services/room/session/player_state.h"
#include "services/room/sim/world.h"

namespace madang::room {

// Never reused in a process.
using RoomId = Id<struct RoomTag, uint64_t>;

// Which input an answer is for. Each connection numbers its inputs afresh.
struct Ticket {
  PlayerId player;
  uint64_t attachment = 0;
  uint32_t seq = 0;
};

class Seat {
 public:
  struct Place {
    RoomId room;
    replication::Viewer viewer;
  };

  explicit Seat(PlayerId player) : player_(std::move(player)) {}

  const PlayerId& player() const { return player_; }
  PlayerState& state() { return state_; }

  // Empty until the player's state has loaded and a room has taken it.
  std::optional<Place> place;
  std::string name;

  // Only while in a room.
  sim::EntityId entity() const { return place->viewer.self; }

  // Drops the replies that were meant for an earlier connection. `attachment` must be new in this
  // process.
  void Attach(Connection& connection, uint64_t attachment);
  void Detach(absl::Time now);
  // Closes the connection, if there is one, and detaches it.
  void Close(const absl::Status& why, absl::Time now);
  // Sends the replies and the state that wait, and leaves the connection, if any, to the caller.
  std::weak_ptr<Connection> GiveUpConnection(absl::Time now);

  // Makes the next frame hold a snapshot, every quest and the inventory.
  void ResendAll();

  bool connected() const { return connection_ != nullptr; }
  bool IsAttachedTo(const Connection& connection) const { return connection_ == &connection; }

  // Since when the seat has had no connection, or has had one that does not keep up.
  std::optional<absl::Time> unheard_since() const { return unheard_since_; }

  // Starts that time again, for a player who has joined and not connected yet.
  void Renew(absl::Time now) {
    if (!connected()) unheard_since_ = now;
  }

  Ticket TicketFor(uint32_t seq) const { return {player_, attachment_, seq}; }
  bool Expects(const Ticket& ticket) const {
    return connected() && ticket.attachment == attachment_;
  }

  // Goes out with the next frame. Returns the reply, for details to be added.
  v1::Reply& Reply(uint32_t seq, const absl::Status& status);

  // Sends this tick's frame, if there is anything to say. A client that has fallen behind is sent
  // nothing until it has caught up, and then a snapshot; its replies are kept. `frame` is scratch.
  void SendFrame(const sim::World& world, const v1::RoomInfo& room, absl::Time now,
                 v1::ServerFrame& frame);

 private:
  const PlayerId player_;
  PlayerState state_;
  Connection* connection_ = nullptr;
  uint64_t attachment_ = 0;
  std::optional<absl::Time> unheard_since_;
  std::vector<v1::Reply> replies_;
};

}  // namespace madang::room
