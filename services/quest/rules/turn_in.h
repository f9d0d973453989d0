// The two ends of a turn-in. Between them, the claim's request is sent to the inventory service.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <optional>

#include "madang/quest/v1/quest_service.pb.h"
#include "services/quest/rules/log.h"
#include "services/quest/rules/offers.h"

namespace madang::quest {

// Checks the visit, every goal and the choice, marks the quest claiming, and adds the claim, whose
// request holds the chosen item, to the log.
// `inventory` may be blank for a quest without hold goals. It may be stale too: the payment takes
// the items, and is refused if they are gone.
absl::StatusOr<ClaimKey> BeginClaim(const Content& content, const Visit& visit, QuestId id,
                                    std::optional<ItemId> choice, const Inventory& inventory,
                                    absl::Time now, QuestLog& log);

// Ends a claim of the log with the outcome that the inventory service has stored for it: paid
// completes the quest, and refused makes it active again. Does nothing to one that has ended.
void EndClaim(ClaimKey key, const absl::Status& outcome, QuestLog& log);

// The answer to the turn-in that made `claim`, which has ended.
absl::StatusOr<v1::TurnInQuestResponse> AnswerFor(const Content& content, const Claim& claim);

}  // namespace madang::quest
