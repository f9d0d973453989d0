#pragma once

#include <absl/strings/str_cat.h>

#include <string>

namespace madang::bench {

// The text of a map file: `side` by `side` cells without a wall, from (0, 0).
inline std::string OpenMap(int side) {
  std::string text = absl::StrCat("0\n", side - 1, "\n0\n", side - 1, "\n");
  for (int row = 0; row < side; ++row) absl::StrAppend(&text, std::string(side, '0'), "\n");
  return text;
}

}  // namespace madang::bench
