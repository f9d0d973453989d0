// What changed in a tick, worked out once for all viewers and sorted by place, so that each of
// them reads only what happened near it and nothing about entities that stood still.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/room/sim/entity.h"

namespace madang::sim {

struct Event {
  v1::EventKind kind = v1::EVENT_KIND_UNSPECIFIED;
  EntityId actor;
  EntityId target;
  int32_t amount = 0;
  int32_t content_id = 0;
  std::string text;

  // Whom it is about, with that entity's cell and audience at the time.
  EntityId subject;
  Cell cell;
  Audience audience;
};

struct Delta {
  // The parts of a Look that differ once the trail has been walked.
  enum Field : uint8_t {
    kCell = 1,
    kFacing = 2,
    kHp = 4,
    kMaxHp = 8,
    kSpeed = 16,
    kOwner = 32,
    kState = 64,
    kRole = 128,
  };

  uint32_t bucket = 0;
  uint8_t fields = 0;
  bool gone = false;
  // Filed under the bucket that the entity left. Unless it is gone, its own bucket has the rest.
  bool departure = false;
  Trail trail;
  EntityId id;
  Cell cell;
  Cell cell_before;
  Audience audience;
};

struct EventPlace {
  uint32_t bucket = 0;
  uint32_t index = 0;
};

struct Touched {
  Entity* entity = nullptr;
  Look before;
};

struct News {
  // Since the last tick ended.
  std::vector<Touched> touched;
  // Of the last tick, by bucket.
  std::vector<Delta> deltas;
  std::vector<EventPlace> events;
};

}  // namespace madang::sim
