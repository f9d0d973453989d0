#include "services/quest/rules/events.h"

#include <absl/container/btree_set.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/quest/rules/offers.h"
#include "services/quest/rules/progress.h"
#include "services/quest/rules/receipts.h"

namespace madang::quest {
namespace {

absl::Status ParseKind(const Content& content, const v1::Event& given, Event& event) {
  switch (given.kind_case()) {
    case v1::Event::kKill:
      event.goal = {content::v1::GOAL_KIND_KILL, given.kill().monster_id()};
      event.count = given.kill().count();
      event.assist = given.kill().assist();
      if (content.FindMonster(MonsterId(event.goal.id)) != nullptr) return absl::OkStatus();
      return Refuse(REASON_UNKNOWN_MONSTER, "there is no monster ", event.goal.id);
    case v1::Event::kEnter:
      event.goal = {content::v1::GOAL_KIND_ENTER, given.enter().place_id()};
      return CheckPlace(content, PlaceId(event.goal.id));
    case v1::Event::kTalk:
      event.goal = {content::v1::GOAL_KIND_TALK, given.talk().npc_id()};
      return Meet(content, {.npc = NpcId(event.goal.id)}).status();
    case v1::Event::kCustom:
      event.goal = {content::v1::GOAL_KIND_CUSTOM, 0, given.custom().name()};
      event.count = given.custom().count();
      return CheckIdText("name", event.goal.event);
    case v1::Event::KIND_NOT_SET:
      break;
  }
  return Refuse(REASON_INVALID_ARGUMENT, "one of kill, enter, talk and custom is required");
}

absl::Status ParseEvent(const Content& content, const v1::Event& given, Event& event) {
  ASSIGN_OR_RETURN(event.player, ParsePlayerId(given.player_id()));
  RETURN_IF_ERROR(CheckIdText("request_id", given.request_id()));
  event.request_id = given.request_id();
  RETURN_IF_ERROR(ParseKind(content, given, event));
  if (event.count >= 1) return absl::OkStatus();
  return Refuse(REASON_INVALID_ARGUMENT, "count must be at least 1, not ", event.count);
}

absl::Status InEvent(size_t index, const absl::Status& refusal) {
  if (refusal.ok()) return refusal;
  return Refuse(ReasonOf(refusal), "events[", index, "]: ", refusal.message());
}

std::string Asked(const Event& event) {
  switch (event.goal.kind) {
    case content::v1::GOAL_KIND_KILL:
      return absl::StrCat(event.assist ? "help kill " : "kill ", event.count, " of monster ",
                          event.goal.id);
    case content::v1::GOAL_KIND_ENTER:
      return absl::StrCat("enter place ", event.goal.id);
    case content::v1::GOAL_KIND_TALK:
      return absl::StrCat("talk to NPC ", event.goal.id);
    default:
      return absl::StrCat("cause ", event.count, " of event ", event.goal.event);
  }
}

absl::Status CheckRequestIds(std::span<const Event> events, const QuestLogs& logs) {
  absl::flat_hash_map<std::pair<PlayerId, std::string>, std::string> first_use;
  for (size_t index = 0; index < events.size(); ++index) {
    const Event& event = events[index];
    const auto& receipts = logs.at(event.player).receipts;
    const auto stored = receipts.find(event.request_id);
    const std::string asked = Asked(event);
    const std::string& first =
        stored != receipts.end()
            ? stored->second.asked
            : first_use.try_emplace({event.player, event.request_id}, asked).first->second;
    RETURN_IF_ERROR(InEvent(index, CheckSameRequest(event.request_id, first, asked)));
  }
  return absl::OkStatus();
}

// Returns whether the count moved.
bool Advance(const Quest& quest, const Event& event, QuestLog& log) {
  const QuestId id(quest.id());
  const auto goal = std::ranges::find(quest.goals(), event.goal, content::KeyOf);
  const int32_t required = RequiredCount(*goal);
  const auto& progress = log.Find(id).progress;
  const int32_t before = progress.contains(event.goal) ? progress.at(event.goal) : 0;
  if (before >= required) return false;
  log.Change(id).progress[event.goal] = before + std::min(event.count, required - before);
  return true;
}

}  // namespace

absl::Status CheckPlace(const Content& content, PlaceId place) {
  if (content.IsPlace(place)) return absl::OkStatus();
  return Refuse(REASON_UNKNOWN_PLACE, "there is no map or zone ", place.value());
}

absl::StatusOr<std::vector<Event>> ParseEvents(const Content& content,
                                               const v1::ReportEventsRequest& request) {
  if (request.events_size() > kMaxEventsPerCall) {
    return Refuse(REASON_LIMIT_EXCEEDED, "a call may report at most ", kMaxEventsPerCall,
                  " events");
  }
  std::vector<Event> events;
  for (const v1::Event& given : request.events()) {
    const size_t index = events.size();
    RETURN_IF_ERROR(InEvent(index, ParseEvent(content, given, events.emplace_back())));
  }
  return events;
}

absl::StatusOr<v1::ReportEventsResponse> Report(const Content& content,
                                                std::span<const Event> events, QuestLogs& logs) {
  RETURN_IF_ERROR(CheckRequestIds(events, logs));

  std::map<PlayerId, absl::btree_set<QuestId>> to_list;
  for (const Event& event : events) {
    QuestLog& log = logs.at(event.player);
    if (log.erasure) continue;
    // Kept even if nothing matches: a late repeat must not count for a quest accepted since.
    const bool is_new =
        log.receipts.try_emplace(event.request_id, Receipt{.asked = Asked(event), .unsaved = true})
            .second;
    for (const Quest* quest : content.QuestsWithGoal(event.goal)) {
      const QuestId id(quest->id());
      if (log.Find(id).state != QUEST_STATE_ACTIVE) continue;
      if (event.assist && quest->credit() != content::v1::CREDIT_PARTICIPANTS) continue;
      if (!is_new || Advance(*quest, event, log)) to_list[event.player].insert(id);
    }
  }

  v1::ReportEventsResponse response;
  for (const auto& [player, quests] : to_list) {
    const QuestLog& log = logs.at(player);
    v1::PlayerChanges& changes = *response.add_changes();
    changes.set_player_id(player.value());
    changes.set_version(log.version);
    for (const QuestId id : quests) *changes.add_quests() = Describe(content, id, log.Find(id));
  }
  return response;
}

}  // namespace madang::quest
