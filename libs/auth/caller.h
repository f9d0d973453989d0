// Who is calling, as a verified token says, and what that caller may do.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>

#include <cstdint>
#include <string>

#include "libs/base/ids.h"

namespace madang::auth {

// Request ids with this prefix pay quest rewards. Whoever could use one first could void a reward.
inline constexpr absl::string_view kClaimPrefix = "claim:";

enum class Role : uint8_t {
  kNobody,        // Sent no token, to a method that needs none.
  kPlayer,        // Plays through the room, and reads its own quests and inventory.
  kReader,        // A service that reads any player's.
  kWriter,        // A service that also changes them.
  kQuestService,  // A writer that may also use kClaimPrefix.
};

struct Caller {
  Role role = Role::kNobody;
  std::string name;  // The player's id, or the service's name.
  absl::Time expires = absl::InfiniteFuture();

  // Refuses with NOT_YOUR_PLAYER.
  absl::Status CheckMayRead(const PlayerId& player) const;

  // Refuses with SERVICE_TOKEN_REQUIRED or READ_ONLY_TOKEN.
  absl::Status CheckMayWrite() const;

  // Refuses with REQUEST_ID_RESERVED.
  absl::Status CheckMayUseRequestId(absl::string_view request_id) const;

  // Refuses with TOKEN_EXPIRED. For streams, which outlive the moment of verification.
  absl::Status CheckNotExpired(absl::Time now) const;

  // The player that the token names. Refuses with PLAYER_TOKEN_REQUIRED.
  absl::StatusOr<PlayerId> AsPlayer() const;
};

}  // namespace madang::auth
