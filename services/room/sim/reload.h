// Moves a running world onto another version of the content.
//
// Once `world.content` has changed, every viewer's next frame must be a snapshot.

#pragma once

#include "libs/content/content.h"
#include "services/room/sim/world.h"

namespace madang::sim {

// Call between ticks. The world changes at once, unless a round is in play: then it changes in the
// first tick of the next gathering. The version that it already runs changes nothing.
//
// Every player stays. What was set off before (arrows, delayed effects, buffs, potions being
// taken) ends as it would have, and only these keep the old version alive.
void ChangeContent(World& world, content::ContentPtr content);

// Whether the world's map or mode has left the content, and no round is in play. It runs on under
// the old version and starts no round, until its players are moved out or the content returns.
bool IsObsolete(const World& world);

// For Tick: makes a change that has waited, if it can be made now.
void TakeNextContent(World& world);

}  // namespace madang::sim
