// What everything in a room has: an id, a place, a look, and those who may see it.

#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>

#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "madang/room/v1/world.pb.h"

namespace madang::sim {

namespace v1 = room::v1;

// A moment, counted from the room's opening, or a span.
using Time = std::chrono::microseconds;
inline constexpr Time kNever = Time::max();

inline Time Seconds(double seconds) {
  return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

// Never reused in a room, and larger for what was made later. The value counts concealed entities
// too, so rules may depend on the order of two ids but never on an id itself.
using EntityId = Id<struct EntityTag, uint64_t>;
inline constexpr EntityId kNobody{};

// An id's low bits say where the entity is stored. Slots are reused.
inline constexpr int kSlotBits = 24;
inline uint32_t SlotOf(EntityId id) { return id.value() & ((1U << kSlotBits) - 1); }

// A role's position in its mode. Outside matches everyone has role 0.
using Role = uint8_t;
// One bit a role.
using Roles = uint32_t;
inline constexpr Roles kAllRoles = ~Roles{0};
inline bool Has(Roles roles, Role role) { return ((roles >> role) & 1U) != 0; }

// Those from whom a thing is not concealed.
struct Audience {
  Roles roles = kAllRoles;
  // The player whose thing it is, where `roles` leaves out that player's own.
  EntityId also;

  friend bool operator==(const Audience&, const Audience&) = default;
};

// What viewers are told of an entity and can change.
struct Look {
  Cell cell;
  v1::Direction facing = v1::DIRECTION_DOWN;
  int32_t hp = 0;
  int32_t max_hp = 0;
  float speed = 0;
  // A projectile's shooter, a prop's holder, or the player for whom loot is kept.
  EntityId owner;
  // Counts the changes to a prop's state.
  uint32_t state_version = 0;
  Role role = 0;
};

// The steps that an entity has taken in one tick.
struct Trail {
  std::array<uint8_t, 8> directions{};
  uint8_t size = 0;
  // The entity moved in a way that the steps do not tell.
  bool jumped = false;
};

// Change `look` through entities.h, so that viewers hear of it. `audience` changes only together
// with World::rules_version.
struct Entity {
  EntityId id;
  v1::EntityKind kind = v1::ENTITY_KIND_UNSPECIFIED;
  int32_t content_id = 0;
  Look look;
  Audience audience;
  // Its position in the World's list for its kind.
  uint32_t row = 0;
  // Removed in this tick. The slot and the row stay until the tick ends.
  bool gone = false;

  // Kept by entities.cc for the end of the tick.
  bool touched = false;
  Trail trail;
};

inline bool IsCreature(v1::EntityKind kind) {
  return kind == v1::ENTITY_KIND_PLAYER || kind == v1::ENTITY_KIND_MONSTER;
}

}  // namespace madang::sim
