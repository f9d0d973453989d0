// Who may see what, and so what may touch what.
//
// A viewer is told of a thing that is not concealed from it (phase and role) and is in range
// (distance and walls). Concealment also binds the rules: a change to something that a player can
// see must never have a cause that the player cannot see.

#pragma once

#include <absl/container/inlined_vector.h>

#include "services/room/sim/geometry.h"
#include "services/room/sim/world.h"

namespace madang::sim {

inline bool Conceals(const Audience& audience, EntityId viewer, Role role) {
  return !Has(audience.roles, role) && audience.also != viewer;
}

inline bool Conceals(const Entity& entity, const Player& viewer) {
  return Conceals(entity.audience, viewer.body->id, viewer.body->look.role);
}

// Whether all who may see the effect may also see the cause.
inline bool MayInfluence(const Audience& cause, const Audience& effect) {
  return (effect.roles & ~cause.roles) == 0 &&
         (effect.also == kNobody || effect.also == cause.also);
}

// Blocking, hitting and noticing tell each side something of the other, so they need influence
// both ways.
inline bool MayInteract(const Audience& a, const Audience& b) { return a == b; }

Audience AudienceOfPlayer(const World& world, EntityId player, Role role);

// One player's field of view at one moment.
class Sight {
 public:
  Sight(const World& world, const Entity& player);

  bool InRange(Cell cell) const {
    return Inside(bounds_, cell) && (is_plain_ || SeenByAnEye(cell));
  }

  bool Sees(EntityId id, Cell cell, const Audience& audience) const {
    return (InRange(cell) && !Conceals(audience, self_, role_)) || id == self_;
  }
  bool Sees(const Entity& entity) const {
    return Sees(entity.id, entity.look.cell, entity.audience);
  }

  // Holds every cell in range, and the player's own.
  const Box& bounds() const { return bounds_; }
  // Whether every cell of bounds() is in range.
  bool is_plain() const { return is_plain_; }
  // Whether it looks through other players' eyes.
  bool is_borrowed() const { return is_borrowed_; }

 private:
  bool SeenByAnEye(Cell cell) const;

  const World& world_;
  EntityId self_;
  Role role_;
  bool is_borrowed_;
  bool is_plain_;
  Box bounds_;
  absl::InlinedVector<Cell, 8> eyes_;
};

}  // namespace madang::sim
