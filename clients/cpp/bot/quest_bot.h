// The bot of `madang play`. It plans from the content, and plays through the protocol alone.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "clients/cpp/client.h"
#include "libs/content/content.h"

namespace madang::bot {

struct QuestReport {
  // With those that the player had completed before.
  std::vector<QuestId> completed;
  // The quests that no player could finish alone, and why.
  std::map<QuestId, std::string> skipped;
};

// Completes each quest once, carrying on from the progress of the player, who must have joined the
// world. Tells the story on `out`. Fails if the connection ends, or when an errand has made no
// headway for `patience` plus the content's longest respawn time.
absl::StatusOr<QuestReport> PlayQuests(client::Client& client, const content::Content& content,
                                       std::ostream& out,
                                       absl::Duration patience = absl::Minutes(1));

}  // namespace madang::bot
