#include "libs/auth/caller.h"

#include <absl/strings/match.h>

#include "libs/base/refusal.h"

namespace madang::auth {

absl::Status Caller::CheckMayRead(const PlayerId& player) const {
  if (role == Role::kNobody || (role == Role::kPlayer && name != player.value())) {
    return Refuse(REASON_NOT_YOUR_PLAYER, "a player token reads only its own player");
  }
  return absl::OkStatus();
}

absl::Status Caller::CheckMayWrite() const {
  if (role == Role::kWriter || role == Role::kQuestService) return absl::OkStatus();
  if (role == Role::kReader) return Refuse(REASON_READ_ONLY_TOKEN, "the token is read-only");
  return Refuse(REASON_SERVICE_TOKEN_REQUIRED, "this call needs a service token");
}

absl::Status Caller::CheckMayUseRequestId(absl::string_view request_id) const {
  if (role != Role::kQuestService && absl::StartsWith(request_id, kClaimPrefix)) {
    return Refuse(REASON_REQUEST_ID_RESERVED, "request ids that start with \"", kClaimPrefix,
                  "\" are the quest service's own");
  }
  return absl::OkStatus();
}

absl::Status Caller::CheckNotExpired(absl::Time now) const {
  if (now < expires) return absl::OkStatus();
  return Refuse(REASON_TOKEN_EXPIRED, "the token expired at ",
                absl::FormatTime(expires, absl::UTCTimeZone()));
}

absl::StatusOr<PlayerId> Caller::AsPlayer() const {
  if (role == Role::kPlayer) return PlayerId(name);
  return Refuse(REASON_PLAYER_TOKEN_REQUIRED, "this call needs a player token");
}

}  // namespace madang::auth
