// The one interpreter of the effects of skills, consumables, props and phases.

#pragma once

#include "services/room/sim/world.h"

namespace madang::sim {

// Does each effect to each of its targets, in order; one with a delay waits for TickEffects.
void RunEffects(World& world, const Source& source, const Effects& effects);

// Whether one of the effects has a target in the cell ahead.
bool ReachesAhead(World& world, const Source& source, const Effects& effects);

// Does the delayed effects that are due, and makes what spawn effects have called for.
void TickEffects(World& world);

}  // namespace madang::sim
