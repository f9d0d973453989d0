// Spells out skill types and potions as effects, so that rooms need only one interpreter.

#pragma once

#include "madang/content/v1/content.pb.h"

namespace madang::content {

// Puts the effects of each skill's type, and of each consumable's heal_val, before its own.
void AddBuiltInEffects(v1::GameData& data);

}  // namespace madang::content
