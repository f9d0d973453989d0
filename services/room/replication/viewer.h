// What one player has been told of a world, and the frames that keep it up to date.

#pragma once

#include <cstdint>

#include "madang/room/v1/room.pb.h"
#include "services/room/replication/handles.h"
#include "services/room/sim/world.h"

namespace madang::replication {

namespace v1 = room::v1;

// The numbers of v1::Self, to tell cheaply whether they changed.
struct SelfStats {
  int64_t mp = 0;
  int64_t max_mp = 0;
  int64_t attack = 0;
  int64_t defence = 0;

  friend bool operator==(const SelfStats&, const SelfStats&) = default;
};

// One for each seat and world. Its first frame is a snapshot. frame_builder.h fills the frames.
struct Viewer {
  explicit Viewer(sim::EntityId player) : self(player) {}

  // Makes the next frame a snapshot. Call it whenever a frame was not built or will not arrive.
  void Reset() { needs_snapshot = true; }

  // The entity that the input's handle names now, or nobody.
  sim::EntityId TargetOf(const v1::ClientFrame& input) const {
    return handles.EntityOf(input.has_grab() ? input.grab() : input.pick_up());
  }

  sim::EntityId self;
  bool needs_snapshot = true;
  Handles handles;

  // As of the last frame.
  Cell cell;
  content::Box bounds;
  sim::Role role = 0;
  uint32_t ack = 0;
  uint32_t rules_version = 0;
  uint32_t match_version = 0;
  SelfStats stats;
};

}  // namespace madang::replication
