// Counts what players did towards their goals.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "madang/quest/v1/quest_service.pb.h"
#include "services/quest/rules/log.h"

namespace madang::quest {

inline constexpr int kMaxEventsPerCall = 1000;

// Every kind of event has this one form.
struct Event {
  PlayerId player;
  std::string request_id;
  GoalKey goal;
  int32_t count = 1;
  bool assist = false;
};

// Refuses with UNKNOWN_PLACE.
absl::Status CheckPlace(const Content& content, PlaceId place);

// A refusal names the first bad event by its index.
absl::StatusOr<std::vector<Event>> ParseEvents(const Content& content,
                                               const v1::ReportEventsRequest& request);

// Counts each event whose id is new, and keeps a receipt for it. Counts none if an id was used for
// something else. `logs` holds each event's player, with the receipts of these ids. The events
// of an erased player are dropped, so that they cannot hold up the others in the call.
absl::StatusOr<v1::ReportEventsResponse> Report(const Content& content,
                                                std::span<const Event> events, QuestLogs& logs);

}  // namespace madang::quest
