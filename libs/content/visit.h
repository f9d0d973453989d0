// A player at an NPC, for every service that an NPC stands in front of.

#pragma once

#include <absl/status/statusor.h>

#include <optional>

#include "libs/content/content.h"

namespace madang::content {

struct Visit {
  NpcId npc;
  // Empty where the caller vouches for it.
  std::optional<Location> position;
};

// For a request with an `npc_id` and an optional `position`.
template <typename Request>
Visit VisitOf(const Request& request) {
  Visit visit{.npc = NpcId(request.npc_id())};
  if (request.has_position()) {
    const auto& position = request.position();
    visit.position = {PlaceId(position.map_id()), {position.x(), position.y()}};
  }
  return visit;
}

// Refuses with UNKNOWN_NPC or OUT_OF_REACH.
absl::StatusOr<const Npc*> Meet(const Content& content, const Visit& visit);

}  // namespace madang::content
