// Writes the simulation's state as messages of the protocol. What to send is decided elsewhere.

#pragma once

#include <cstdint>

#include "madang/room/v1/room.pb.h"
#include "services/room/replication/viewer.h"
#include "services/room/sim/world.h"

namespace madang::replication {

// All but the handle and the ownership, which differ between viewers.
void WriteEntity(const sim::World& world, const sim::Entity& entity, v1::Entity& out);

// `fields` are sim::Delta::Field bits.
void WriteChange(const sim::World& world, const sim::Entity& entity, uint8_t fields,
                 v1::Change& out);

// All but the handles.
void WriteEvent(const sim::Event& event, v1::Event& out);

SelfStats StatsOf(const sim::World& world, const sim::Player& player);
void WriteSelf(const sim::World& world, const sim::Player& player, v1::Self& out);

// The world must have a match.
void WriteMatch(const sim::World& world, v1::Match& out);

}  // namespace madang::replication
