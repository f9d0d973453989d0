#include "services/quest/rules/support.h"

#include <absl/container/flat_hash_set.h>

#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "services/quest/rules/calendar.h"
#include "services/quest/rules/offers.h"

namespace madang::quest {
namespace {

// Leaves room to count on in 32 bits.
constexpr int32_t kMaxTimesCompleted = 1'000'000'000;

absl::Status SetGoals(const Quest& quest, const v1::QuestSetting& setting, Entry& entry) {
  const auto& counts = setting.goal_counts();
  if (!counts.empty() &&
      (setting.state() != QUEST_STATE_ACTIVE || counts.size() != quest.goals_size())) {
    return Refuse(REASON_INVALID_ARGUMENT, "goal_counts is for an active quest, with a count for ",
                  "each of its ", quest.goals_size(), " goal(s)");
  }
  if (counts.empty() && setting.state() != QUEST_STATE_READY) return absl::OkStatus();
  for (int index = 0; index < quest.goals_size(); ++index) {
    const content::Goal& goal = quest.goals(index);
    const int32_t required = RequiredCount(goal);
    const int32_t count = counts.empty() ? required : counts[index];
    if (count < 0 || count > required) {
      return Refuse(REASON_INVALID_ARGUMENT, "goal_counts[", index, "] must be from 0 to ",
                    required, ", not ", count);
    }
    if (!goal.has_item_id()) entry.progress[content::KeyOf(goal)] = count;
  }
  return absl::OkStatus();
}

absl::Status SetHistory(const v1::QuestSetting& setting, const Entry& before, absl::Time now,
                        Entry& entry) {
  const bool completed = setting.state() == QUEST_STATE_COMPLETED;
  const bool only_redated = setting.has_completed_time() && before.times_completed > 0;
  if (setting.has_times_completed()) {
    entry.times_completed = setting.times_completed();
  } else if (completed && before.state != QUEST_STATE_COMPLETED && !only_redated) {
    ++entry.times_completed;
  }
  const int32_t least = completed ? 1 : 0;
  if (entry.times_completed < least || entry.times_completed > kMaxTimesCompleted) {
    return Refuse(REASON_INVALID_ARGUMENT, "times_completed must be from ", least, " to ",
                  kMaxTimesCompleted, ", not ", entry.times_completed);
  }
  if (entry.times_completed > before.times_completed) entry.completed_at = now;
  if (entry.times_completed == 0) entry.completed_at.reset();
  if (!setting.has_completed_time()) return absl::OkStatus();

  const absl::Time time = FromTimestamp(setting.completed_time());
  if (entry.times_completed == 0 || time < absl::UnixEpoch() || time > now) {
    return Refuse(REASON_INVALID_ARGUMENT,
                  "completed_time is for a quest that has been completed, between 1970 and now");
  }
  entry.completed_at = time;
  return absl::OkStatus();
}

absl::StatusOr<Entry> EntryAsSet(const Content& content, const v1::QuestSetting& setting,
                                 absl::Time now, const QuestLog& log) {
  const QuestId id(setting.quest_id());
  ASSIGN_OR_RETURN(const Quest* quest, FindQuest(content, id));
  const Entry& before = log.Find(id);
  RETURN_IF_ERROR(CheckNotClaiming(id, before));

  Entry entry = before;
  Start(*quest, now, entry);
  switch (setting.state()) {
    case QUEST_STATE_ACTIVE:
    case QUEST_STATE_READY:
      break;
    case QUEST_STATE_COMPLETED:
    case QUEST_STATE_FAILED:
    case QUEST_STATE_ABANDONED:
      entry.state = setting.state();
      entry.deadline.reset();
      break;
    default:
      return Refuse(REASON_INVALID_ARGUMENT,
                    "state must be active, ready, completed, failed or abandoned");
  }
  RETURN_IF_ERROR(SetGoals(*quest, setting, entry));
  RETURN_IF_ERROR(SetHistory(setting, before, now, entry));
  if (entry.is_open() && entry.times_completed > 0 &&
      quest->repeat() == content::v1::REPEAT_NEVER) {
    return Refuse(REASON_QUEST_ALREADY_COMPLETED, "quest ", id.value(),
                  " pays only once: to let it pay again, also set times_completed to 0");
  }
  return entry;
}

}  // namespace

absl::StatusOr<QuestList> SetQuests(const Content& content, const v1::SetQuestStateRequest& request,
                                    const std::string& actor, absl::Time now, QuestLog& log) {
  std::vector<std::pair<QuestId, Entry>> planned;
  absl::flat_hash_set<QuestId> seen;
  int64_t opened = 0;
  for (const v1::QuestSetting& setting : request.quests()) {
    const QuestId id(setting.quest_id());
    absl::StatusOr<Entry> entry = EntryAsSet(content, setting, now, log);
    if (!seen.insert(id).second) {
      entry = Refuse(REASON_INVALID_ARGUMENT, "quest ", id.value(), " is named twice");
    }
    if (!entry.ok()) {
      return Refuse(ReasonOf(entry.status()), "quests[", planned.size(),
                    "]: ", entry.status().message());
    }
    opened += int{entry->is_open()} - int{log.Find(id).is_open()};
    planned.emplace_back(id, *std::move(entry));
  }
  if (opened > 0) RETURN_IF_ERROR(CheckRoomFor(content, opened, log));

  QuestList quests;
  for (auto& [id, entry] : planned) {
    v1::QuestAction action;
    action.set_actor(actor);
    action.set_reason(request.reason());
    *action.mutable_time() = ToTimestamp(now);
    *action.mutable_before() = Describe(content, id, log.Find(id));
    *action.mutable_after() = *quests.Add() = Describe(content, id, entry);
    log.entries[id] = std::move(entry);
    log.actions[log.Change(id).version] = {std::move(action), /*unsaved=*/true};
  }
  return quests;
}

void Erase(const std::string& actor, absl::Time now, QuestLog& log) {
  if (log.erasure) return;
  log = {.player = log.player,
         .version = log.version + 1,
         .erasure = Erasure{actor, now, /*unsaved=*/true}};
}

}  // namespace madang::quest
