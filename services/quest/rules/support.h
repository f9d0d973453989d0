// What support staff do to a log: overwrite quests, and erase it.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <string>

#include "services/quest/rules/log.h"
#include "services/quest/rules/progress.h"

namespace madang::quest {

inline constexpr int kMaxSettingsPerCall = 1000;

// Sets every quest of the request or none, puts each on record, and returns them as they are then.
// The log must hold the entries that the request names. Attempt numbers stay as they are, so a
// quest that is reopened is paid under a new one.
absl::StatusOr<QuestList> SetQuests(const Content& content, const v1::SetQuestStateRequest& request,
                                    const std::string& actor, absl::Time now, QuestLog& log);

// Empties the log for good. Does nothing to one that is erased.
void Erase(const std::string& actor, absl::Time now, QuestLog& log);

}  // namespace madang::quest
