// Which file gives each map its cells. That is known only when every folder has been read, since a
// later WorldData.json may name a file.

#pragma once

#include <absl/strings/string_view.h>

#include <cstdint>
#include <optional>

#include "libs/content/loader/draft.h"
#include "libs/content/parse/source.h"

namespace madang::content {

// 1 for "map_001.txt" and "map_001.tmj". By-products such as "map_001_collision.txt" have no id.
std::optional<int32_t> MapIdOf(absl::string_view lower_case_name);

// Reads the maps among the draft's sources and those that its entries name.
void ReadMapFiles(const Encodings& encodings, Draft& draft);

// Gives an entry to every map file that WorldData.json does not list.
void AddMapEntries(Draft& draft);

}  // namespace madang::content
