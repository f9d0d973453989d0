// Checks that field options cannot express. They follow Complete, and pass over values that were
// already refused.

#pragma once

#include "libs/content/loader/draft.h"

namespace madang::content {

// Quests, items, monsters, levels and the rules.
void CheckTables(Draft& draft);

// That each map has its file, and that what stands on it stands on open cells.
void CheckMaps(Draft& draft);

// Modes, and the effects of modes, props, skills and items.
void CheckModes(Draft& draft);

}  // namespace madang::content
