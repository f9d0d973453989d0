#include "services/quest/rows.h"

#include <absl/strings/string_view.h>

#include <algorithm>
#include <array>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/times.h"
#include "services/quest/rules/progress.h"

namespace madang::quest {
namespace {

using postgres::Bytes;
using postgres::Columns;
using postgres::Row;
using MaybeTime = std::optional<absl::Time>;

struct StoredState {
  v1::QuestState state;
  absl::string_view name;
};

constexpr std::array<StoredState, 5> kStoredStates = {{{QUEST_STATE_ACTIVE, "active"},
                                                       {QUEST_STATE_CLAIMING, "claiming"},
                                                       {QUEST_STATE_COMPLETED, "completed"},
                                                       {QUEST_STATE_FAILED, "failed"},
                                                       {QUEST_STATE_ABANDONED, "abandoned"}}};

absl::string_view StateName(v1::QuestState state) {
  const auto* found = std::ranges::find(kStoredStates, state, &StoredState::state);
  CHECK(found != kStoredStates.end());
  return found->name;
}

v1::QuestState StateNamed(absl::string_view name) {
  const auto* found = std::ranges::find(kStoredStates, name, &StoredState::name);
  CHECK(found != kStoredStates.end());
  return found->state;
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

}  // namespace

void ReadPlayer(const Row& row, QuestLogs& logs) {
  const auto [player, version, erased_by, erased_at] =
      row.As<PlayerId, int64_t, std::optional<std::string>, MaybeTime>();
  QuestLog& log = logs.at(player);
  log.version = version;
  if (erased_at) log.erasure = Erasure{*erased_by, *erased_at};
}

void ReadEntry(const Row& row, QuestLogs& logs) {
  const auto [player, quest, state, times_completed, attempt, bytes, accepted_at, completed_at,
              deadline, version] = row.As<PlayerId, QuestId, std::string, int32_t, int32_t,
                                          std::string, absl::Time, MaybeTime, MaybeTime, int64_t>();
  Entry& entry = logs.at(player).entries[quest];
  entry = {StateNamed(state), times_completed, attempt,  {},
           accepted_at,       completed_at,    deadline, version};
  v1::QuestProgress progress;
  progress.ParseFromString(bytes);
  for (const v1::GoalProgress& goal : progress.goals()) entry.progress[KeyOf(goal)] = goal.count();
}

void ReadAction(const Row& row, QuestLogs& logs) {
  const auto [player, version, actor, reason, time, before, after] =
      row.As<PlayerId, int64_t, std::string, std::string, absl::Time, std::string, std::string>();
  v1::QuestAction& action = logs.at(player).actions[version].shown;
  action.set_actor(actor);
  action.set_reason(reason);
  *action.mutable_time() = ToTimestamp(time);
  action.mutable_before()->ParseFromString(before);
  action.mutable_after()->ParseFromString(after);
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

void AddEntries(const QuestLog& log, Columns& rows) {
  for (const auto& [quest, entry] : log.entries) {
    if (!entry.unsaved) continue;
    rows.Add({log.player, quest, StateName(entry.state), entry.times_completed, entry.attempt,
              EncodeProgress(entry), entry.accepted_at, entry.completed_at, entry.deadline,
              entry.version});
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

void AddActions(const QuestLog& log, Columns& rows) {
  for (const auto& [version, action] : log.actions) {
    if (!action.unsaved) continue;
    const v1::QuestProgress& before = action.shown.before();
    const v1::QuestProgress& after = action.shown.after();
    rows.Add({log.player, version, after.quest_id(), action.shown.actor(), action.shown.reason(),
              FromTimestamp(action.shown.time()),
              after.times_completed() - before.times_completed(), Bytes{before.SerializeAsString()},
              Bytes{after.SerializeAsString()}});
  }
}

}  // namespace madang::quest
