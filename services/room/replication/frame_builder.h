// Turns a tick into one player's frame: the difference between what it knew and what it may see.

#pragma once

#include "madang/room/v1/room.pb.h"
#include "services/room/replication/viewer.h"
#include "services/room/sim/world.h"

namespace madang::replication {

// Adds the ack and the world's parts to `frame`, and returns whether there were any. Clear and
// reuse one frame, and nothing is allocated.
//
// Call it once for each tick, before anything else changes the world, or else Reset the viewer.
bool BuildFrame(const sim::World& world, Viewer& viewer, v1::ServerFrame& frame);

}  // namespace madang::replication
