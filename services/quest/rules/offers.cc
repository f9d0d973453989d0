#include "services/quest/rules/offers.h"

#include <absl/algorithm/container.h>

#include <algorithm>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/quest/rules/calendar.h"
#include "services/quest/rules/events.h"
#include "services/quest/rules/progress.h"

namespace madang::quest {
namespace {

bool Gives(const content::Npc& npc, const Quest& quest) {
  return absl::c_linear_search(npc.quests(), quest.id());
}

absl::Status AlreadyCompleted(QuestId id) {
  return Refuse(REASON_QUEST_ALREADY_COMPLETED, "quest ", id.value(), " is already completed");
}

absl::Status CheckAvailable(const Content& content, const Quest& quest, const Inventory& inventory,
                            absl::Time now, const QuestLog& log) {
  const QuestId id(quest.id());
  const Entry& entry = log.Find(id);
  RETURN_IF_ERROR(CheckNotClaiming(id, entry));
  if (entry.state == QUEST_STATE_ACTIVE) {
    return Refuse(REASON_QUEST_ALREADY_ACTIVE, "quest ", quest.id(), " is already accepted");
  }
  if (entry.times_completed > 0 && quest.repeat() == content::v1::REPEAT_NEVER) {
    return AlreadyCompleted(id);
  }
  if (!quest.enabled()) return Refuse(REASON_QUEST_DISABLED, "quest ", quest.id(), " is closed");
  if (const auto reopens = ReopensAt(content, quest, entry); reopens && now < *reopens) {
    return Refuse(REASON_QUEST_NOT_DUE, "quest ", quest.id(), " reopens at ",
                  absl::FormatTime(absl::RFC3339_sec, *reopens, content.time_zone()));
  }
  if (const int32_t level = std::max(inventory.level(), 1); level < quest.min_level()) {
    return Refuse(REASON_LEVEL_TOO_LOW, "quest ", quest.id(), " needs level ", quest.min_level(),
                  ", and the player is level ", level);
  }
  for (const int32_t needed : quest.prerequisites()) {
    if (log.Find(QuestId(needed)).times_completed > 0) continue;
    return Refuse(REASON_PREREQUISITE_MISSING, "quest ", quest.id(), " needs quest ", needed,
                  " to be completed first");
  }
  return CheckRoomFor(content, 1, log);
}

// Nothing that the player does can unlock it.
bool IsOver(const Quest& quest, const Entry& entry) {
  const bool done = entry.times_completed > 0 && quest.repeat() == content::v1::REPEAT_NEVER;
  return !entry.is_open() && (done || !quest.enabled());
}

void ShowItems(const google::protobuf::RepeatedPtrField<content::v1::ItemCount>& items,
               google::protobuf::RepeatedPtrField<v1::RewardItem>& shown) {
  for (const content::v1::ItemCount& item : items) {
    v1::RewardItem& added = *shown.Add();
    added.set_item_id(item.item_id());
    added.set_count(item.count());
  }
}

void DescribeTerms(const Quest& quest, v1::QuestOffer& offer) {
  offer.set_quest_id(quest.id());
  offer.set_title(quest.title());
  offer.set_time_limit_seconds(quest.time_limit_seconds());
  v1::QuestDialogue& dialogue = *offer.mutable_dialogue();
  *dialogue.mutable_pages() = quest.pages();
  dialogue.set_accept_line(quest.accept_line());
  dialogue.set_refuse_line(quest.refuse_line());
  dialogue.set_not_yet_line(quest.not_yet_line());
  dialogue.set_clear_line(quest.clear_line());
  dialogue.set_summary(quest.summary());
  dialogue.set_detail(quest.detail());
  v1::Reward& reward = *offer.mutable_reward();
  reward.set_exp(quest.reward().exp());
  reward.set_money(quest.reward().money());
  ShowItems(quest.reward().items(), *reward.mutable_items());
  ShowItems(quest.reward().choices(), *reward.mutable_choices());
}

v1::QuestOffer Offer(const Content& content, const content::Npc& npc, const Quest& quest,
                     const Inventory& inventory, absl::Time now, const QuestLog& log) {
  v1::QuestOffer offer;
  DescribeTerms(quest, offer);
  const QuestId id(quest.id());
  const Entry& entry = log.Find(id);
  v1::QuestProgress progress = Describe(content, id, entry.is_open() ? entry : Entry());
  CountHoldings(inventory, progress);
  offer.mutable_goals()->Swap(progress.mutable_goals());
  offer.set_deadline_unix_ms(progress.deadline_unix_ms());
  if (entry.is_open()) {
    const bool ready = progress.state() == QUEST_STATE_READY && TakesBack(npc, quest);
    offer.set_state(ready ? v1::OFFER_STATE_READY : v1::OFFER_STATE_IN_PROGRESS);
    return offer;
  }
  // Accept makes the same check, so what is shown as available can be accepted.
  const absl::Status locked = CheckAvailable(content, quest, inventory, now, log);
  offer.set_state(locked.ok() ? v1::OFFER_STATE_AVAILABLE : v1::OFFER_STATE_LOCKED);
  if (!locked.ok()) {
    offer.set_locked_reason(std::string(ReasonName(ReasonOf(locked))));
    offer.set_locked_message(std::string(locked.message()));
  }
  if (ReasonOf(locked) == REASON_QUEST_NOT_DUE) {
    offer.set_reopen_unix_ms(absl::ToUnixMillis(*ReopensAt(content, quest, entry)));
  }
  return offer;
}

bool IsInside(const Content& content, const Visit& visit, PlaceId place) {
  if (!visit.position) return false;
  // A map that the content lacks is the caller's own, and has no zones here.
  const content::GameMap* map = content.FindMap(visit.position->map);
  if (map == nullptr) return visit.position->map == place;
  return absl::c_linear_search(map->PlacesAt(visit.position->cell), place);
}

}  // namespace

absl::StatusOr<const Quest*> FindQuest(const Content& content, QuestId id) {
  if (const Quest* quest = content.FindQuest(id)) return quest;
  return Refuse(REASON_UNKNOWN_QUEST, "there is no quest ", id.value());
}

absl::Status CheckNotClaiming(QuestId id, const Entry& entry) {
  if (entry.state != QUEST_STATE_CLAIMING) return absl::OkStatus();
  return Refuse(REASON_QUEST_CLAIMING, "the reward of quest ", id.value(), " is being paid");
}

absl::Status CheckRoomFor(const Content& content, int64_t more, const QuestLog& log) {
  const int32_t limit = content.rules().max_active_quests();
  const auto is_open = [](const auto& each) { return each.second.is_open(); };
  if (absl::c_count_if(log.entries, is_open) + more <= limit) return absl::OkStatus();
  return Refuse(REASON_QUEST_LOG_FULL, "a player can have at most ", limit, " active quests");
}

absl::Status CheckActive(QuestId id, const Entry& entry) {
  if (entry.state == QUEST_STATE_ACTIVE) return absl::OkStatus();
  RETURN_IF_ERROR(CheckNotClaiming(id, entry));
  if (entry.state == QUEST_STATE_COMPLETED) return AlreadyCompleted(id);
  if (entry.state == QUEST_STATE_FAILED) {
    return Refuse(REASON_QUEST_EXPIRED, "quest ", id.value(), " has failed: accept it again");
  }
  return Refuse(REASON_QUEST_NOT_ACTIVE, "quest ", id.value(), " is not accepted");
}

bool TakesBack(const content::Npc& npc, const Quest& quest) {
  return quest.has_turn_in_npc_id() ? quest.turn_in_npc_id() == npc.id() : Gives(npc, quest);
}

bool NeedsInventoryToOffer(const Quest& quest) {
  return quest.min_level() > 1 || HasHoldGoal(quest);
}

std::vector<QuestId> EntriesToOffer(const Quest& quest) {
  std::vector<QuestId> ids(quest.prerequisites().begin(), quest.prerequisites().end());
  ids.emplace_back(quest.id());
  return ids;
}

std::vector<const Quest*> QuestsAt(const Content& content, const content::Npc& npc,
                                   const QuestLog& log) {
  std::vector<const Quest*> quests;
  for (const int32_t id : npc.quests()) {
    const Quest* quest = content.FindQuest(QuestId(id));
    if (!IsOver(*quest, log.Find(QuestId(id)))) quests.push_back(quest);
  }
  for (const auto& [id, entry] : log.entries) {
    const Quest* quest = entry.is_open() ? content.FindQuest(id) : nullptr;
    if (quest != nullptr && TakesBack(npc, *quest) && !Gives(npc, *quest)) quests.push_back(quest);
  }
  return quests;
}

v1::NpcDialogue Talk(const Content& content, const content::Npc& npc, const Inventory& inventory,
                     absl::Time now, const QuestLog& log) {
  v1::NpcDialogue dialogue;
  dialogue.set_npc_id(npc.id());
  dialogue.set_npc_name(npc.name());
  dialogue.set_idle_line(npc.idle_line());
  for (const Quest* quest : QuestsAt(content, npc, log)) {
    *dialogue.add_offers() = Offer(content, npc, *quest, inventory, now, log);
  }
  return dialogue;
}

absl::Status Accept(const Content& content, const Visit& visit, QuestId id,
                    std::span<const PlaceId> places, const Inventory& inventory, absl::Time now,
                    QuestLog& log) {
  ASSIGN_OR_RETURN(const content::Npc* npc, Meet(content, visit));
  ASSIGN_OR_RETURN(const Quest* quest, FindQuest(content, id));
  if (!Gives(*npc, *quest)) {
    return Refuse(REASON_WRONG_NPC, "NPC ", npc->id(), " does not give quest ", quest->id());
  }
  for (const PlaceId place : places) RETURN_IF_ERROR(CheckPlace(content, place));
  RETURN_IF_ERROR(CheckAvailable(content, *quest, inventory, now, log));

  Entry& entry = log.Change(id);
  Start(*quest, now, entry);
  for (const content::Goal& goal : quest->goals()) {
    if (!goal.has_place_id()) continue;
    const PlaceId place(goal.place_id());
    if (absl::c_linear_search(places, place) || IsInside(content, visit, place)) {
      entry.progress[content::KeyOf(goal)] = 1;
    }
  }
  return absl::OkStatus();
}

absl::Status Abandon(const Content& content, QuestId id, QuestLog& log) {
  if (!log.entries.contains(id)) RETURN_IF_ERROR(FindQuest(content, id).status());
  RETURN_IF_ERROR(CheckActive(id, log.Find(id)));

  Entry& entry = log.Change(id);
  entry.state = QUEST_STATE_ABANDONED;
  entry.progress.clear();
  entry.deadline.reset();
  return absl::OkStatus();
}

}  // namespace madang::quest
