#include "services/room/support/record.h"

#include <absl/strings/str_cat.h>

#include <limits>

#include "libs/base/paging.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"

namespace madang::support {
namespace {

constexpr absl::string_view kRecord = R"(
  INSERT INTO room.actions (player_id, kind, actor, reason, ends_at) VALUES ($1, $2, $3, $4, $5))";

constexpr absl::string_view kForgetReasons =
    "UPDATE room.actions SET reason = '' WHERE player_id = $1 AND reason <> ''";

constexpr absl::string_view kListAll = R"(
  SELECT player_id, kind, actor, reason, created_at, ends_at, id FROM room.actions
  WHERE id < $1 ORDER BY id DESC LIMIT $2)";

constexpr absl::string_view kListOfPlayer = R"(
  SELECT player_id, kind, actor, reason, created_at, ends_at, id FROM room.actions
  WHERE (player_id, id) < ($3, $1) AND player_id >= $3 ORDER BY player_id DESC, id DESC LIMIT $2)";

constexpr int kIdColumn = 6;

v1::Action ActionOf(const postgres::Row& row) {
  const auto [player, kind, actor, reason, time, end] =
      row.As<std::string, int32_t, std::string, std::string, absl::Time, absl::Time>();
  v1::Action action;
  action.set_player_id(player);
  action.set_kind(static_cast<v1::ActionKind>(kind));
  action.set_actor(actor);
  action.set_reason(reason);
  *action.mutable_time() = ToTimestamp(time);
  if (end != absl::InfiniteFuture()) *action.mutable_end_time() = ToTimestamp(end);
  return action;
}

}  // namespace

void Record(postgres::Transaction& transaction, const Order& order, v1::ActionKind kind,
            absl::Time end) {
  transaction.Execute(kRecord,
                      {order.player, static_cast<int32_t>(kind), order.actor, order.reason, end});
}

void ForgetReasons(postgres::Transaction& transaction, const PlayerId& player) {
  transaction.Execute(kForgetReasons, {player});
}

absl::StatusOr<v1::ListActionsResponse> ListActions(postgres::Transaction& transaction,
                                                    const v1::ListActionsRequest& request) {
  RETURN_IF_ERROR(CheckText("player_id", request.player_id(), kMaxIdBytes));
  ASSIGN_OR_RETURN(const int32_t size, ParsePageSize(request.page_size()));
  ASSIGN_OR_RETURN(int64_t before,
                   ParsePageToken(request.page_token(), std::numeric_limits<int64_t>::max()));
  // One row more than the page tells whether another follows.
  ASSIGN_OR_RETURN(const postgres::Rows rows,
                   request.player_id().empty()
                       ? transaction.Query(kListAll, {before, size + 1})
                       : transaction.Query(kListOfPlayer, {before, size + 1, request.player_id()}));
  v1::ListActionsResponse page;
  for (const postgres::Row& row : rows) {
    if (page.actions_size() == size) {
      page.set_next_page_token(absl::StrCat(before));
      break;
    }
    *page.add_actions() = ActionOf(row);
    before = row.Get<int64_t>(kIdColumn);
  }
  return page;
}

}  // namespace madang::support
