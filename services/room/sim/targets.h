// Finds whom an effect reaches.

#pragma once

#include <absl/container/inlined_vector.h>

#include "services/room/sim/world.h"

namespace madang::sim {

using Targets = absl::InlinedVector<Entity*, 16>;

// Only those to whom the effect can be done, and none across concealment.
Targets FindTargets(World& world, const Source& source, const content::v1::Effect& effect);

}  // namespace madang::sim
