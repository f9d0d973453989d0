#include "services/inventory/store.h"

#include <absl/container/btree_set.h>

#include <algorithm>
#include <array>
#include <optional>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/group_commit.h"

namespace madang::inventory {
namespace {

using postgres::Bytes;
using postgres::Columns;
using postgres::Row;
using postgres::Transaction;

// None of these leaves the planner a join to order, so each stays an index look-up per key
// whatever the size of the tables when it was planned.

// One statement, so that a version and its balances are of the same instant.
constexpr char kLoadBelongings[] = R"(
  SELECT player_id, NULL, 0, version FROM inventory.players WHERE player_id = ANY($1)
  UNION ALL
  SELECT player_id, account, item_id, count FROM inventory.balances WHERE player_id = ANY($1))";

constexpr char kLoadVersions[] =
    "SELECT player_id, version FROM inventory.players WHERE player_id = ANY($1)";

constexpr char kLoadOutcomes[] = R"(
  SELECT asked.player_id, asked.request_id, fingerprint, refusal, refusal_message, receipt
  FROM unnest($1, $2) AS asked (player_id, request_id),
  LATERAL (SELECT * FROM inventory.outcomes
           WHERE player_id = asked.player_id AND request_id = asked.request_id LIMIT 1) AS stored)";

constexpr char kSaveVersions[] = R"(
  INSERT INTO inventory.players (player_id, version) SELECT * FROM unnest($1, $2)
  ON CONFLICT (player_id) DO UPDATE SET version = excluded.version)";

constexpr char kSaveBalances[] = R"(
  INSERT INTO inventory.balances (player_id, account, item_id, count)
  SELECT * FROM unnest($1, $2, $3, $4)
  ON CONFLICT (player_id, account, item_id) DO UPDATE SET count = excluded.count)";

constexpr char kDeleteBalances[] = R"(
  DELETE FROM inventory.balances
  WHERE player_id = ANY($1) AND (player_id, account, item_id) IN (SELECT * FROM unnest($1, $2, $3)))";

constexpr char kAddEntries[] = R"(
  INSERT INTO inventory.ledger
    (player_id, version, line, account, item_id, delta, request_id, reason, actor)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9))";

constexpr char kAddOutcomes[] = R"(
  INSERT INTO inventory.outcomes
    (player_id, request_id, fingerprint, refusal, refusal_message, receipt)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6))";

// In the order of Account.
constexpr std::array<absl::string_view, 4> kAccountNames = {"bag", "worn", "mail", "exp"};

absl::string_view NameOf(Account account) { return kAccountNames[static_cast<size_t>(account)]; }

Account AccountNamed(absl::string_view name) {
  const auto* found = std::ranges::find(kAccountNames, name);
  CHECK(found != kAccountNames.end());
  return static_cast<Account>(found - kAccountNames.begin());
}

absl::StatusOr<BelongingsByPlayer> ReadBelongings(const absl::StatusOr<postgres::Rows>& rows) {
  RETURN_IF_ERROR(rows.status());
  BelongingsByPlayer belongings;
  for (const Row& row : *rows) {
    const auto [player, account, item, number] =
        row.As<PlayerId, std::optional<std::string>, ItemId, int64_t>();
    if (account) {
      belongings[player].balances[{AccountNamed(*account), item}] = number;
    } else {
      belongings[player].version = number;
    }
  }
  return belongings;
}

void AddEntries(Transaction& transaction, const std::vector<Posting>& postings) {
  Columns lines;
  for (const Posting& posting : postings) {
    const auto& [player, request_id] = posting.request;
    int32_t line = 0;
    for (const auto& [key, delta] : posting.entries) {
      lines.Add({player, posting.version, ++line, NameOf(key.account), key.item, delta, request_id,
                 posting.reason, posting.actor});
    }
  }
  transaction.ExecuteIfAny(kAddEntries, std::move(lines));
}

}  // namespace

void LockPlayers(Transaction& transaction, const std::vector<PlayerId>& players) {
  postgres::LockPlayers(transaction, "inventory.players", players);
}

absl::StatusOr<BelongingsByPlayer> LoadBelongings(Transaction& transaction,
                                                  const std::vector<PlayerId>& players) {
  return ReadBelongings(transaction.Query(kLoadBelongings, {players}));
}

absl::StatusOr<BelongingsByPlayer> LoadBelongings(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players) {
  return ReadBelongings(connection.Query(kLoadBelongings, {players}));
}

absl::StatusOr<Outcomes> LoadOutcomes(Transaction& transaction,
                                      const std::vector<RequestKey>& requests) {
  Outcomes outcomes;
  if (requests.empty()) return outcomes;
  Columns keys;
  for (const auto& [player, request_id] : requests) keys.Add({player, request_id});
  ASSIGN_OR_RETURN(const postgres::Rows rows,
                   transaction.Query(kLoadOutcomes, std::move(keys).ToParams()));
  for (const Row& row : rows) {
    using Text = std::string;
    const auto [player, request_id, fingerprint, reason, message, receipt] =
        row.As<PlayerId, Text, Text, std::optional<Text>, std::optional<Text>, Text>();
    Outcome& outcome = outcomes[{player, request_id}];
    outcome.fingerprint = fingerprint;
    if (reason) outcome.refusal = MakeRefusal(ReasonNamed(*reason), message.value_or(""));
    outcome.receipt.ParseFromString(receipt);
  }
  return outcomes;
}

absl::StatusOr<std::vector<int64_t>> LoadVersions(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players) {
  ASSIGN_OR_RETURN(const postgres::Rows rows, connection.Query(kLoadVersions, {players}));
  absl::flat_hash_map<PlayerId, int64_t> stored;
  for (const Row& row : rows) stored[row.Get<PlayerId>(0)] = row.Get<int64_t>(1);
  std::vector<int64_t> versions;
  for (const PlayerId& player : players) versions.push_back(stored[player]);
  return versions;
}

void SavePostings(Transaction& transaction, const std::vector<Posting>& postings,
                  const BelongingsByPlayer& belongings) {
  absl::btree_map<PlayerId, absl::btree_set<BalanceKey>> touched;
  for (const Posting& posting : postings) {
    for (const Entry& entry : posting.entries) touched[posting.request.first].insert(entry.key);
  }
  Columns versions;
  Columns kept;
  Columns emptied;
  for (const auto& [player, keys] : touched) {
    const Belongings& now = belongings.at(player);
    versions.Add({player, now.version});
    for (const BalanceKey& key : keys) {
      if (const int64_t count = now.Count(key); count > 0) {
        kept.Add({player, NameOf(key.account), key.item, count});
      } else {
        emptied.Add({player, NameOf(key.account), key.item});
      }
    }
  }
  transaction.ExecuteIfAny(kSaveVersions, std::move(versions));
  transaction.ExecuteIfAny(kSaveBalances, std::move(kept));
  transaction.ExecuteIfAny(kDeleteBalances, std::move(emptied));
  AddEntries(transaction, postings);
}

void SaveOutcomes(Transaction& transaction, const std::vector<RequestKey>& requests,
                  const Outcomes& outcomes) {
  Columns rows;
  for (const RequestKey& request : requests) {
    const Outcome& outcome = outcomes.at(request);
    std::optional<absl::string_view> reason;
    std::optional<absl::string_view> message;
    if (!outcome.refusal.ok()) {
      reason = ReasonName(ReasonOf(outcome.refusal));
      message = outcome.refusal.message();
    }
    rows.Add({request.first, request.second, Bytes{outcome.fingerprint}, reason, message,
              Bytes{outcome.receipt.SerializeAsString()}});
  }
  transaction.ExecuteIfAny(kAddOutcomes, std::move(rows));
}

}  // namespace madang::inventory
