#include "clients/cpp/crowd/standing.h"

#include <absl/strings/str_cat.h>

#include "clients/cpp/crowd/game.h"
#include "libs/base/status_macros.h"

namespace madang::crowd {
namespace {

using quest::v1::QuestProgress;

const QuestProgress& QuestOf(const Standing& standing, QuestId id) {
  const auto found = standing.quests.find(id);
  return found == standing.quests.end() ? QuestProgress::default_instance() : found->second;
}

int64_t GoalCount(const QuestProgress& quest, int goal) {
  return goal < quest.goals_size() ? quest.goals(goal).count() : 0;
}

bool IsUnderWay(const QuestProgress& quest) {
  return quest.state() == quest::v1::QUEST_STATE_ACTIVE ||
         quest.state() == quest::v1::QUEST_STATE_READY ||
         quest.state() == quest::v1::QUEST_STATE_CLAIMING;
}

absl::Status CheckQuest(const QuestProgress& earlier, const QuestProgress& later) {
  const std::string name = absl::StrCat("quest ", earlier.quest_id());
  RETURN_IF_ERROR(
      CheckAtLeast(name + "'s completions", earlier.times_completed(), later.times_completed()));
  if (later.times_completed() > earlier.times_completed() || !IsUnderWay(earlier)) {
    return absl::OkStatus();
  }
  if (!IsUnderWay(later)) return absl::DataLossError(name + " is no longer under way");
  for (int goal = 0; goal < earlier.goals_size(); ++goal) {
    // What is held is the inventory's to keep.
    if (earlier.goals(goal).kind() == quest::v1::GOAL_KIND_HOLD) continue;
    RETURN_IF_ERROR(
        CheckAtLeast(name + "'s progress", GoalCount(earlier, goal), GoalCount(later, goal)));
  }
  return absl::OkStatus();
}

}  // namespace

int64_t Standing::CountOf(ItemId item) const {
  for (const auto& held : inventory.items()) {
    if (held.item_id() == item.value()) return held.count();
  }
  return 0;
}

int64_t Standing::tally() const { return GoalCount(QuestOf(*this, kTally), 0) + rounds(); }

int64_t Standing::rounds() const { return GoalCount(QuestOf(*this, kTally), kRoundsGoal); }

int64_t Standing::errands() const { return QuestOf(*this, kErrand).times_completed(); }

absl::Status CheckAtLeast(absl::string_view what, int64_t least, int64_t count) {
  if (count >= least) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(what, " should be at least ", least, ", not ", count));
}

absl::Status CheckNothingLost(const Standing& earlier, const Standing& later) {
  const inventory::v1::Inventory& before = earlier.inventory;
  const inventory::v1::Inventory& after = later.inventory;
  RETURN_IF_ERROR(CheckAtLeast("the inventory's version", before.version(), after.version()));
  RETURN_IF_ERROR(CheckAtLeast("experience", before.exp(), after.exp()));
  RETURN_IF_ERROR(CheckAtLeast("money", before.money(), after.money()));
  RETURN_IF_ERROR(CheckAtLeast("pelts, held or traded", earlier.CountOf(kPelt) + before.money(),
                               later.CountOf(kPelt) + after.money()));
  RETURN_IF_ERROR(CheckAtLeast("medals", earlier.CountOf(kMedal), later.CountOf(kMedal)));
  RETURN_IF_ERROR(CheckAtLeast("crowns", earlier.CountOf(kCrown), later.CountOf(kCrown)));
  for (const auto& [id, quest] : earlier.quests) {
    RETURN_IF_ERROR(CheckQuest(quest, QuestOf(later, id)));
  }
  return absl::OkStatus();
}

}  // namespace madang::crowd
