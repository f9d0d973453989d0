// Decides who holds each prop, and who may see it.

#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <string>

#include "services/room/sim/world.h"

namespace madang::sim {

// Makes the props of the map.
void PlaceProps(World& world);

void SummonProp(World& world, int32_t prop_id, Cell near, Time expires_at);

// A prop of the map returns to its place after its respawn time.
void RemoveProp(World& world, Prop& prop);

// These four change nothing when they refuse.
absl::Status GrabProp(World& world, Player& player, EntityId prop);
absl::Status ReleaseProp(World& world, Player& player, const v1::Release& release);
absl::Status UseProp(World& world, Player& player);
absl::Status SetPropState(World& world, Player& player, const std::string& state);

// Puts down whatever `player` holds, on the nearest free cell, and sets off no effects. Does
// nothing for empty hands.
void DropHeldProp(World& world, Player& player);

// Works out every prop's audience for a new phase, once the players have theirs.
void ConcealProps(World& world);

// Removes the props whose time is up, and brings back those whose time has come.
void TickProps(World& world);

}  // namespace madang::sim
