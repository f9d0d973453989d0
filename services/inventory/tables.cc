#include "services/inventory/tables.h"

#include <absl/container/btree_set.h>

#include <algorithm>
#include <array>
#include <optional>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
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
  SELECT player_id, version, created, erased_by, erased_at, NULL, 0
  FROM inventory.players WHERE player_id = ANY($1)
  UNION ALL
  SELECT player_id, count, NULL, NULL, NULL, account, item_id
  FROM inventory.balances WHERE player_id = ANY($1))";

constexpr char kLoadBalances[] =
    "SELECT player_id, count, account, item_id FROM inventory.balances WHERE player_id = ANY($1)";

constexpr char kLoadVersions[] =
    "SELECT player_id, version FROM inventory.players WHERE player_id = ANY($1)";

// A row for each of an outcome's ledger entries, or one without any.
constexpr char kLoadOutcomes[] = R"(
  SELECT asked.player_id, asked.request_id, fingerprint, refusal, refusal_message, stored.version,
         delta, account, item_id
  FROM unnest($1, $2) AS asked (player_id, request_id)
  CROSS JOIN LATERAL (
    SELECT * FROM inventory.outcomes
    WHERE player_id = asked.player_id AND request_id = asked.request_id LIMIT 1) AS stored
  LEFT JOIN LATERAL (
    SELECT line, account, item_id, delta FROM inventory.ledger
    WHERE player_id = asked.player_id AND version = stored.version OFFSET 0) AS entries ON true
  ORDER BY line)";

constexpr char kSaveVersions[] = R"(
  INSERT INTO inventory.players (player_id, version, created) $rows
  ON CONFLICT (player_id) DO UPDATE SET version = excluded.version, created = excluded.created)";

constexpr char kSaveBalances[] = R"(
  INSERT INTO inventory.balances (player_id, account, item_id, count) $rows
  ON CONFLICT (player_id, account, item_id) DO UPDATE SET count = excluded.count)";

constexpr char kDeleteBalances[] = R"(
  DELETE FROM inventory.balances
  WHERE player_id = ANY($1) AND (player_id, account, item_id) IN (SELECT * FROM unnest($1, $2, $3)))";

constexpr char kAddEntries[] = R"(
  INSERT INTO inventory.ledger
    (player_id, version, line, account, item_id, delta, request_id, reason, actor) $rows)";

constexpr char kAddOutcomes[] = R"(
  INSERT INTO inventory.outcomes
    (player_id, request_id, fingerprint, refusal, refusal_message, version, kept) $rows)";

constexpr char kErase[] = R"(
  WITH balances AS (DELETE FROM inventory.balances WHERE player_id = $1),
       entries AS (DELETE FROM inventory.ledger WHERE player_id = $1),
       outcomes AS (DELETE FROM inventory.outcomes WHERE player_id = $1)
  UPDATE inventory.players SET version = $2, created = false, erased_by = $3, erased_at = $4
  WHERE player_id = $1)";

constexpr char kPruneOutcomes[] = R"(
  DELETE FROM inventory.outcomes WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM inventory.outcomes WHERE NOT kept AND created_at < now() - interval '30 days'
    ORDER BY created_at LIMIT $1 FOR UPDATE SKIP LOCKED))
  RETURNING 1)";

// In the order of Account.
constexpr std::array<absl::string_view, 4> kAccountNames = {"bag", "worn", "mail", "exp"};

absl::string_view NameOf(Account account) { return kAccountNames[static_cast<size_t>(account)]; }

Account AccountNamed(absl::string_view name) {
  const auto* found = std::ranges::find(kAccountNames, name);
  CHECK(found != kAccountNames.end());
  return static_cast<Account>(found - kAccountNames.begin());
}

void ReadPlayer(const Row& row, BelongingsByPlayer& belongings) {
  const auto [player, version, created, erased_by, erased_at] =
      row.As<PlayerId, int64_t, bool, std::optional<std::string>, std::optional<absl::Time>>();
  Belongings& own = belongings[player];
  own.version = version;
  own.exists = created;
  if (!erased_at) return;
  own.erasure.emplace().set_actor(*erased_by);
  *own.erasure->mutable_time() = ToTimestamp(*erased_at);
}

// The item follows the account, at `column`.
BalanceKey BalanceKeyAt(const Row& row, int column) {
  return {AccountNamed(row.Get<std::string>(column)), row.Get<ItemId>(column + 1)};
}

void ReadBalance(const Row& row, int account_column, BelongingsByPlayer& belongings) {
  const auto [player, count] = row.As<PlayerId, int64_t>();
  belongings[player].balances[BalanceKeyAt(row, account_column)] = count;
}

void ReadOutcome(const Row& row, Outcomes& outcomes) {
  using Text = std::string;
  const auto [player, request_id, fingerprint, reason, message, version, delta] =
      row.As<PlayerId, Text, Text, std::optional<Text>, std::optional<Text>, int64_t,
             std::optional<int64_t>>();
  Outcome& outcome = outcomes[{player, request_id}];
  outcome.fingerprint = fingerprint;
  if (reason) outcome.refusal = MakeRefusal(ReasonNamed(*reason), message.value_or(""));
  outcome.version = version;
  if (delta) outcome.entries.push_back({BalanceKeyAt(row, 7), *delta});
}

// Of the players whose rows the lock has not left as they should be.
Columns VersionRows(const Locked& locked) {
  Columns rows;
  for (const auto& [player, written] : locked.written) {
    const Belongings& now = locked.belongings.at(player);
    if (written != std::pair(now.version, now.exists)) rows.Add({player, now.version, now.exists});
  }
  return rows;
}

// The balances that the postings touch, as they stand now.
void AddBalanceRows(const Locked& locked, Columns& kept, Columns& emptied) {
  absl::flat_hash_map<PlayerId, absl::btree_set<BalanceKey>> touched;
  for (const Posting& posting : locked.postings) {
    absl::btree_set<BalanceKey>& keys = touched[posting.request.first];
    for (const Entry& entry : posting.entries) keys.insert(entry.key);
  }
  for (const auto& [player, keys] : touched) {
    const Belongings& now = locked.belongings.at(player);
    for (const BalanceKey& key : keys) {
      if (const int64_t count = now.Count(key); count > 0) {
        kept.Add({player, NameOf(key.account), key.item, count});
      } else {
        emptied.Add({player, NameOf(key.account), key.item});
      }
    }
  }
}

Columns LedgerRows(const Locked& locked) {
  Columns rows;
  for (const Posting& posting : locked.postings) {
    const auto& [player, request_id] = posting.request;
    int32_t line = 0;
    for (const auto& [key, delta] : posting.entries) {
      rows.Add({player, posting.version, ++line, NameOf(key.account), key.item, delta, request_id,
                posting.reason, posting.actor});
    }
  }
  return rows;
}

Columns OutcomeRows(const Locked& locked) {
  Columns rows;
  for (const RequestKey& request : locked.new_outcomes) {
    const Outcome& outcome = locked.outcomes.at(request);
    std::optional<absl::string_view> reason;
    std::optional<absl::string_view> message;
    if (!outcome.refusal.ok()) {
      reason = ReasonName(ReasonOf(outcome.refusal));
      message = outcome.refusal.message();
    }
    rows.Add({request.first, request.second, Bytes{outcome.fingerprint}, reason, message,
              outcome.version, outcome.kept});
  }
  return rows;
}

void SaveErasure(Transaction& transaction, const PlayerId& player, const Belongings& erased) {
  const absl::Time time = FromTimestamp(erased.erasure->time());
  transaction.Execute(kErase, {player, erased.version, erased.erasure->actor(), time});
}

}  // namespace

absl::StatusOr<Locked> LockAndLoad(Transaction& transaction, const std::vector<PlayerId>& players,
                                   const std::vector<RequestKey>& requests) {
  Columns keys;
  // A request that is in the group twice must not load its entries twice.
  for (const auto& [player, request_id] :
       absl::btree_set<RequestKey>(requests.begin(), requests.end())) {
    keys.Add({player, request_id});
  }
  Locked locked;
  locked.belongings.reserve(players.size());
  postgres::LockPlayers(transaction, "inventory.players", "created, erased_by, erased_at", players,
                        [&](const Row& row) { ReadPlayer(row, locked.belongings); });
  transaction.ForEach(kLoadBalances, {players},
                      [&](const Row& row) { ReadBalance(row, 2, locked.belongings); });
  transaction.ForEachIfAny(kLoadOutcomes, std::move(keys),
                           [&](const Row& row) { ReadOutcome(row, locked.outcomes); });
  RETURN_IF_ERROR(transaction.status());
  for (const auto& [player, own] : locked.belongings) {
    locked.written[player] = {own.version + 1, own.exists};
  }
  return locked;
}

absl::StatusOr<BelongingsByPlayer> LoadBelongings(postgres::Connection& connection,
                                                  const std::vector<PlayerId>& players) {
  ASSIGN_OR_RETURN(const postgres::Rows rows, connection.Query(kLoadBelongings, {players}));
  BelongingsByPlayer belongings;
  for (const Row& row : rows) {
    const bool is_player = row.Get<std::optional<bool>>(2).has_value();
    is_player ? ReadPlayer(row, belongings) : ReadBalance(row, 5, belongings);
  }
  return belongings;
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

void Save(Transaction& transaction, const Locked& locked) {
  Columns versions = VersionRows(locked);
  Columns kept;
  Columns emptied;
  AddBalanceRows(locked, kept, emptied);
  Columns lines = LedgerRows(locked);
  Columns outcomes = OutcomeRows(locked);
  transaction.WriteTogether({{kSaveVersions, versions},
                             {kSaveBalances, kept},
                             {kAddEntries, lines},
                             {kAddOutcomes, outcomes}});
  transaction.ExecuteIfAny(kDeleteBalances, std::move(emptied));
  for (const PlayerId& player : locked.erased) {
    SaveErasure(transaction, player, locked.belongings.at(player));
  }
}

absl::StatusOr<size_t> PruneOutcomes(postgres::Connection& connection, int32_t limit) {
  ASSIGN_OR_RETURN(const postgres::Rows rows, connection.Query(kPruneOutcomes, {limit}));
  return rows.size();
}

}  // namespace madang::inventory
