// Text that came from outside.

#pragma once

#include <absl/strings/string_view.h>

#include <cstddef>
#include <string>

namespace madang {

bool IsUtf8(absl::string_view text);

// Text of more than `max_bytes` is cut between two characters, and gets "..." after it.
std::string Shorten(absl::string_view text, size_t max_bytes);

}  // namespace madang
