#include "libs/base/utf8.h"

#include <absl/strings/str_cat.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

namespace madang {

bool IsUtf8(absl::string_view text) {
  UErrorCode error = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int32_t>(text.size()), &error);
  return error != U_INVALID_CHAR_FOUND;
}

std::string Shorten(absl::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  size_t end = max_bytes;
  while (end > 0 && U8_IS_TRAIL(text[end])) --end;
  return absl::StrCat(text.substr(0, end), "...");
}

}  // namespace madang
