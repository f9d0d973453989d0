// What time does to quests: resets and time limits. Neither needs a running server, since both
// follow from stored moments.

#pragma once

#include <absl/time/time.h>

#include <optional>

#include "services/quest/rules/log.h"

namespace madang::quest {

// The first reset after the entry's latest completion, by the calendar of the game's time zone.
// Empty unless the quest is a daily or a weekly that has been completed.
//
// Where daylight saving skips the reset hour, the reset comes as the clocks jump. Where it repeats
// the hour, the first one counts.
std::optional<absl::Time> ReopensAt(const Content& content, const Quest& quest, const Entry& entry);

// Makes the entry active, with no progress and with the whole of the quest's time limit.
void Start(const Quest& quest, absl::Time now, Entry& entry);

// Fails the active quests whose time is up. A claiming quest was turned in on time, and is spared.
void ExpireOverdue(absl::Time now, QuestLog& log);

}  // namespace madang::quest
