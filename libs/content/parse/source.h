// From folders to UTF-8 text.

#pragma once

#include <absl/strings/string_view.h>

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libs/content/parse/report.h"

namespace madang::content {

inline constexpr size_t kMaxFileBytes = size_t{64} << 20U;

struct Source {
  std::filesystem::path path;
  // Set for a file that is compiled in.
  std::optional<absl::string_view> bytes;
};

// The config file's `encodings`.
using Encodings = std::map<std::string, std::string>;

// The files that lie directly in `folder`, by name. Returns nothing if it cannot be listed.
std::optional<std::vector<Source>> ListFolder(const std::filesystem::path& folder, Report& report);

std::vector<Source> SampleGame();

bool IsKnownEncoding(const std::string& name);

// The file as UTF-8 with '\n' line ends and no byte-order mark. Reports, and returns nothing for, a
// file that is unreadable, too large, empty, wrongly encoded or left in mid-merge.
std::optional<std::string> ReadText(const Source& source, const Encodings& encodings,
                                    Report& report);

// Whether `text` is UTF-8 without a NUL, which protobuf and PostgreSQL can both carry.
bool IsStorableText(absl::string_view text);

}  // namespace madang::content
