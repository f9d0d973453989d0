#include "services/room/support/changes.h"

#include <absl/strings/str_cat.h>

#include <optional>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "services/room/accounts/devices.h"
#include "services/room/accounts/standing.h"

namespace madang::support {
namespace {

using postgres::Rows;
using postgres::Transaction;
using room::kSupportNode;
using room::Standing;

// A ban for longer than this has no end.
constexpr absl::Duration kLongestBan = absl::Hours(24 * 365 * 1000);

constexpr absl::string_view kReadRest = R"(, name, map_id, erasure, device.created_at IS NOT NULL,
    device.last_login_at
  FROM room.players p LEFT JOIN LATERAL (
    SELECT created_at, last_login_at FROM room.devices
    WHERE player_id = p.player_id AND created_at >= p.reset_at LIMIT 1) device ON true
  WHERE player_id = $1)";

constexpr absl::string_view kBan =
    "UPDATE room.players SET node = $2, banned_until = $3, ban_reason = $4 WHERE player_id = $1";

constexpr absl::string_view kUnban = R"(
  UPDATE room.players SET banned_until = DEFAULT, ban_reason = DEFAULT
  WHERE player_id = $1 AND banned_until > clock_timestamp() RETURNING true)";

// Earlier devices stay, so that they are refused and not taken for new players.
constexpr absl::string_view kReset =
    "UPDATE room.players SET node = $2, reset_at = $3 WHERE player_id = $1";
constexpr absl::string_view kAddDevice = R"(
  INSERT INTO room.devices (secret_hash, player_id, created_at, last_login_at)
  VALUES ($1, $2, $3, NULL))";

// The row stays, with nothing but the id: it is what refuses the tokens that are still about.
constexpr absl::string_view kBeginErasure = R"(
  UPDATE room.players
  SET erasure = 1, node = $2, name = DEFAULT, map_id = NULL, x = NULL, y = NULL,
      left_at = NULL, hp = NULL, mp = NULL, step_wait_us = NULL, cooling_skills = NULL,
      cooling_us = NULL, banned_until = DEFAULT, ban_reason = DEFAULT, reset_at = DEFAULT
  WHERE player_id = $1)";
constexpr absl::string_view kDeleteDevices = "DELETE FROM room.devices WHERE player_id = $1";
constexpr absl::string_view kDeleteDebts = "DELETE FROM room.debts WHERE player_id = $1";
constexpr absl::string_view kFinishErasure =
    "UPDATE room.players SET erasure = 2 WHERE player_id = $1 AND erasure = 1 RETURNING true";

void Describe(const Standing& standing, v1::Account& account) {
  account.set_exists(standing.exists);
  if (standing.reset_at != absl::InfinitePast()) {
    *account.mutable_reset_time() = ToTimestamp(standing.reset_at);
  }
  if (standing.banned_until <= standing.now) return;
  account.mutable_ban()->set_reason(standing.ban_reason);
  if (standing.banned_until != absl::InfiniteFuture()) {
    *account.mutable_ban()->mutable_end_time() = ToTimestamp(standing.banned_until);
  }
}

}  // namespace

absl::StatusOr<v1::Account> ReadAccount(Transaction& transaction, const PlayerId& player) {
  static const std::string sql = absl::StrCat("SELECT ", room::kStandingColumns, kReadRest);
  ASSIGN_OR_RETURN(const Rows rows, transaction.Query(sql, {player}));
  v1::Account account;
  account.set_player_id(player.value());
  if (rows.empty()) return account;
  const postgres::Row& row = rows[0];
  Describe(room::StandingOf(row), account);
  int column = room::kStandingColumnCount;
  account.set_name(row.Get<std::string>(column++));
  if (const auto map = row.Get<std::optional<int32_t>>(column++)) account.set_map_id(*map);
  account.set_erasure(static_cast<v1::ErasureState>(row.Get<int32_t>(column++)));
  account.set_has_device(row.Get<bool>(column++));
  if (const auto login = row.Get<std::optional<absl::Time>>(column)) {
    *account.mutable_last_login_time() = ToTimestamp(*login);
  }
  return account;
}

absl::StatusOr<absl::Time> AllowToken(Transaction& transaction, const Order& order,
                                      absl::Duration lifetime) {
  ASSIGN_OR_RETURN(const Standing standing, room::LockArrival(transaction, order.player));
  RETURN_IF_ERROR(standing.CheckMayPlay(standing.now));
  Record(transaction, order, v1::ACTION_KIND_ISSUE_TOKEN, standing.now + lifetime);
  return standing.now;
}

absl::Status Unban(Transaction& transaction, const Order& order) {
  ASSIGN_OR_RETURN(const Rows lifted, transaction.Query(kUnban, {order.player}));
  if (!lifted.empty()) Record(transaction, order, v1::ACTION_KIND_UNBAN);
  return absl::OkStatus();
}

absl::Status Ban(Transaction& transaction, const Order& order, absl::Time end) {
  if (order.reason.empty()) return Refuse(REASON_INVALID_ARGUMENT, "a ban needs a reason");
  ASSIGN_OR_RETURN(const Standing standing, room::LockStanding(transaction, order.player));
  RETURN_IF_ERROR(standing.CheckNotErased());
  if (end <= standing.now) return Refuse(REASON_INVALID_ARGUMENT, "end_time has already passed");
  if (end > standing.now + kLongestBan) end = absl::InfiniteFuture();
  transaction.Execute(kBan, {order.player, kSupportNode, end, order.reason});
  Record(transaction, order, v1::ACTION_KIND_BAN, end);
  return absl::OkStatus();
}

absl::Status ResetDevice(Transaction& transaction, const Order& order,
                         const std::string& new_secret) {
  ASSIGN_OR_RETURN(const Standing standing, room::LockStanding(transaction, order.player));
  RETURN_IF_ERROR(standing.CheckNotErased());
  if (!standing.exists) {
    return Refuse(REASON_UNKNOWN_PLAYER,
                  "this id has never logged in, so it has no device to reset");
  }
  transaction.Execute(kReset, {order.player, kSupportNode, standing.now});
  transaction.Execute(kAddDevice, {room::HashOfSecret(new_secret), order.player, standing.now});
  Record(transaction, order, v1::ACTION_KIND_RESET_DEVICE);
  return absl::OkStatus();
}

absl::Status BeginErasure(Transaction& transaction, const Order& order) {
  ASSIGN_OR_RETURN(const Standing standing, room::LockStanding(transaction, order.player));
  if (standing.erased) return absl::OkStatus();
  transaction.Execute(kBeginErasure, {order.player, kSupportNode});
  ForgetReasons(transaction, order.player);
  Record(transaction, order, v1::ACTION_KIND_BEGIN_ERASURE);
  return absl::OkStatus();
}

absl::Status FinishErasure(Transaction& transaction, const Order& order) {
  // The player first, as a room node locks them.
  ASSIGN_OR_RETURN(const Rows finished, transaction.Query(kFinishErasure, {order.player}));
  transaction.Execute(kDeleteDevices, {order.player});
  transaction.Execute(kDeleteDebts, {order.player});
  if (!finished.empty()) Record(transaction, order, v1::ACTION_KIND_FINISH_ERASURE);
  return absl::OkStatus();
}

}  // namespace madang::support
