// One running world and the seats in it. Used on the loop only.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/status/status.h>
#include <absl/time/time.h>

#include <optional>
#include <vector>

#include "madang/room/v1/room.pb.h"
#include "services/room/session/seat.h"
#include "services/room/sim/players.h"
#include "services/room/sim/world.h"

namespace madang::room {

class Room {
 public:
  Room(RoomId id, sim::World world, v1::RoomInfo info);

  RoomId id() const { return id_; }
  const v1::RoomInfo& info() const { return info_; }
  sim::World& world() { return world_; }
  const sim::World& world() const { return world_; }
  bool is_match() const { return !info_.mode().empty(); }
  size_t size() const { return seats_.size(); }
  bool empty() const { return seats_.empty(); }
  std::vector<PlayerId> players() const;

  // Only its code leads to it.
  bool invite_only = false;
  // The directory lists another node's room as this channel, as it may after Redis was lost.
  bool unlisted = false;
  // How many players it had on the node that it has moved from. For a while, they go first.
  size_t awaited = 0;

  bool HasFreeSeat() const;
  // Whether a player who asks for its map or its mode may be put in it.
  bool TakesNewcomers() const;

  // The seat must be loaded, and in no room. Refuses with ROOM_FULL.
  absl::Status Add(Seat& seat, std::optional<Cell> cell, std::optional<sim::Vitals> vitals);
  void Remove(Seat& seat);

  // Tell the world what has changed about a seat.
  void NoteConnection(const Seat& seat);
  void NoteInventory(Seat& seat);

  void QueueInput(Seat& seat, const v1::ClientFrame& input, bool backlogged);

  // Moves the world on and sends everyone's frame. The caller carries out what the tick asks for.
  const sim::Output& Tick(absl::Time now, absl::Duration elapsed, v1::ServerFrame& scratch);

 private:
  void NoteNewContent();

  const RoomId id_;
  v1::RoomInfo info_;
  sim::World world_;
  // By age, which is roughly how the players lie in memory.
  absl::btree_map<sim::EntityId, Seat*> seats_;
};

}  // namespace madang::room
