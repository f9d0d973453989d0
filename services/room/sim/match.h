// Runs a mode's phases. What they are, and who may do what in each, is all content.

#pragma once

#include <absl/status/status.h>

#include <cstdint>

#include "services/room/sim/world.h"

namespace madang::sim {

// Whether this is a match room that is gathering players for a round.
bool IsWaiting(const World& world);

// Requires a match.
uint32_t RoundsBegun(const World& world);

// Whether AddPlayer would succeed.
bool HasFreeSeat(const World& world);

// While results cannot be queued, no round starts.
void SetResultsBacklogged(World& world, bool backlogged);

// Shows the stored result of `round` and lets the match go on. Does nothing for any other round.
void FinishRound(World& world, uint32_t round);

// For the other systems.

// The role of a player who arrives now.
Role RoleOfNewcomer(const World& world);

// The player first puts down its prop, which so stays where it was last seen.
void ChangeRole(World& world, Player& player, Role role);

absl::Status SetReady(World& world, Player& player, bool ready);

// Has the public state of the match, if there is one, sent again.
void NoteMatchChange(World& world);

// Enters the first phase.
void StartMatch(World& world);

// While the room gathers, gives it another version of its mode, and everyone the first role. Call
// ApplyPhase once the world fits its map again.
void ChangeMode(World& world, const content::v1::Mode& mode);

// Deals the phase's roles, and puts its rules in force.
void ApplyPhase(World& world);

// Ends the phase if it is due.
void TickMatch(World& world);

}  // namespace madang::sim
