// What monsters do: idle, notice, chase, attack, give up and go home.

#pragma once

#include "services/room/sim/world.h"

namespace madang::sim {

// An idle monster only looks around twice a second, and in an empty room none does anything.
// Their path searches together visit at most the rules' path_cells_per_tick, and at most the
// world's path_allowance.
void TickMonsters(World& world);

}  // namespace madang::sim
