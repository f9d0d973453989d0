#include "services/quest/rules/progress.h"

#include <algorithm>
#include <limits>

#include "services/quest/rules/calendar.h"

namespace madang::quest {
namespace {

constexpr bool Same(int ours, int contents) { return ours == contents; }
static_assert(Same(v1::GOAL_KIND_KILL, content::v1::GOAL_KIND_KILL) &&
              Same(v1::GOAL_KIND_HOLD, content::v1::GOAL_KIND_HOLD) &&
              Same(v1::GOAL_KIND_ENTER, content::v1::GOAL_KIND_ENTER) &&
              Same(v1::GOAL_KIND_TALK, content::v1::GOAL_KIND_TALK) &&
              Same(v1::GOAL_KIND_CUSTOM, content::v1::GOAL_KIND_CUSTOM) &&
              Same(v1::GoalKind_MAX, content::v1::GoalKind_MAX));

bool IsHold(const v1::GoalProgress& goal) { return goal.kind() == v1::GOAL_KIND_HOLD; }

int32_t CountOf(const Entry& entry, const GoalKey& key, int32_t required) {
  if (entry.state == QUEST_STATE_CLAIMING || entry.state == QUEST_STATE_COMPLETED) return required;
  const auto saved = entry.progress.find(key);
  // The content may have lowered the target since.
  return saved == entry.progress.end() ? 0 : std::min(saved->second, required);
}

int64_t CountIn(const google::protobuf::RepeatedPtrField<inventory::v1::ItemCount>& items,
                ItemId item) {
  const auto found = std::ranges::find(items, item.value(), &inventory::v1::ItemCount::item_id);
  return found == items.end() ? 0 : found->count();
}

void CountHolding(const Inventory& inventory, v1::GoalProgress& goal) {
  const ItemId item(goal.target_id());
  const int64_t held = item == kMoney ? inventory.money() : CountIn(inventory.items(), item);
  goal.set_count(static_cast<int32_t>(std::min<int64_t>(held, goal.required())));
  if (held >= goal.required()) return;
  goal.set_worn(std::ranges::count(inventory.worn(), item.value()) > 0);
  goal.set_mailed(CountIn(inventory.mail(), item));
}

void MarkIfReady(v1::QuestProgress& quest) {
  const auto is_met = [](const v1::GoalProgress& goal) { return goal.count() >= goal.required(); };
  if (quest.state() == QUEST_STATE_ACTIVE && !quest.goals().empty() &&
      std::ranges::all_of(quest.goals(), is_met)) {
    quest.set_state(QUEST_STATE_READY);
  }
}

}  // namespace

v1::GoalProgress ToGoalProgress(const GoalKey& key, int32_t count) {
  v1::GoalProgress goal;
  goal.set_kind(static_cast<v1::GoalKind>(key.kind));
  goal.set_target_id(key.id);
  if (!key.event.empty()) goal.set_event_name(key.event);
  goal.set_count(count);
  return goal;
}

GoalKey KeyOf(const v1::GoalProgress& goal) {
  return {static_cast<content::v1::GoalKind>(goal.kind()), goal.target_id(), goal.event_name()};
}

int32_t RequiredCount(const content::Goal& goal) {
  return static_cast<int32_t>(std::min<int64_t>(goal.count(), std::numeric_limits<int32_t>::max()));
}

bool HasHoldGoal(const Quest& quest) {
  return std::ranges::any_of(quest.goals(), &content::Goal::has_item_id);
}

v1::QuestProgress Describe(const Content& content, QuestId id, const Entry& entry) {
  v1::QuestProgress shown;
  shown.set_quest_id(id.value());
  shown.set_state(entry.state);
  shown.set_times_completed(entry.times_completed);
  if (entry.deadline) shown.set_deadline_unix_ms(absl::ToUnixMillis(*entry.deadline));
  const Quest* quest = content.FindQuest(id);
  if (quest == nullptr) return shown;
  shown.set_title(quest->title());
  if (const auto reopens = ReopensAt(content, *quest, entry); reopens && !entry.is_open()) {
    shown.set_reopen_unix_ms(absl::ToUnixMillis(*reopens));
  }
  for (const content::Goal& goal : quest->goals()) {
    const GoalKey key = content::KeyOf(goal);
    v1::GoalProgress& progress = *shown.add_goals();
    progress = ToGoalProgress(key, CountOf(entry, key, RequiredCount(goal)));
    progress.set_required(RequiredCount(goal));
  }
  MarkIfReady(shown);
  return shown;
}

bool NeedsHoldings(const QuestList& quests) {
  return std::ranges::any_of(quests, [](const v1::QuestProgress& quest) {
    return quest.state() == QUEST_STATE_ACTIVE && std::ranges::any_of(quest.goals(), IsHold);
  });
}

void CountHoldings(const Inventory& inventory, v1::QuestProgress& quest) {
  if (quest.state() != QUEST_STATE_ACTIVE) return;
  for (v1::GoalProgress& goal : *quest.mutable_goals()) {
    if (IsHold(goal)) CountHolding(inventory, goal);
  }
  MarkIfReady(quest);
}

void CountHoldings(const Inventory& inventory, QuestList& quests) {
  for (v1::QuestProgress& quest : quests) CountHoldings(inventory, quest);
}

}  // namespace madang::quest
