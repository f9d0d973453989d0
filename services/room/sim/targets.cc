#include "services/room/sim/targets.h"

#include <algorithm>

#include "services/room/sim/entities.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

using content::v1::Effect;

bool HasRole(const World& world, const Entity& entity, const std::string& name) {
  return world.match && entity.kind == v1::ENTITY_KIND_PLAYER &&
         world.match->mode->roles(entity.look.role).name() == name;
}

bool Suits(const Source& source, const Effect& effect, const Entity& creature) {
  const bool is_player = creature.kind == v1::ENTITY_KIND_PLAYER;
  switch (effect.action_case()) {
    case Effect::kDamage:
      return IsAlive(creature) &&
             (effect.target() == content::v1::TARGET_SELF ||
              (is_player ? Has(source.hurts, creature.look.role) : !source.from_monster));
    case Effect::kHeal:
    case Effect::kBuff:
      return IsAlive(creature) && is_player != source.from_monster;
    case Effect::kRemove:
      return !is_player;
    case Effect::kTeleport:
    case Effect::kSetRole:
      return is_player;
    default:
      return true;
  }
}

bool IsTarget(const World& world, const Source& source, const Effect& effect,
              const Entity& entity) {
  // A phase is public, and so may act on anyone.
  if (source.actor != kNobody && !MayInteract(source.audience, entity.audience)) return false;
  if (effect.has_prop_id()) {
    return entity.kind == v1::ENTITY_KIND_PROP && entity.content_id == effect.prop_id() &&
           entity.look.owner == kNobody;
  }
  return IsCreature(entity.kind) && Suits(source, effect, entity) &&
         (effect.role().empty() || HasRole(world, entity, effect.role()));
}

Targets FindSelf(World& world, const Source& source, const Effect& effect) {
  Entity* actor = Find(world, source.actor);
  if (actor == nullptr) return {};
  if (!effect.has_prop_id()) {
    return IsTarget(world, source, effect, *actor) ? Targets{actor} : Targets{};
  }
  Entity* prop = Find(world, CreatureOf(world, *actor).held);
  const bool matches =
      prop != nullptr && prop->content_id == effect.prop_id() && !source.from_projectile;
  return matches ? Targets{prop} : Targets{};
}

Targets FindAhead(World& world, const Source& source, const Effect& effect) {
  const bool is_box = effect.target() == content::v1::TARGET_BOX;
  const int32_t width = is_box ? effect.width() : 1;
  const int32_t depth = is_box ? effect.depth() : 1;
  const Box around = Around(source.cell + StepOf(source.facing), depth - 1 + width / 2);
  Targets targets;
  world.index.ForEach(around, [&](EntityId id, Cell cell) {
    if (id == source.actor || !InBoxAhead(source.cell, source.facing, width, depth, cell)) return;
    Entity& entity = *Find(world, id);
    if (IsCreature(entity.kind) && !IsAlive(entity)) return;
    if (!IsTarget(world, source, effect, entity)) return;
    if (HasLineOfSight(world.map->grid(), source.cell, cell)) targets.push_back(&entity);
  });
  if (!is_box && targets.size() > 1) targets.resize(1);
  return targets;
}

}  // namespace

Targets FindTargets(World& world, const Source& source, const Effect& effect) {
  if (effect.target() == content::v1::TARGET_SELF) return FindSelf(world, source, effect);
  if (effect.target() != content::v1::TARGET_ROLE) return FindAhead(world, source, effect);
  Targets targets;
  for (const Player& player : world.players) {
    if (IsTarget(world, source, effect, *player.body)) targets.push_back(player.body);
  }
  return targets;
}

}  // namespace madang::sim
