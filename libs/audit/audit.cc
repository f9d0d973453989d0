#include "libs/audit/audit.h"

#include <absl/container/btree_map.h>
#include <absl/numeric/int128.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <optional>
#include <utility>

#include "libs/audit/queries.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/connection.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "migrations/migrations.h"

namespace madang::audit {
namespace {

// How much moved, by the kind of move and the item.
using Totals = absl::btree_map<std::pair<absl::string_view, int32_t>, absl::int128>;

Totals Promised(const inventory::v1::TransactRequest& request) {
  Totals totals;
  if (request.exp() != 0) totals[{"exp", 0}] = request.exp();
  for (const auto& item : request.give()) totals[{"item given", item.item_id()}] += item.count();
  for (const auto& item : request.take()) totals[{"item taken", item.item_id()}] += item.count();
  return totals;
}

// What went to the mailbox counts as given.
absl::string_view KindOf(absl::string_view account, int64_t delta) {
  if (account == "exp" && delta > 0) return "exp";
  if ((account == "bag" || account == "mail") && delta > 0) return "item given";
  return account == "bag" ? "item taken" : "stray";
}

// `entries` is as kPayments writes them.
Totals Moved(absl::string_view entries) {
  Totals totals;
  for (const absl::string_view entry : absl::StrSplit(entries, ',', absl::SkipEmpty())) {
    const std::vector<absl::string_view> words = absl::StrSplit(entry, ' ');
    int32_t item = 0;
    int64_t delta = 0;
    const bool read = words.size() == 3 && absl::SimpleAtoi(words[1], &item) &&
                      absl::SimpleAtoi(words[2], &delta);
    totals[{read ? KindOf(words[0], delta) : "stray", item}] +=
        delta < 0 ? -absl::int128(delta) : absl::int128(delta);
  }
  return totals;
}

std::string Spell(const Totals& totals) {
  return absl::StrJoin(totals, ", ", [](std::string* out, const auto& total) {
    absl::StrAppendFormat(out, "%s #%d x%d", total.first.first, total.first.second, total.second);
  });
}

std::optional<std::string> CheckPayment(const postgres::Row& row) {
  using Text = std::string;
  const auto [player, request_id, stored, applied, entries] =
      row.As<Text, Text, Text, bool, Text>();
  const std::string claim = absl::StrCat(player, ": ", request_id);
  inventory::v1::TransactRequest request;
  if (!request.ParseFromString(stored) || request.player_id() != player ||
      request.request_id() != request_id) {
    return absl::StrCat(claim, " holds a request that is not its own");
  }
  const Totals due = applied ? Promised(request) : Totals();
  const Totals moved = Moved(entries);
  if (moved == due) return std::nullopt;
  return absl::StrCat(claim, " should have moved [", Spell(due), "] and the ledger has [",
                      Spell(moved), "]");
}

// The promises are protobuf, which SQL cannot read. A cursor keeps few of them in memory at once.
absl::StatusOr<Finding> CheckPayments(postgres::Transaction& transaction) {
  Finding finding{.rule = "each claim moved exactly what it promised, or else nothing",
                  .unit = "claims"};
  RETURN_IF_ERROR(transaction.RunScript(absl::StrCat("DECLARE payments CURSOR FOR ", kPayments)));
  while (true) {
    ASSIGN_OR_RETURN(const postgres::Rows rows, transaction.Query("FETCH 1000 FROM payments"));
    if (rows.empty()) return finding;
    for (const postgres::Row& row : rows) {
      ++finding.count;
      if (auto violation = CheckPayment(row)) finding.violations.push_back(*std::move(violation));
    }
  }
}

absl::StatusOr<Finding> Check(postgres::Transaction& transaction, const Rule& rule) {
  ASSIGN_OR_RETURN(const postgres::Rows count,
                   transaction.Query(absl::StrCat("SELECT count(*) FROM ", rule.checked_rows)));
  ASSIGN_OR_RETURN(const postgres::Rows rows, transaction.Query(rule.find_violations));
  Finding finding{.rule = rule.text, .count = count[0].Get<int64_t>(0), .unit = rule.unit};
  for (const postgres::Row& row : rows) finding.violations.push_back(row.Get<std::string>(0));
  return finding;
}

}  // namespace

absl::StatusOr<std::vector<Finding>> Audit(const std::string& database_url) {
  RETURN_IF_ERROR(migrations::CheckSchema(database_url));
  std::vector<Finding> findings;
  const auto check_all = [&](postgres::Transaction& transaction) -> absl::Status {
    // The cursor is read to its end, so it should be planned for all of its rows.
    transaction.Execute("SET LOCAL cursor_tuple_fraction = 1");
    // With the default 4 MB, grouping a large ledger goes through files on disk.
    transaction.Execute("SET LOCAL work_mem = '64MB'");
    transaction.Execute("SET LOCAL jit = off");
    for (const Rule& rule : kRules) {
      ASSIGN_OR_RETURN(findings.emplace_back(), Check(transaction, rule));
    }
    ASSIGN_OR_RETURN(findings.emplace_back(), CheckPayments(transaction));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(postgres::Connection(database_url, postgres::Workload::kBulk)
                      .InTransaction(check_all, postgres::Access::kSnapshot));
  return findings;
}

}  // namespace madang::audit
