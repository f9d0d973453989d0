// The last step of a load: the fields that follow from other fields.

#pragma once

#include "libs/content/loader/draft.h"

namespace madang::content {

// Whether the files say what is on the maps. If not, Normalize decides.
bool HasWorld(const Draft& draft);

// The draft must have no errors.
void Normalize(Draft& draft);

}  // namespace madang::content
