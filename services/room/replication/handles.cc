#include "services/room/replication/handles.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "libs/base/prefetch.h"

namespace madang::replication {

Handle Handles::Add(const sim::Entity& entity, sim::Time now) {
  auto rested = resting_.begin();
  for (; rested != resting_.end() && rested->until <= now; ++rested) {
    free_.push_back(rested->handle);
    std::ranges::push_heap(free_, std::greater());
  }
  resting_.erase(resting_.begin(), rested);

  Handle handle = 0;
  if (!free_.empty()) {
    std::ranges::pop_heap(free_, std::greater());
    handle = free_.back();
    free_.pop_back();
  } else if (known_.size() < std::numeric_limits<Handle>::max()) {
    known_.emplace_back();
    handle = static_cast<Handle>(known_.size());
  } else {
    return 0;
  }

  known_[handle - 1] = {.id = entity.id, .can_be_owned = !sim::IsCreature(entity.kind)};
  const uint32_t slot = sim::SlotOf(entity.id);
  if (slot >= by_slot_.size()) {
    // Growing by exact steps would copy often, and doubling would waste half of a large table.
    constexpr uint32_t kSlotsPerGrowth = 256;
    by_slot_.reserve(slot + kSlotsPerGrowth);
    by_slot_.resize(slot + kSlotsPerGrowth);
  }
  by_slot_[slot] = handle;
  return handle;
}

void Handles::Prefetch() const {
  // Only a viewer that sees much of the room will read much of the table.
  if (known_.size() * 4 < by_slot_.size()) return;
  madang::Prefetch(by_slot_.data(), by_slot_.size() * sizeof(Handle));
}

void Handles::Retire(Handle handle, sim::Time now) {
  by_slot_[sim::SlotOf(known_[handle - 1].id)] = 0;
  known_[handle - 1] = {};
  resting_.push_back({handle, now + kRest});
}

}  // namespace madang::replication
