// One viewer's own numbers for the entities that it knows.
//
// They are as small as can be, since each step carries one, and follow only from what this viewer
// was told, so that they give away nothing about the rest of the room.

#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

#include "services/room/sim/entity.h"

namespace madang::replication {

// From 1; 0 is none.
using Handle = uint16_t;

// What a viewer was last told of an entity's owner.
struct Ownership {
  Handle owner = 0;
  bool carried = false;
  bool kept = false;

  friend bool operator==(const Ownership&, const Ownership&) = default;
};

class Handles {
 public:
  // A handle rests this long before it is reused, so that an input which was already on its way
  // cannot land on a newcomer.
  static constexpr sim::Time kRest = std::chrono::seconds(2);

  struct Known {
    // Nobody, while the handle is not in use.
    sim::EntityId id;
    bool can_be_owned = false;
    Ownership ownership;
  };

  // Returns 0 if all 65,535 are in use.
  Handle Add(const sim::Entity& entity, sim::Time now);
  void Retire(Handle handle, sim::Time now);

  // Safe for any number that a client sends.
  sim::EntityId EntityOf(uint32_t handle) const {
    return handle >= 1 && handle <= known_.size() ? known_[handle - 1].id : sim::kNobody;
  }

  // For an entity that is in the world, or was until this tick.
  Handle OfPresent(sim::EntityId id) const {
    return sim::SlotOf(id) < by_slot_.size() ? by_slot_[sim::SlotOf(id)] : 0;
  }

  // For any entity, also one whose slot has since passed to another.
  Handle Of(sim::EntityId id) const {
    const Handle handle = OfPresent(id);
    return EntityOf(handle) == id ? handle : 0;
  }

  // For a frame that is about to be built.
  void Prefetch() const;

  // By handle, less one.
  std::span<Known> known() { return known_; }

 private:
  struct Resting {
    Handle handle = 0;
    sim::Time until{};
  };

  std::vector<Known> known_;
  // Two bytes for each entity of the room: in a crowd, a hash table's misses would be the cost of
  // the whole frame.
  std::vector<Handle> by_slot_;
  // Oldest first.
  std::vector<Resting> resting_;
  // A heap with the smallest on top.
  std::vector<Handle> free_;
};

}  // namespace madang::replication
