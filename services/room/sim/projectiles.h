// Projectiles visit every cell of their way, and hit once.

#pragma once

#include "services/room/sim/world.h"

namespace madang::sim {

// The projectile keeps `source` as it is now, whatever becomes of its shooter.
void Launch(World& world, const Source& source, const content::Skill& skill);

// Lets the projectiles in its cell hit a creature that has just stepped there, which could
// otherwise swap cells with one and pass unharmed.
void MeetProjectiles(World& world, const Entity& walker);

void TickProjectiles(World& world);

}  // namespace madang::sim
