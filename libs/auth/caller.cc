#include "libs/auth/caller.h"

#include <absl/strings/match.h>

#include "libs/base/refusal.h"
#include "libs/base/times.h"

namespace madang::auth {

absl::Status Caller::CheckMayRead(const PlayerId& player) const {
  if (role == Role::kNobody || (role == Role::kPlayer && name != player.value())) {
    return Refuse(REASON_NOT_YOUR_PLAYER, "a player token reads only its own player");
  }
  return absl::OkStatus();
}

absl::Status Caller::CheckIsService() const {
  if (role != Role::kNobody && role != Role::kPlayer) return absl::OkStatus();
  return Refuse(REASON_SERVICE_TOKEN_REQUIRED, "this call needs a service token");
}

absl::Status Caller::CheckMayWrite() const {
  if (role == Role::kReader) return Refuse(REASON_READ_ONLY_TOKEN, "the token is read-only");
  return CheckIsService();
}

absl::Status Caller::CheckMayUseRequestId(absl::string_view request_id) const {
  if (role != Role::kQuestService && absl::StartsWith(request_id, kClaimPrefix)) {
    return Refuse(REASON_REQUEST_ID_RESERVED, "request ids that start with \"", kClaimPrefix,
                  "\" are the quest service's own");
  }
  return absl::OkStatus();
}

absl::Status Caller::CheckValidAt(absl::Time now) const {
  if (now < starts) return Refuse(REASON_TOKEN_INVALID, "the token's `nbf` is in the future");
  if (now < expires) return absl::OkStatus();
  return Refuse(REASON_TOKEN_EXPIRED, "the token expired at ", SpellTime(expires));
}

absl::StatusOr<ProvenPlayer> Caller::AsPlayer() const {
  if (role == Role::kPlayer) return ProvenPlayer{PlayerId(name), issued};
  return Refuse(REASON_PLAYER_TOKEN_REQUIRED, "this call needs a player token");
}

}  // namespace madang::auth
