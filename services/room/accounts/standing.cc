#include "services/room/accounts/standing.h"

#include <absl/strings/str_cat.h>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"

namespace madang::room {
namespace {

absl::StatusOr<Standing> Lock(postgres::Transaction& transaction, const PlayerId& player,
                              bool arrives) {
  static const std::string sql = absl::StrCat(R"(
    INSERT INTO room.players AS p (player_id, seen) VALUES ($1, $2)
    ON CONFLICT (player_id) DO UPDATE SET seen = p.seen OR $2 RETURNING )",
                                              kStandingColumns);
  ASSIGN_OR_RETURN(const postgres::Rows rows, transaction.Query(sql, {player, arrives}));
  return StandingOf(rows[0]);
}

}  // namespace

absl::Status Standing::CheckNotErased() const {
  return erased ? Refuse(REASON_UNKNOWN_PLAYER, "the player has been erased") : absl::OkStatus();
}

absl::Status Standing::CheckMayPlay(absl::Time issued) const {
  RETURN_IF_ERROR(CheckNotErased());
  if (issued < reset_at) {
    return Refuse(REASON_TOKEN_INVALID,
                  "the player's device was reset, so older secrets and tokens no longer play");
  }
  if (banned_until <= now) return absl::OkStatus();
  const bool ends = banned_until != absl::InfiniteFuture();
  return Refuse(REASON_PLAYER_BANNED, "the player is banned",
                ends ? " until " + SpellTime(banned_until) : "", ": ", ban_reason);
}

Standing StandingOf(const postgres::Row& row) {
  const auto [now, seen, erased, banned_until, ban_reason, reset_at] =
      row.As<absl::Time, bool, bool, absl::Time, std::string, absl::Time>();
  return {now, seen && !erased, erased, banned_until, ban_reason, reset_at};
}

absl::StatusOr<Standing> LockStanding(postgres::Transaction& transaction, const PlayerId& player) {
  return Lock(transaction, player, /*arrives=*/false);
}

absl::StatusOr<Standing> LockArrival(postgres::Transaction& transaction, const PlayerId& player) {
  return Lock(transaction, player, /*arrives=*/true);
}

}  // namespace madang::room
