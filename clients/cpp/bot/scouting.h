// Where things are: in the view, or else by the content's maps. No I/O.

#pragma once

#include <absl/functional/function_ref.h>

#include <limits>
#include <optional>
#include <random>

#include "clients/cpp/replica/replica.h"
#include "clients/cpp/walk/route.h"
#include "libs/content/content.h"

namespace madang::bot {

// Monsters or props: of one kind, or of any.
struct Sought {
  room::v1::EntityKind kind = room::v1::ENTITY_KIND_UNSPECIFIED;
  std::optional<int32_t> content_id;

  bool Includes(room::v1::EntityKind other_kind, int32_t other_id) const {
    return kind == other_kind && content_id.value_or(other_id) == other_id;
  }
  friend bool operator==(const Sought&, const Sought&) = default;
};

// The entity in view that `wanted` accepts and that the shortest path leads to, or null.
const room::v1::Entity* NearestOnFoot(const content::GameMap& map, const client::Replica& view,
                                      absl::FunctionRef<bool(const room::v1::Entity&)> wanted,
                                      double nearer_than = std::numeric_limits<double>::infinity());

// One of the places where the maps put what is sought and that a way leads to; on this map if it
// can.
std::optional<client::Destination> ChooseHaunt(const content::Content& content,
                                               const content::Location& from, const Sought& sought,
                                               std::minstd_rand& random);

// Null for empty hands.
const room::v1::Entity* HeldProp(const client::Replica& view);

}  // namespace madang::bot
