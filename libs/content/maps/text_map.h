// Reads Map_001.txt and its like.

#pragma once

#include <absl/strings/string_view.h>

#include <cstdint>
#include <optional>

#include "libs/content/grid.h"
#include "libs/content/parse/report.h"
#include "libs/content/regions.h"

namespace madang::content {

inline constexpr int32_t kMaxMapSide = 4096;
inline constexpr int64_t kMaxCoordinate = 1'000'000;

// Reports, and returns false for, a map that is too large or too far from (0, 0).
bool CheckMapSize(Box box, Where where, Report& report);

// Four lines give MinX, MaxX, MinY and MaxY; rows of digits follow from the top, and '1' blocks.
// Reports, and returns nothing for, a map that is too large or does not match its header.
std::optional<Grid> ParseTextMap(absl::string_view text, Where file, Report& report);

}  // namespace madang::content
