#include "services/quest/rules/calendar.h"

#include <absl/time/civil_time.h>

namespace madang::quest {
namespace {

content::v1::Weekday WeekdayOf(absl::CivilDay day) {
  // Both weeks begin on Monday.
  return static_cast<content::v1::Weekday>(content::v1::WEEKDAY_MONDAY +
                                           static_cast<int>(absl::GetWeekday(day)));
}

}  // namespace

std::optional<absl::Time> ReopensAt(const Content& content, const Quest& quest,
                                    const Entry& entry) {
  const bool weekly = quest.repeat() == content::v1::REPEAT_WEEKLY;
  if (!entry.completed_at || !(weekly || quest.repeat() == content::v1::REPEAT_DAILY)) return {};
  const content::Rules& rules = content.rules();
  const absl::TimeZone zone = content.time_zone();
  for (absl::CivilDay day = absl::ToCivilDay(*entry.completed_at, zone);; ++day) {
    if (weekly && WeekdayOf(day) != rules.reset_weekday()) continue;
    const absl::Time reset = absl::FromCivil(absl::CivilHour(day) + rules.reset_hour(), zone);
    if (reset > *entry.completed_at) return reset;
  }
}

void Start(const Quest& quest, absl::Time now, Entry& entry) {
  entry.state = QUEST_STATE_ACTIVE;
  entry.accepted_at = now;
  entry.progress.clear();
  entry.deadline.reset();
  if (quest.time_limit_seconds() > 0) {
    entry.deadline = now + absl::Seconds(quest.time_limit_seconds());
  }
}

void ExpireOverdue(absl::Time now, QuestLog& log) {
  for (const auto& [id, entry] : log.entries) {
    if (entry.state == QUEST_STATE_ACTIVE && entry.deadline && *entry.deadline <= now) {
      log.Change(id).state = QUEST_STATE_FAILED;
    }
  }
}

}  // namespace madang::quest
