// Meeting an NPC: what is on offer, accepting it, and giving it up again.
//
// Like all rules, these do no I/O and change nothing when they refuse. `inventory` may be blank
// where NeedsInventoryToOffer is false for every quest concerned.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <span>
#include <vector>

#include "libs/content/visit.h"
#include "services/quest/rules/log.h"

namespace madang::quest {

using content::Meet;
using content::Visit;
using content::VisitOf;

// Refuses with UNKNOWN_QUEST.
absl::StatusOr<const Quest*> FindQuest(const Content& content, QuestId id);

// Refuses with QUEST_CLAIMING.
absl::Status CheckNotClaiming(QuestId id, const Entry& entry);

// Refuses with QUEST_LOG_FULL if `more` quests, at least one, cannot be open beside the log's.
absl::Status CheckRoomFor(const Content& content, int64_t more, const QuestLog& log);

// Refuses with QUEST_CLAIMING, QUEST_ALREADY_COMPLETED, QUEST_EXPIRED or QUEST_NOT_ACTIVE.
absl::Status CheckActive(QuestId id, const Entry& entry);

bool TakesBack(const content::Npc& npc, const Quest& quest);

// Whether offering or accepting the quest depends on the player's level or bag.
bool NeedsInventoryToOffer(const Quest& quest);

// The entries that a log must hold to offer or accept the quest: its own and its prerequisites'.
std::vector<QuestId> EntriesToOffer(const Quest& quest);

// The NPC's own quests, and those of the log's open ones that it takes back.
std::vector<const Quest*> QuestsAt(const Content& content, const content::Npc& npc,
                                   const QuestLog& log);

v1::NpcDialogue Talk(const Content& content, const content::Npc& npc, const Inventory& inventory,
                     absl::Time now, const QuestLog& log);

// `places` are the maps and zones that the player is in, besides the map of the visit's position.
absl::Status Accept(const Content& content, const Visit& visit, QuestId id,
                    std::span<const PlaceId> places, const Inventory& inventory, absl::Time now,
                    QuestLog& log);

// Works for a quest that has left the content too.
absl::Status Abandon(const Content& content, QuestId id, QuestLog& log);

}  // namespace madang::quest
