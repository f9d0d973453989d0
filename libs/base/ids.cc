#include "libs/base/ids.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/utf8.h"

namespace madang {

absl::Status CheckText(absl::string_view field, absl::string_view text, size_t max_bytes) {
  if (text.size() > max_bytes) {
    return Refuse(REASON_LIMIT_EXCEEDED, field, " is longer than ", max_bytes, " bytes");
  }
  if (!IsUtf8(text) || std::ranges::any_of(text, absl::ascii_iscntrl)) {
    return Refuse(REASON_INVALID_ARGUMENT, field, " must be UTF-8 without control characters");
  }
  return absl::OkStatus();
}

absl::Status CheckReason(absl::string_view reason) {
  constexpr size_t kMaxReasonBytes = 256;
  return CheckText("reason", reason, kMaxReasonBytes);
}

absl::Status CheckIdText(absl::string_view field, absl::string_view text) {
  if (text.empty()) return Refuse(REASON_INVALID_ARGUMENT, field, " is missing");
  return CheckText(field, text, kMaxIdBytes);
}

absl::StatusOr<PlayerId> ParsePlayerId(absl::string_view text) {
  RETURN_IF_ERROR(CheckIdText("player_id", text));
  return PlayerId(std::string(text));
}

}  // namespace madang
