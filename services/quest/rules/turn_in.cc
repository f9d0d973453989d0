#include "services/quest/rules/turn_in.h"

#include <algorithm>

#include "libs/auth/caller.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/reward.h"
#include "services/quest/rules/progress.h"

namespace madang::quest {
namespace {

using content::SetItem;
using inventory::v1::TransactRequest;

std::string InWords(const v1::GoalProgress& goal) {
  switch (goal.kind()) {
    case v1::GOAL_KIND_KILL:
      return absl::StrCat("kills of monster ", goal.target_id());
    case v1::GOAL_KIND_HOLD:
      return absl::StrCat("of item ", goal.target_id(), " (worn and mailed items do not count)");
    case v1::GOAL_KIND_ENTER:
      return absl::StrCat("visits to place ", goal.target_id());
    case v1::GOAL_KIND_TALK:
      return absl::StrCat("talks with NPC ", goal.target_id());
    default:
      return absl::StrCat("of event ", goal.event_name());
  }
}

absl::Status CheckGoalsMet(const v1::QuestProgress& quest) {
  for (const v1::GoalProgress& goal : quest.goals()) {
    if (goal.count() >= goal.required()) continue;
    return Refuse(REASON_QUEST_NOT_READY, "quest ", quest.quest_id(), " is at ", goal.count(), "/",
                  goal.required(), " ", InWords(goal));
  }
  return absl::OkStatus();
}

// Null for a reward without choices.
absl::StatusOr<const content::v1::ItemCount*> FindChoice(const Quest& quest,
                                                         std::optional<ItemId> choice) {
  const auto& choices = quest.reward().choices();
  if (!choice) {
    if (choices.empty()) return nullptr;
    return Refuse(REASON_WRONG_CHOICE, "quest ", quest.id(), " needs a choice_item_id, such as ",
                  choices[0].item_id());
  }
  const auto found = std::ranges::find(choices, choice->value(), &content::v1::ItemCount::item_id);
  if (found != choices.end()) return &*found;
  return Refuse(REASON_WRONG_CHOICE, "item ", choice->value(), " is not a choice of quest ",
                quest.id());
}

TransactRequest Payment(const PlayerId& player, const Quest& quest,
                        const content::v1::ItemCount* chosen, int32_t attempt) {
  TransactRequest request;
  request.set_player_id(player.value());
  request.set_request_id(absl::StrCat(auth::kClaimPrefix, quest.id(), ":", attempt));
  request.set_reason(absl::StrCat("quest ", quest.id()));
  request.set_when_full(inventory::v1::WHEN_FULL_MAIL);
  for (const content::Goal& goal : quest.goals()) {
    if (goal.has_item_id()) SetItem(request.add_take(), ItemId(goal.item_id()), goal.count());
  }
  content::GiveReward(quest.reward(), request);
  if (chosen != nullptr) SetItem(request.add_give(), ItemId(chosen->item_id()), chosen->count());
  return request;
}

v1::Reward RewardIn(const TransactRequest& request) {
  v1::Reward reward;
  reward.set_exp(request.exp());
  for (const auto& item : request.give()) {
    if (ItemId(item.item_id()) == kMoney) {
      reward.set_money(reward.money() + item.count());
    } else {
      SetItem(reward.add_items(), ItemId(item.item_id()), item.count());
    }
  }
  return reward;
}

}  // namespace

absl::StatusOr<ClaimKey> BeginClaim(const Content& content, const Visit& visit, QuestId id,
                                    std::optional<ItemId> choice, const Inventory& inventory,
                                    absl::Time now, QuestLog& log) {
  ASSIGN_OR_RETURN(const content::Npc* npc, Meet(content, visit));
  ASSIGN_OR_RETURN(const Quest* quest, FindQuest(content, id));
  if (!TakesBack(*npc, *quest)) {
    return Refuse(REASON_WRONG_NPC, "NPC ", npc->id(), " does not take quest ", quest->id());
  }
  RETURN_IF_ERROR(CheckActive(id, log.Find(id)));
  v1::QuestProgress progress = Describe(content, id, log.Find(id));
  CountHoldings(inventory, progress);
  RETURN_IF_ERROR(CheckGoalsMet(progress));
  ASSIGN_OR_RETURN(const content::v1::ItemCount* chosen, FindChoice(*quest, choice));

  Entry& entry = log.Change(id);
  entry.state = QUEST_STATE_CLAIMING;
  const ClaimKey key{id, ++entry.attempt};
  log.claims[key] = {.key = key,
                     .request = Payment(log.player, *quest, chosen, key.attempt),
                     .claimed_at = now,
                     .unsaved = true};
  return key;
}

void EndClaim(ClaimKey key, const absl::Status& outcome, QuestLog& log) {
  Claim& claim = log.claims.at(key);
  // A late answer to an earlier attempt must leave the present one alone.
  if (claim.outcome) return;

  Entry& entry = log.Change(key.quest);
  entry.state = outcome.ok() ? QUEST_STATE_COMPLETED : QUEST_STATE_ACTIVE;
  if (outcome.ok()) {
    ++entry.times_completed;
    entry.completed_at = claim.claimed_at;
    entry.progress.clear();
    entry.deadline.reset();
  }
  claim.outcome = outcome;
  claim.version = log.version;
  claim.times_completed = entry.times_completed;
  claim.unsaved = true;
}

absl::StatusOr<v1::TurnInQuestResponse> AnswerFor(const Content& content, const Claim& claim) {
  CHECK(claim.outcome.has_value());
  RETURN_IF_ERROR(*claim.outcome);
  v1::TurnInQuestResponse response;
  *response.add_quests() = Describe(content, claim.key.quest,
                                    {.state = QUEST_STATE_COMPLETED,
                                     .times_completed = claim.times_completed,
                                     .completed_at = claim.claimed_at});
  response.set_version(claim.version);
  *response.mutable_reward() = RewardIn(claim.request);
  return response;
}

}  // namespace madang::quest
