#include "services/quest/tables.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/quest/rules/progress.h"

namespace madang::quest {
namespace {

using postgres::Bytes;
using postgres::Columns;
using postgres::Row;
using postgres::Transaction;

// `LATERAL (… LIMIT 1)` and upserts always probe the primary key, whatever the statistics say.

constexpr char kLoadVersions[] =
    "SELECT player_id, version FROM quest.players WHERE player_id = ANY($1)";

// The update takes the lock, in id order. It also raises the version by one, which is what most
// calls do, and so spares a second write; ChangeLogs corrects the others.
constexpr char kLockPlayers[] = R"(
  INSERT INTO quest.players (player_id, version) SELECT unnest($1), 1
  ON CONFLICT (player_id) DO UPDATE SET version = players.version + 1
  RETURNING player_id, version - 1)";

constexpr char kLoadOpenEntries[] = R"(
  SELECT player_id, quest_id, state, times_completed, attempt, progress, accepted_at, completed_at
  FROM quest.quests WHERE player_id = ANY($1) AND is_open)";

constexpr char kLoadClosedEntries[] = R"(
  SELECT player_id, quest_id, state, times_completed, attempt, progress, accepted_at, completed_at
  FROM (
    SELECT * FROM quest.quests WHERE player_id = ANY($1) AND NOT is_open
    UNION ALL
    SELECT found.* FROM unnest($2, $3) AS named (player, quest), LATERAL (
      SELECT * FROM quest.quests WHERE player_id = player AND quest_id = quest LIMIT 1) AS found
  ) AS entries)";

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
    (player_id, quest_id, state, times_completed, attempt, progress, accepted_at, completed_at)
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8)
  ON CONFLICT (player_id, quest_id) DO UPDATE SET
    state = excluded.state, times_completed = excluded.times_completed, attempt = excluded.attempt,
    progress = excluded.progress, accepted_at = excluded.accepted_at,
    completed_at = excluded.completed_at)";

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

constexpr absl::string_view kStatePrefix = "QUEST_STATE_";

std::string StateName(v1::QuestState state) {
  return absl::AsciiStrToLower(absl::StripPrefix(v1::QuestState_Name(state), kStatePrefix));
}

v1::QuestState StateNamed(const std::string& name) {
  v1::QuestState state = QUEST_STATE_UNSPECIFIED;
  v1::QuestState_Parse(absl::StrCat(kStatePrefix, absl::AsciiStrToUpper(name)), &state);
  return state;
}

absl::string_view RefusalName(const absl::Status& status) {
  return status.ok() ? "" : ReasonName(ReasonOf(status));
}

absl::Status RefusalNamed(const std::string& name, const std::string& message) {
  return name.empty() ? absl::OkStatus() : Refuse(ReasonNamed(name), message);
}

Bytes EncodeProgress(const Entry& entry) {
  v1::QuestProgress progress;
  for (const auto& [key, count] : entry.progress) {
    *progress.add_goals() = ToGoalProgress(key, count);
  }
  return {progress.SerializeAsString()};
}

void ReadEntry(const Row& row, QuestLogs& logs) {
  const auto [player, quest, state, times_completed, attempt, bytes, accepted_at, completed_at] =
      row.As<PlayerId, QuestId, std::string, int32_t, int32_t, std::string, absl::Time,
             std::optional<absl::Time>>();
  Entry& entry = logs.at(player).entries[quest];
  entry = {StateNamed(state), times_completed, attempt, {}, accepted_at, completed_at};
  v1::QuestProgress progress;
  progress.ParseFromString(bytes);
  for (const v1::GoalProgress& goal : progress.goals()) entry.progress[KeyOf(goal)] = goal.count();
}

void ReadReceipt(const Row& row, QuestLogs& logs) {
  const auto [player, request_id, asked, refusal, message, response, quest, attempt] =
      row.As<PlayerId, std::string, std::string, std::string, std::string, std::string, QuestId,
             int32_t>();
  logs.at(player).receipts[request_id] = {
      asked, RefusalNamed(refusal, message), response, {quest, attempt}};
}

Claim ReadClaim(const Row& row) {
  const auto [player, quest, attempt, request, claimed_at, outcome, refusal, message, version,
              times_completed] = row.As<PlayerId, QuestId, int32_t, std::string, absl::Time,
                                        std::string, std::string, std::string, int64_t, int32_t>();
  Claim claim{.key = {quest, attempt},
              .claimed_at = claimed_at,
              .version = version,
              .times_completed = times_completed};
  claim.request.ParseFromString(request);
  if (outcome != "pending") claim.outcome = RefusalNamed(refusal, message);
  return claim;
}

void LoadEntries(Transaction& transaction, const std::vector<PlayerId>& players,
                 std::span<const Wanted> wanted, QuestLogs& logs) {
  const auto read = [&](const Row& row) { ReadEntry(row, logs); };
  transaction.ForEach(kLoadOpenEntries, {players}, read);
  std::vector<PlayerId> with_all;
  std::vector<PlayerId> naming;
  std::vector<QuestId> named;
  for (const Wanted& part : wanted) {
    if (part.all_quests) with_all.push_back(part.player);
    for (const QuestId quest : part.quests) {
      if (logs.at(part.player).entries.contains(quest)) continue;
      naming.push_back(part.player);
      named.push_back(quest);
    }
  }
  if (with_all.empty() && named.empty()) return;
  transaction.ForEach(kLoadClosedEntries, {with_all, naming, named}, read);
}

void LoadReceipts(Transaction& transaction, std::span<const Wanted> wanted, QuestLogs& logs) {
  Columns keys;
  for (const Wanted& part : wanted) {
    for (const std::string& id : part.request_ids) {
      if (!id.empty()) keys.Add({part.player, id});
    }
  }
  if (keys.empty()) return;
  transaction.ForEach(kLoadReceipts, std::move(keys).ToParams(),
                      [&](const Row& row) { ReadReceipt(row, logs); });
}

absl::Status LoadClaims(Transaction& transaction, std::span<const Wanted> wanted, QuestLogs& logs) {
  std::set<std::pair<PlayerId, ClaimKey>> needed;
  for (const Wanted& part : wanted) {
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
  if (needed.empty()) return transaction.Flush();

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

void AddEntries(const QuestLog& log, Columns& rows) {
  for (const auto& [quest, entry] : log.entries) {
    if (!entry.unsaved) continue;
    rows.Add({log.player, quest, StateName(entry.state), entry.times_completed, entry.attempt,
              EncodeProgress(entry), entry.accepted_at, entry.completed_at});
  }
}

void AddClaims(const QuestLog& log, Columns& rows) {
  for (const auto& [key, claim] : log.claims) {
    if (!claim.unsaved) continue;
    const absl::Status refusal = claim.outcome.value_or(absl::OkStatus());
    const char* ended = refusal.ok() ? "paid" : "refused";
    rows.Add({log.player, key.quest, key.attempt, Bytes{claim.request.SerializeAsString()},
              claim.claimed_at, claim.outcome ? ended : "pending", RefusalName(refusal),
              refusal.message(), claim.version, claim.times_completed});
  }
}

void AddReceipts(const QuestLog& log, Columns& rows) {
  for (const auto& [id, receipt] : log.receipts) {
    if (!receipt.unsaved) continue;
    rows.Add({log.player, id, receipt.asked, RefusalName(receipt.refusal),
              receipt.refusal.message(), Bytes{receipt.response}, receipt.claim.quest,
              receipt.claim.attempt});
  }
}

// `versions_sql` gives the version of each player that it is passed.
absl::StatusOr<QuestLogs> Load(Transaction& transaction, absl::string_view versions_sql,
                               std::span<const Wanted> wanted) {
  QuestLogs logs;
  std::vector<PlayerId> players;
  for (const Wanted& part : wanted) {
    if (logs.try_emplace(part.player, QuestLog{part.player}).second) players.push_back(part.player);
  }
  std::ranges::sort(players);
  transaction.ForEach(versions_sql, {players}, [&](const Row& row) {
    const auto [player, version] = row.As<PlayerId, int64_t>();
    logs.at(player).version = version;
  });
  LoadEntries(transaction, players, wanted, logs);
  LoadReceipts(transaction, wanted, logs);
  RETURN_IF_ERROR(LoadClaims(transaction, wanted, logs));
  return logs;
}

}  // namespace

absl::StatusOr<QuestLogs> LoadLogs(Transaction& transaction, std::span<const Wanted> wanted) {
  return Load(transaction, kLoadVersions, wanted);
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
  for (const auto& [player, log] : logs) {
    if (log.version != written.at(player)) versions.Add({player, log.version});
    AddEntries(log, entries);
    AddClaims(log, claims);
    AddReceipts(log, receipts);
  }
  transaction.ExecuteIfAny(kSaveVersions, std::move(versions));
  transaction.ExecuteIfAny(kSaveEntries, std::move(entries));
  transaction.ExecuteIfAny(kSaveClaims, std::move(claims));
  transaction.ExecuteIfAny(kSaveReceipts, std::move(receipts));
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

}  // namespace madang::quest
