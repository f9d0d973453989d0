// Applies the field options that need every folder to have been read.

#pragma once

#include <set>
#include <string>

#include "libs/content/loader/draft.h"

namespace madang::content {

// Fills in defaults and client fields, and sorts the top-level lists by key.
// Reports missing fields, ids that are defined twice or not at all, and unknown keys.
void Complete(Draft& draft);

// The names in clientFields, folded.
std::set<std::string> ClientKeys(const v1::GameData& data);

}  // namespace madang::content
