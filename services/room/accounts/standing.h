// Whether a player may play. Blocking, for work that runs off the loop.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>

#include <string>

#include "libs/base/ids.h"
#include "libs/postgres/connection.h"

namespace madang::room {

// Support ends a session by claiming the player under this name, as another node would.
inline constexpr absl::string_view kSupportNode = "support";

// Carries the id of a player whom a node has lost and, on a second line, that of the node which
// took it, if any did. Only a hint: the database decides.
inline constexpr const char* kTakeoverChannel = "madang:room:takeovers";

struct Standing {
  // The database's clock. Every node's tokens and resets are dated by it, so skew cannot matter.
  absl::Time now;
  bool exists = false;
  bool erased = false;
  absl::Time banned_until;
  std::string ban_reason;
  absl::Time reset_at;

  // Refuses with UNKNOWN_PLAYER.
  absl::Status CheckNotErased() const;

  // For a token or a secret made at `issued`. Refuses with UNKNOWN_PLAYER, TOKEN_INVALID or
  // PLAYER_BANNED.
  absl::Status CheckMayPlay(absl::Time issued) const;
};

// What a statement on room.players selects first, for StandingOf.
inline constexpr absl::string_view kStandingColumns =
    "clock_timestamp(), seen, erasure > 0, banned_until, ban_reason, reset_at";
inline constexpr int kStandingColumnCount = 6;
Standing StandingOf(const postgres::Row& row);

// Locks the player's row, which it makes if need be, so the answer holds until the commit.
absl::StatusOr<Standing> LockStanding(postgres::Transaction& transaction, const PlayerId& player);

// As LockStanding, for a player who has come to play, and so exists from now on.
absl::StatusOr<Standing> LockArrival(postgres::Transaction& transaction, const PlayerId& player);

}  // namespace madang::room
