// What the paged methods ask of `page_size` and `page_token`.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/numbers.h>
#include <absl/strings/string_view.h>

#include <cstdint>

#include "libs/base/refusal.h"

namespace madang {

inline constexpr int32_t kMaxPageSize = 1000;

// `usual` where the request leaves it out. Refuses with INVALID_ARGUMENT or LIMIT_EXCEEDED.
inline absl::StatusOr<int32_t> ParsePageSize(int32_t asked, int32_t usual = 100) {
  if (asked >= 0 && asked <= kMaxPageSize) return asked == 0 ? usual : asked;
  return Refuse(asked < 0 ? REASON_INVALID_ARGUMENT : REASON_LIMIT_EXCEEDED,
                "page_size must be from 0 to ", kMaxPageSize);
}

inline absl::Status BadPageToken() {
  return Refuse(REASON_INVALID_ARGUMENT, "page_token is not one that this method gave");
}

// For a token that is one number. The first page has no token, and gets `start`.
template <typename Key>
absl::StatusOr<Key> ParsePageToken(absl::string_view token, Key start) {
  if (!token.empty() && !absl::SimpleAtoi(token, &start)) return BadPageToken();
  return start;
}

}  // namespace madang
