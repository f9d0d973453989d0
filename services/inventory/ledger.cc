#include "services/inventory/ledger.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <utility>
#include <vector>

#include "libs/base/check.h"
#include "libs/base/paging.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"

namespace madang::inventory {
namespace {

constexpr char kLoadPage[] = R"(
  SELECT version, 'ACCOUNT_' || upper(account), item_id, delta, reason, actor, request_id,
         created_at, line
  FROM inventory.ledger WHERE player_id = $1 AND (version, line) < ($2, $3)
  ORDER BY version DESC, line DESC LIMIT $4)";

v1::LedgerEntry EntryIn(const postgres::Row& row) {
  using Text = std::string;
  const auto [version, account_name, item, delta, reason, actor, request_id, time] =
      row.As<int64_t, Text, int32_t, int64_t, Text, Text, Text, absl::Time>();
  v1::Account account = v1::ACCOUNT_UNSPECIFIED;
  CHECK(v1::Account_Parse(account_name, &account));
  v1::LedgerEntry entry;
  entry.set_version(version);
  entry.set_account(account);
  entry.set_item_id(item);
  entry.set_delta(delta);
  entry.set_reason(reason);
  entry.set_actor(actor);
  entry.set_request_id(request_id);
  *entry.mutable_time() = ToTimestamp(time);
  return entry;
}

}  // namespace

Ledger::Ledger(std::string database_url)
    : connection_(std::move(database_url)),
      batcher_({.max_waiting_per_lane = 256}, [this](size_t /*lane*/, std::vector<Page>& pages) {
        for (const Page& page : pages) page.done(Read(page));
      }) {}

absl::Status Ledger::List(const v1::ListLedgerRequest& request, Done done) {
  Page page{.done = std::move(done)};
  ASSIGN_OR_RETURN(page.player, ParsePlayerId(request.player_id()));
  ASSIGN_OR_RETURN(page.size, ParsePageSize(request.page_size()));
  if (!request.page_token().empty()) {
    const std::pair<absl::string_view, absl::string_view> place =
        absl::StrSplit(request.page_token(), absl::MaxSplits('.', 1));
    if (!absl::SimpleAtoi(place.first, &page.version) ||
        !absl::SimpleAtoi(place.second, &page.line)) {
      return BadPageToken();
    }
  }
  if (batcher_.Submit(PlayerId(), page)) return absl::OkStatus();
  return Refuse(REASON_BUSY, "too many pages are waiting for the database");
}

absl::StatusOr<v1::ListLedgerResponse> Ledger::Read(const Page& page) {
  // One more than asked tells whether there is another page.
  ASSIGN_OR_RETURN(
      const postgres::Rows rows,
      connection_.Query(kLoadPage, {page.player, page.version, page.line, page.size + 1}));
  v1::ListLedgerResponse response;
  for (const postgres::Row& row : rows) {
    if (response.entries_size() < page.size) *response.add_entries() = EntryIn(row);
  }
  if (std::ssize(rows) > page.size) {
    const postgres::Row& last = rows[page.size - 1];
    response.set_next_page_token(absl::StrCat(last.Get<int64_t>(0), ".", last.Get<int32_t>(8)));
  }
  return response;
}

}  // namespace madang::inventory
