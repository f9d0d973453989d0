// Makes a world and moves it forward.
//
// The simulation does no I/O and reads no clock: the same content, seed, calls and times give the
// same game. One thread uses a world, in this order:
//
//   Tick, then BuildFrame for every viewer, then anything else (requests, inputs, arrivals).

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "services/room/sim/world.h"

namespace madang::sim {

// A room of the open world. Refuses with REASON_UNKNOWN_PLACE.
absl::StatusOr<World> MakeWorld(content::ContentPtr content, PlaceId map, uint64_t seed);

// A match room, on the mode's own map. Its rounds count on from `rounds_before`. Refuses with
// REASON_UNKNOWN_MODE.
absl::StatusOr<World> MakeMatchWorld(content::ContentPtr content, absl::string_view mode,
                                     uint64_t seed, uint32_t rounds_before = 0);

// Moves the world on by `elapsed`, the real time since the last tick. The result, which is also
// `world.output`, stays as it is until the next tick, whatever else is called meanwhile.
const Output& Tick(World& world, Time elapsed);

}  // namespace madang::sim
