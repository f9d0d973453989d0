// One player's copy of the game, rebuilt from ServerFrames. It does no I/O.
//
// It is strict, so that every bot and test also checks the server: a frame that a correct server
// could not have sent is an error.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/status/status.h>

#include <cstdint>
#include <map>
#include <optional>

#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "madang/room/v1/room.pb.h"

namespace madang::client {

using Handle = uint32_t;

inline Cell CellOf(const room::v1::Entity& entity) { return {entity.x(), entity.y()}; }

// The way from a cell to its neighbour in `direction`, which must be one of the eight.
Cell StepOf(room::v1::Direction direction);

// The direction whose step goes from `from` toward `to`; unspecified where they are the same cell.
room::v1::Direction DirectionToward(Cell from, Cell to);

class Replica {
 public:
  // Fails with kDataLoss for world state before the first snapshot, for a handle that is unknown or
  // enters twice, and for a view without the player itself. After a failure the replica is of no
  // further use.
  absl::Status Apply(const room::v1::ServerFrame& frame);

  // Whether a snapshot has arrived.
  bool in_room() const { return snapshots_ > 0; }
  int snapshots() const { return snapshots_; }
  const room::v1::RoomInfo& room() const { return room_; }

  // Pointers and references to an entity last until it leaves or a snapshot arrives.
  const std::map<Handle, room::v1::Entity>& entities() const { return entities_; }
  const room::v1::Entity* Find(Handle handle) const;
  // The closest such entity, or null. Without `content_id`, any of the kind but the player itself.
  const room::v1::Entity* Nearest(room::v1::EntityKind kind,
                                  std::optional<int32_t> content_id = {}) const;
  const room::v1::Entity* FindPlayer(absl::string_view name) const;

  // The player's own entity. Requires in_room().
  const room::v1::Entity& me() const { return entities_.at(me_); }
  Cell cell() const { return CellOf(me()); }

  const room::v1::Self& self() const { return self_; }
  const room::v1::Match& match() const { return match_; }
  uint32_t ack() const { return ack_; }

  const absl::btree_map<QuestId, quest::v1::QuestProgress>& quests() const { return quests_; }
  // An empty message, whose state is unspecified, for a quest that was never accepted.
  const quest::v1::QuestProgress& quest(QuestId id) const;

  const inventory::v1::Inventory& inventory() const { return inventory_; }
  // How many are in the bag, or the balance for money.
  int64_t CountOf(ItemId item) const;

 private:
  absl::Status ApplyWorld(const room::v1::ServerFrame& frame);
  absl::StatusOr<room::v1::Entity*> Known(Handle handle, absl::string_view named_by);
  absl::Status CheckHandlesInView();

  int snapshots_ = 0;
  Handle me_ = 0;
  uint32_t ack_ = 0;
  room::v1::RoomInfo room_;
  std::map<Handle, room::v1::Entity> entities_;
  room::v1::Self self_;
  room::v1::Match match_;
  absl::btree_map<QuestId, quest::v1::QuestProgress> quests_;
  inventory::v1::Inventory inventory_;
};

}  // namespace madang::client
