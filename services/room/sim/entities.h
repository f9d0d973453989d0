// Makes, finds, changes and removes entities, and keeps the index and the news in step.

#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <utility>

#include "libs/base/check.h"
#include "services/room/sim/world.h"

namespace madang::sim {

// References to entities stay valid until they are gone and their tick has ended.
Entity& Create(World& world, v1::EntityKind kind, int32_t content_id, const Look& look,
               const Audience& audience = {});

// Appends the row of a new entity to its kind's list.
template <typename Row>
Row& AddRow(std::vector<Row>& rows, Entity& body) {
  body.row = static_cast<uint32_t>(rows.size());
  Row& row = rows.emplace_back();
  row.body = &body;
  return row;
}

// Its row stays, with a body that is `gone`, until Sweep.
void Remove(World& world, Entity& entity);

// Erases the rows of what is gone. Not while the list is being walked.
template <typename Row>
void Sweep(std::vector<Row>& rows) {
  std::erase_if(rows, [](const Row& row) { return row.body->gone; });
  for (uint32_t index = 0; index < rows.size(); ++index) rows[index].body->row = index;
}

// Null for nobody and for what is gone.
inline const Entity* Find(const World& world, EntityId id) {
  if (id == kNobody) return nullptr;
  const Entity& entity = world.entities[SlotOf(id)];
  return entity.id == id && !entity.gone ? &entity : nullptr;
}
inline Entity* Find(World& world, EntityId id) {
  return const_cast<Entity*>(Find(std::as_const(world), id));
}

// Null also for what is no player.
inline const Player* FindPlayer(const World& world, EntityId id) {
  const Entity* body = Find(world, id);
  return body != nullptr && body->kind == v1::ENTITY_KIND_PLAYER ? &world.players[body->row]
                                                                 : nullptr;
}
inline Player* FindPlayer(World& world, EntityId id) {
  return const_cast<Player*>(FindPlayer(std::as_const(world), id));
}

// For a player that must be in the world.
template <typename AnyWorld>
auto& PlayerOf(AnyWorld& world, EntityId id) {
  auto* player = FindPlayer(world, id);
  CHECK(player != nullptr);
  return *player;
}

// `body` must be a player's or a monster's.
Creature& CreatureOf(World& world, const Entity& body);

inline bool IsAlive(const Entity& entity) {
  return IsCreature(entity.kind) && !entity.gone && entity.look.hp > 0;
}

// Refuses with REASON_DEAD.
absl::Status CheckAlive(const Player& player);

inline const RoleRules& RulesOf(const World& world, const Player& player) {
  return world.rules.roles[player.body->look.role];
}

// For changing anything but the cell.
Look& Alter(World& world, Entity& entity);

// These two ask no questions: movement.h has the rules.
void Step(World& world, Entity& entity, v1::Direction direction);
void Jump(World& world, Entity& entity, Cell to);

// Shows `event` to those who see `subject`.
void Announce(World& world, const Entity& subject, Event event);

void Ask(World& world, const Player& player, Request::What what);

// Ends a tick: turns what was touched into news, and frees what is gone.
void Publish(World& world);

}  // namespace madang::sim
