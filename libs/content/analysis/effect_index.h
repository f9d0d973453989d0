// The effects that play can set off, for the quest analysis.

#pragma once

#include <vector>

#include "madang/content/v1/content.pb.h"

namespace madang::content {

// Those of every skill, consumable and phase, and of each prop that lies on a map or is spawned by
// one of these effects. The pointers are into `data`.
std::vector<const v1::Effect*> EffectsInPlay(const v1::GameData& data);

}  // namespace madang::content
