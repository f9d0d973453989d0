#include "services/quest/tables.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/quest/rows.h"

namespace madang::quest {
namespace {

using postgres::Columns;
using postgres::Row;
using postgres::Transaction;

// `LATERAL (… LIMIT 1)` and upserts always probe the primary key, whatever the statistics say.

constexpr char kLoadPlayers[] =
    "SELECT player_id, version, erased_by, erased_at FROM quest.players WHERE player_id = ANY($1)";

// The update takes the lock, in id order. It also raises the version by one, which is what most
// calls do, and so spares a second write; ChangeLogs corrects the others.
constexpr char kLockPlayers[] = R"(
  INSERT INTO quest.players (player_id, version) SELECT unnest($1), 1
  ON CONFLICT (player_id) DO UPDATE SET version = players.version + 1
  RETURNING player_id, version - 1, erased_by, erased_at)";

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
  INSERT INTO quest.players (player_id, version) SELECT * FROM unnest($1, $2)
  ON CONFLICT (player_id) DO UPDATE SET version = excluded.version)";

constexpr char kSaveEntries[] = R"(
  INSERT INTO quest.quests
    (player_id, quest_id, state, times_completed, attempt, progress, accepted_at, completed_at,
     deadline, version)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
  ON CONFLICT (player_id, quest_id) DO UPDATE SET
    state = excluded.state, times_completed = excluded.times_completed, attempt = excluded.attempt,
    progress = excluded.progress, accepted_at = excluded.accepted_at,
    completed_at = excluded.completed_at, deadline = excluded.deadline, version = excluded.version)";

constexpr char kSaveClaims[] = R"(
  INSERT INTO quest.claims (player_id, quest_id, attempt, request, claimed_at, outcome, refusal,
                            refusal_message, version, times_completed)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
  ON CONFLICT (player_id, quest_id, attempt) DO UPDATE SET
    outcome = excluded.outcome, refusal = excluded.refusal,
    refusal_message = excluded.refusal_message, version = excluded.version,
    times_completed = excluded.times_completed)";

constexpr char kSaveReceipts[] = R"(
  INSERT INTO quest.receipts
    (player_id, request_id, asked, refusal, refusal_message, response, quest_id, attempt)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8))";

constexpr char kSaveActions[] = R"(
  INSERT INTO quest.actions
    (player_id, version, quest_id, actor, reason, created_at, completions, before, after)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9))";

constexpr char kErase[] = R"(
  WITH quests AS (DELETE FROM quest.quests WHERE player_id = $1),
       claims AS (DELETE FROM quest.claims WHERE player_id = $1),
       receipts AS (DELETE FROM quest.receipts WHERE player_id = $1),
       actions AS (DELETE FROM quest.actions WHERE player_id = $1)
  UPDATE quest.players SET erased_by = $2, erased_at = $3 WHERE player_id = $1)";

constexpr char kFindOverdue[] = R"(
  SELECT player_id FROM quest.quests WHERE state = 'active' AND deadline <= $1
  ORDER BY deadline LIMIT $2)";

constexpr char kPruneReceipts[] = R"(
  DELETE FROM quest.receipts WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM quest.receipts WHERE created_at < now() - interval '30 days'
    ORDER BY created_at LIMIT $1 FOR UPDATE SKIP LOCKED))
  RETURNING 1)";

void ReadIfAny(Transaction& transaction, absl::string_view sql, Columns keys,
               void (*read)(const Row&, QuestLogs&), QuestLogs& logs) {
  if (keys.empty()) return;
  transaction.ForEach(sql, std::move(keys).ToParams(), [&](const Row& row) { read(row, logs); });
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
    ReadIfAny(transaction, absl::StrCat(kSelectEntries, which), std::move(keys), ReadEntry, logs);
  };
  read_entries(kNamedEntries, named);
  read_entries(kPagesOfEntries, pages);
  read_entries(kEntriesClosedSince, closed);
  ReadIfAny(transaction, kLoadPagesOfActions, std::move(actions), ReadAction, logs);
  ReadIfAny(transaction, kLoadReceipts, std::move(receipts), ReadReceipt, logs);
}

absl::Status LoadClaims(Transaction& transaction, std::span<const Wanted> wanted, QuestLogs& logs) {
  std::set<std::pair<PlayerId, ClaimKey>> needed;
  for (const Wanted& part : wanted) {
    if (logs.at(part.player).erasure) continue;
    for (const ClaimKey key : part.claims) needed.emplace(part.player, key);
  }
  for (const auto& [player, log] : logs) {
    for (const auto& [quest, entry] : log.entries) {
      if (entry.state == QUEST_STATE_CLAIMING) needed.insert({player, {quest, entry.attempt}});
    }
    for (const auto& [id, receipt] : log.receipts) {
      if (receipt.claim.attempt > 0) needed.emplace(player, receipt.claim);
    }
  }
  if (needed.empty()) return transaction.status();

  Columns keys;
  for (const auto& [player, key] : needed) keys.Add({player, key.quest, key.attempt});
  ASSIGN_OR_RETURN(const postgres::Rows rows,
                   transaction.Query(kLoadClaims, std::move(keys).ToParams()));
  if (rows.size() != needed.size()) {
    return Refuse(REASON_INTERNAL, "a claim is missing from the database: run `madang audit`");
  }
  for (const Row& row : rows) {
    Claim claim = ReadClaim(row);
    logs.at(row.Get<PlayerId>(0)).claims.emplace(claim.key, std::move(claim));
  }
  return absl::OkStatus();
}

// `players_sql` gives the row of each player that it is passed.
absl::StatusOr<QuestLogs> Load(Transaction& transaction, absl::string_view players_sql,
                               std::span<const Wanted> wanted) {
  QuestLogs logs;
  std::vector<PlayerId> players;
  for (const Wanted& part : wanted) {
    if (logs.try_emplace(part.player, QuestLog{part.player}).second) players.push_back(part.player);
  }
  std::ranges::sort(players);
  transaction.ForEach(players_sql, {players}, [&](const Row& row) { ReadPlayer(row, logs); });
  transaction.ForEach(absl::StrCat(kSelectEntries, kOpenEntries), {players},
                      [&](const Row& row) { ReadEntry(row, logs); });
  LoadParts(transaction, wanted, logs);
  RETURN_IF_ERROR(LoadClaims(transaction, wanted, logs));
  return logs;
}

}  // namespace

absl::StatusOr<QuestLogs> LoadLogs(Transaction& transaction, std::span<const Wanted> wanted) {
  return Load(transaction, kLoadPlayers, wanted);
}

absl::Status ChangeLogs(Transaction& transaction, std::span<const Wanted> wanted,
                        absl::FunctionRef<void(QuestLogs&)> change) {
  ASSIGN_OR_RETURN(QuestLogs logs, Load(transaction, kLockPlayers, wanted));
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
  transaction.ExecuteIfAny(kSaveVersions, std::move(versions));
  transaction.ExecuteIfAny(kSaveEntries, std::move(entries));
  transaction.ExecuteIfAny(kSaveClaims, std::move(claims));
  transaction.ExecuteIfAny(kSaveReceipts, std::move(receipts));
  transaction.ExecuteIfAny(kSaveActions, std::move(actions));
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
