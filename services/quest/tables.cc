#include "services/quest/tables.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/group_commit.h"
#include "services/quest/rows.h"

namespace madang::quest {
namespace {

using postgres::Access;
using postgres::Columns;
using postgres::Row;
using postgres::Transaction;

// `LATERAL (… LIMIT 1)` and upserts always probe the primary key, whatever the statistics say.

constexpr char kLoadPlayers[] =
    "SELECT player_id, version, erased_by, erased_at FROM quest.players WHERE player_id = ANY($1)";

// One of the next four follows it.
constexpr char kSelectEntries[] = R"(
  SELECT player_id, quest_id, state, times_completed, attempt, progress, accepted_at, completed_at,
         deadline, version FROM )";

constexpr char kOpenEntries[] = "quest.quests WHERE player_id = ANY($1) AND is_open";

constexpr char kNamedEntries[] = R"(unnest($1, $2) AS named (player, quest), LATERAL (
  SELECT * FROM quest.quests WHERE player_id = player AND quest_id = quest LIMIT 1) AS found)";

constexpr char kPagesOfEntries[] = R"(unnest($1, $2, $3) AS page (player, past, size), LATERAL (
  SELECT * FROM quest.quests WHERE player_id = player AND quest_id > past
  ORDER BY quest_id LIMIT size) AS found)";

// OFFSET keeps the subquery from becoming a join, as LIMIT does above.
constexpr char kEntriesClosedSince[] = R"(unnest($1, $2) AS asked (player, since), LATERAL (
  SELECT * FROM quest.quests WHERE player_id = player AND NOT is_open AND closed_version > since
  ORDER BY closed_version OFFSET 0) AS found)";

constexpr char kLoadPagesOfActions[] = R"(
  SELECT found.* FROM unnest($1, $2, $3) AS page (player, past, size), LATERAL (
    SELECT player_id, version, actor, reason, created_at, before, after FROM quest.actions
    WHERE player_id = player AND version < past ORDER BY version DESC LIMIT size) AS found)";

constexpr char kLoadReceipts[] = R"(
  SELECT found.* FROM unnest($1, $2) AS named (player, request), LATERAL (
    SELECT player_id, request_id, asked, refusal, refusal_message, response, quest_id, attempt
    FROM quest.receipts WHERE player_id = player AND request_id = request LIMIT 1) AS found)";

constexpr char kLoadClaims[] = R"(
  SELECT found.* FROM unnest($1, $2, $3) AS named (player, quest, number), LATERAL (
    SELECT player_id, quest_id, attempt, request, claimed_at, outcome, refusal, refusal_message,
           version, times_completed
    FROM quest.claims WHERE player_id = player AND quest_id = quest AND attempt = number
    LIMIT 1) AS found)";

constexpr char kFindPendingClaims[] = R"(
  SELECT player_id, quest_id, attempt, request, claimed_at, outcome, refusal, refusal_message,
         version, times_completed
  FROM quest.claims
  WHERE outcome = 'pending' AND claimed_at < $1 AND (player_id, quest_id) > ($2, $3)
  ORDER BY player_id, quest_id LIMIT $4)";

constexpr char kSaveVersions[] = R"(
  INSERT INTO quest.players (player_id, version) $rows
  ON CONFLICT (player_id) DO UPDATE SET version = excluded.version)";

constexpr char kSaveEntries[] = R"(
  INSERT INTO quest.quests
    (player_id, quest_id, state, times_completed, attempt, progress, accepted_at, completed_at,
     deadline, version) $rows
  ON CONFLICT (player_id, quest_id) DO UPDATE SET
    state = excluded.state, times_completed = excluded.times_completed, attempt = excluded.attempt,
    progress = excluded.progress, accepted_at = excluded.accepted_at,
    completed_at = excluded.completed_at, deadline = excluded.deadline, version = excluded.version)";

constexpr char kSaveClaims[] = R"(
  INSERT INTO quest.claims (player_id, quest_id, attempt, request, claimed_at, outcome, refusal,
                            refusal_message, version, times_completed) $rows
  ON CONFLICT (player_id, quest_id, attempt) DO UPDATE SET
    outcome = excluded.outcome, refusal = excluded.refusal,
    refusal_message = excluded.refusal_message, version = excluded.version,
    times_completed = excluded.times_completed)";

constexpr char kSaveReceipts[] = R"(
  INSERT INTO quest.receipts
    (player_id, request_id, asked, refusal, refusal_message, response, quest_id, attempt) $rows)";

constexpr char kSaveActions[] = R"(
  INSERT INTO quest.actions
    (player_id, version, quest_id, actor, reason, created_at, completions, before, after) $rows)";

constexpr char kErase[] = R"(
  WITH quests AS (DELETE FROM quest.quests WHERE player_id = $1),
       claims AS (DELETE FROM quest.claims WHERE player_id = $1),
       receipts AS (DELETE FROM quest.receipts WHERE player_id = $1),
       actions AS (DELETE FROM quest.actions WHERE player_id = $1)
  UPDATE quest.players SET erased_by = $2, erased_at = $3 WHERE player_id = $1)";

constexpr char kFindOverdue[] = R"(
  SELECT player_id FROM quest.quests WHERE is_open AND state = 'active' AND deadline <= $1
  ORDER BY deadline LIMIT $2)";

constexpr char kPruneReceipts[] = R"(
  DELETE FROM quest.receipts WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM quest.receipts WHERE created_at < now() - interval '30 days'
    ORDER BY created_at LIMIT $1 FOR UPDATE SKIP LOCKED))
  RETURNING 1)";

auto Into(QuestLogs& logs, void (*read)(const Row&, QuestLogs&)) {
  return [&logs, read](const Row& row) { read(row, logs); };
}

// Everything that `wanted` asks for but claims. The open quests are loaded already.
void LoadParts(Transaction& transaction, std::span<const Wanted> wanted, QuestLogs& logs) {
  Columns named;
  Columns pages;
  Columns closed;
  Columns actions;
  Columns receipts;
  for (const Wanted& part : wanted) {
    for (const QuestId quest : part.quests) {
      if (!logs.at(part.player).entries.contains(quest)) named.Add({part.player, quest});
    }
    if (const auto& page = part.quest_page) pages.Add({part.player, page->past, page->size + 1});
    if (const auto& page = part.action_page) actions.Add({part.player, page->past, page->size + 1});
    if (part.closed_since) closed.Add({part.player, *part.closed_since});
    for (const std::string& id : part.request_ids) {
      if (!id.empty()) receipts.Add({part.player, id});
    }
  }
  const auto read_entries = [&](const char* which, Columns& keys) {
    transaction.ForEachIfAny(absl::StrCat(kSelectEntries, which), std::move(keys),
                             Into(logs, ReadEntry));
  };
  read_entries(kNamedEntries, named);
  read_entries(kPagesOfEntries, pages);
  read_entries(kEntriesClosedSince, closed);
  transaction.ForEachIfAny(kLoadPagesOfActions, std::move(actions), Into(logs, ReadAction));
  transaction.ForEachIfAny(kLoadReceipts, std::move(receipts), Into(logs, ReadReceipt));
}

// The claims that are wanted, pending or named by a receipt, but for those that are at hand.
absl::Status LoadClaims(Transaction& transaction, std::span<const Wanted> wanted, QuestLogs& logs) {
  std::set<std::pair<PlayerId, ClaimKey>> missing;
  const auto need = [&](const QuestLog& log, ClaimKey key) {
    if (!log.claims.contains(key)) missing.emplace(log.player, key);
  };
  for (const Wanted& part : wanted) {
    QuestLog& log = logs.at(part.player);
    if (part.claim == nullptr || log.erasure) continue;
    const ClaimKey key = part.claim->key;
    // A claim does not change while it is pending.
    if (log.PendingClaimOf(key.quest) == key) log.claims.emplace(key, *part.claim);
    need(log, key);
  }
  for (const auto& [player, log] : logs) {
    for (const auto& [quest, entry] : log.entries) {
      if (const auto pending = log.PendingClaimOf(quest)) need(log, *pending);
    }
    for (const auto& [id, receipt] : log.receipts) {
      if (receipt.claim.attempt > 0) need(log, receipt.claim);
    }
  }

  Columns keys;
  for (const auto& [player, key] : missing) keys.Add({player, key.quest, key.attempt});
  transaction.ForEachIfAny(kLoadClaims, std::move(keys), [&](const Row& row) {
    const auto player = row.Get<PlayerId>(0);
    Claim claim = ReadClaim(row);
    missing.erase({player, claim.key});
    logs.at(player).claims.emplace(claim.key, std::move(claim));
  });
  RETURN_IF_ERROR(transaction.status());
  if (missing.empty()) return absl::OkStatus();
  return Refuse(REASON_INTERNAL, "a claim is missing from the database: run `madang audit`");
}

absl::StatusOr<QuestLogs> Load(Transaction& transaction, Access access,
                               std::span<const Wanted> wanted) {
  QuestLogs logs;
  logs.reserve(wanted.size());
  std::vector<PlayerId> players;
  for (const Wanted& part : wanted) {
    const auto [log, is_new] = logs.try_emplace(part.player);
    if (is_new) log->second.player = players.emplace_back(part.player);
  }
  if (access == Access::kReadWrite) {
    postgres::LockPlayers(transaction, "quest.players", "erased_by, erased_at", players,
                          Into(logs, ReadPlayer));
  } else {
    transaction.ForEach(kLoadPlayers, {players}, Into(logs, ReadPlayer));
  }
  transaction.ForEach(absl::StrCat(kSelectEntries, kOpenEntries), {players}, Into(logs, ReadEntry));
  LoadParts(transaction, wanted, logs);
  RETURN_IF_ERROR(LoadClaims(transaction, wanted, logs));
  return logs;
}

}  // namespace

absl::StatusOr<QuestLogs> LoadLogs(Transaction& transaction, std::span<const Wanted> wanted) {
  return Load(transaction, Access::kSnapshot, wanted);
}

absl::Status ChangeLogs(Transaction& transaction, std::span<const Wanted> wanted,
                        absl::FunctionRef<void(QuestLogs&)> change) {
  ASSIGN_OR_RETURN(QuestLogs logs, Load(transaction, Access::kReadWrite, wanted));
  absl::flat_hash_map<PlayerId, int64_t> written;
  for (const auto& [player, log] : logs) written[player] = log.version + 1;
  change(logs);

  Columns versions;
  Columns entries;
  Columns claims;
  Columns receipts;
  Columns actions;
  for (const auto& [player, log] : logs) {
    if (log.version != written.at(player)) versions.Add({player, log.version});
    AddEntries(log, entries);
    AddClaims(log, claims);
    AddReceipts(log, receipts);
    AddActions(log, actions);
    if (log.erasure && log.erasure->unsaved) {
      transaction.Execute(kErase, {player, log.erasure->actor, log.erasure->time});
    }
  }
  transaction.WriteTogether({{kSaveVersions, versions},
                             {kSaveEntries, entries},
                             {kSaveClaims, claims},
                             {kSaveReceipts, receipts},
                             {kSaveActions, actions}});
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Claim>> FindPendingClaims(postgres::Connection& connection,
                                                     absl::Time made_before, const Claim& after,
                                                     int32_t limit) {
  ASSIGN_OR_RETURN(const postgres::Rows rows,
                   connection.Query(kFindPendingClaims, {made_before, after.request.player_id(),
                                                         after.key.quest, limit}));
  std::vector<Claim> claims;
  for (const Row& row : rows) claims.push_back(ReadClaim(row));
  return claims;
}

absl::StatusOr<std::vector<PlayerId>> FindOverdue(postgres::Connection& connection, absl::Time now,
                                                  int32_t limit) {
  ASSIGN_OR_RETURN(const postgres::Rows rows, connection.Query(kFindOverdue, {now, limit}));
  std::vector<PlayerId> players;
  for (const Row& row : rows) players.push_back(row.Get<PlayerId>(0));
  return players;
}

absl::StatusOr<size_t> PruneReceipts(postgres::Connection& connection, int32_t limit) {
  ASSIGN_OR_RETURN(const postgres::Rows rows, connection.Query(kPruneReceipts, {limit}));
  return rows.size();
}

}  // namespace madang::quest
