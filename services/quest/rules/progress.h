// How far a player has come. The turn-in judges by the same counts that the player is shown.

#pragma once

#include <google/protobuf/repeated_ptr_field.h>

#include "services/quest/rules/log.h"

namespace madang::quest {

using QuestList = google::protobuf::RepeatedPtrField<v1::QuestProgress>;

// A goal's key in the form that callers see and the store keeps, and back.
v1::GoalProgress ToGoalProgress(const GoalKey& key, int32_t count);
GoalKey KeyOf(const v1::GoalProgress& goal);

int32_t RequiredCount(const content::Goal& goal);
bool HasHoldGoal(const Quest& quest);

// Hold goals of an active quest read 0 until CountHoldings.
v1::QuestProgress Describe(const Content& content, QuestId id, const Entry& entry);

// Whether CountHoldings could change any of them.
bool NeedsHoldings(const QuestList& quests);

// Reads an active quest's hold goals from the bag, and makes it ready if every goal is then met.
void CountHoldings(const Inventory& inventory, v1::QuestProgress& quest);
void CountHoldings(const Inventory& inventory, QuestList& quests);

}  // namespace madang::quest
