// Several files in one fuzz input, as `tail -n +1 FILE...` prints them.

#pragma once

#include <absl/strings/str_split.h>
#include <absl/strings/string_view.h>
#include <absl/strings/strip.h>

#include <string>
#include <utility>
#include <vector>

#include "libs/content/parse/source.h"

namespace madang::content {

// Each file begins with a line "==> name <==". The sources point into `input`.
inline std::vector<Source> Unbundle(absl::string_view input) {
  std::vector<Source> sources;
  for (const absl::string_view part : absl::StrSplit(absl::StripPrefix(input, "==> "), "\n==> ")) {
    const std::pair<absl::string_view, absl::string_view> file =
        absl::StrSplit(part, absl::MaxSplits(" <==\n", 1));
    sources.push_back({std::string(file.first), file.second});
  }
  return sources;
}

}  // namespace madang::content
