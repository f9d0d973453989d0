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

// A player, and the age of the proof: a device reset voids every proof from before it.
struct ProvenPlayer {
  PlayerId id;
  absl::Time issued;
};

struct Caller {
  Role role = Role::kNobody;
  std::string name;  // The player's id, or the service's name.
  absl::Time expires = absl::InfiniteFuture();
  absl::Time issued = absl::InfinitePast();
  absl::Time starts = absl::InfinitePast();

  // Refuses with NOT_YOUR_PLAYER.
  absl::Status CheckMayRead(const PlayerId& player) const;

  // Refuses with SERVICE_TOKEN_REQUIRED.
  absl::Status CheckIsService() const;

  // Refuses with SERVICE_TOKEN_REQUIRED or READ_ONLY_TOKEN.
  absl::Status CheckMayWrite() const;

  // Refuses with REQUEST_ID_RESERVED.
  absl::Status CheckMayUseRequestId(absl::string_view request_id) const;

  // Refuses with TOKEN_EXPIRED, or with TOKEN_INVALID before `starts`.
  absl::Status CheckValidAt(absl::Time now) const;

  // The player that the token names. Refuses with PLAYER_TOKEN_REQUIRED.
  absl::StatusOr<ProvenPlayer> AsPlayer() const;
};

}  // namespace madang::auth
