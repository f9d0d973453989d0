// Short ways to write quest events, and to read the answers.

#pragma once

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>

#include <atomic>
#include <string>
#include <vector>

#include "madang/quest/v1/quest_service.pb.h"

namespace madang::test {

// Has an id of its own.
inline quest::v1::Event NewEvent(const std::string& player) {
  static std::atomic<int> count;
  quest::v1::Event event;
  event.set_player_id(player);
  event.set_request_id(absl::StrCat("event-", ++count));
  return event;
}

inline quest::v1::Event Kill(const std::string& player, int32_t monster, int32_t count = 1) {
  quest::v1::Event event = NewEvent(player);
  event.mutable_kill()->set_monster_id(monster);
  event.mutable_kill()->set_count(count);
  return event;
}

inline quest::v1::Event Enter(const std::string& player, int32_t place) {
  quest::v1::Event event = NewEvent(player);
  event.mutable_enter()->set_place_id(place);
  return event;
}

inline quest::v1::Event TalkTo(const std::string& player, int32_t npc) {
  quest::v1::Event event = NewEvent(player);
  event.mutable_talk()->set_npc_id(npc);
  return event;
}

inline quest::v1::Event Custom(const std::string& player, const std::string& name, int32_t count) {
  quest::v1::Event event = NewEvent(player);
  event.mutable_custom()->set_name(name);
  event.mutable_custom()->set_count(count);
  return event;
}

inline quest::v1::ReportEventsRequest ReportOf(const std::vector<quest::v1::Event>& events) {
  quest::v1::ReportEventsRequest request;
  request.mutable_events()->Assign(events.begin(), events.end());
  return request;
}

// "1 COMPLETED 3/3 x1; 4 ACTIVE 2/5 0/1", where x1 counts completions.
inline std::string Show(
    const google::protobuf::RepeatedPtrField<quest::v1::QuestProgress>& quests) {
  return absl::StrJoin(quests, "; ", [](std::string* out, const quest::v1::QuestProgress& quest) {
    absl::StrAppend(out, quest.quest_id(), " ",
                    absl::StripPrefix(QuestState_Name(quest.state()), "QUEST_STATE_"));
    for (const auto& goal : quest.goals()) {
      absl::StrAppend(out, " ", goal.count(), "/", goal.required());
    }
    if (quest.times_completed() > 0) absl::StrAppend(out, " x", quest.times_completed());
  });
}

// "1 AVAILABLE; 6 LOCKED LEVEL_TOO_LOW"
inline std::string Show(const quest::v1::NpcDialogue& dialogue) {
  return absl::StrJoin(dialogue.offers(), "; ", [](std::string* out, const auto& offer) {
    absl::StrAppend(out, offer.quest_id(), " ",
                    absl::StripPrefix(OfferState_Name(offer.state()), "OFFER_STATE_"),
                    offer.locked_reason().empty() ? "" : " ", offer.locked_reason());
  });
}

}  // namespace madang::test
