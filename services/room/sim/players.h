// Players' arrivals, stats and departures. A `player` argument must be in the world.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "services/room/sim/world.h"

namespace madang::sim {

// What the inventory says about a player's strength. Items that the content lacks add nothing.
struct Gear {
  int32_t level = 1;
  std::vector<ItemId> worn;
};

// What a player takes from one room of the world to the next, so that leaving refreshes nothing.
struct Vitals {
  int32_t hp = 0;
  int32_t mp = 0;
  // These times count from the moment of leaving.
  Time next_step_at = Time::min();
  std::vector<Cooldown> cooldowns;
  // How long ago that was.
  Time age{};
};

struct Arrival {
  PlayerId id;
  std::string name;
  // The player appears here or on the nearest free cell. Without a cell that can be played on, or
  // with no HP left, it appears at the start, in the second case with full HP.
  std::optional<Cell> cell;
  Gear gear;
  // Full by default.
  std::optional<Vitals> vitals;
};

// Refuses with REASON_ROOM_FULL when a match has no seat left. The player begins connected.
absl::StatusOr<EntityId> AddPlayer(World& world, Arrival arrival);

// Puts down the player's prop and drops its waiting inputs.
void RemovePlayer(World& world, EntityId player);

// Either way the waiting inputs and the ack are forgotten, since a new connection numbers its
// inputs afresh. A player who drops puts down its prop, and stays in the world.
void SetConnected(World& world, EntityId player, bool connected);

// A higher level restores HP and MP.
void SetGear(World& world, EntityId player, const Gear& gear);

// While a player's requests cannot be queued, the inputs that may make some are refused as BUSY.
void SetBacklogged(World& world, EntityId player, bool backlogged);

// Lets a player move again after a Travel request failed.
void CancelTravel(World& world, EntityId player);

Cell CellOf(const World& world, EntityId player);
Vitals VitalsOf(const World& world, EntityId player);
bool IsTravelling(const World& world, EntityId player);

// For the other systems.

// Works out the player's stats and speed afresh from its gear and the phase.
void RefreshStats(World& world, Player& player);

// Moves the player to a free cell of its role's start.
void SendToStart(World& world, Player& player);

// Brings back the dead, restores MP and reports the places that were entered.
void TickPlayer(World& world, Player& player);

// Reports the places that the player has entered since the last call.
void NotePlaces(World& world, Player& player);

}  // namespace madang::sim
