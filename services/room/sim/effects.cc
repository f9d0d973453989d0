#include "services/room/sim/effects.h"

#include <algorithm>

#include "services/room/sim/combat.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/match.h"
#include "services/room/sim/monsters.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/players.h"
#include "services/room/sim/props.h"
#include "services/room/sim/targets.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

using content::v1::Effect;

void DoDamage(World& world, const Source& source, const content::v1::Damage& damage,
              const Entity& target) {
  Hurt(world, source, CreatureOf(world, target),
       damage.amount() + source.attack * damage.attack_percent() / 100);
}

void DoSpawn(World& world, const content::v1::Summon& summon, const Entity& target) {
  const Audience newcomer = {summon.has_prop_id() ? world.rules.props_seen_by : kAllRoles};
  if (!MayInfluence(target.audience, newcomer)) return;
  const Cell cell = target.look.cell;
  const Cell step = StepOf(target.look.facing);
  const bool open_ahead = path::CanStep(world.map->grid(), cell, step);
  world.pending_summons.push_back({summon, open_ahead ? cell + step : cell});
}

void DoRemove(World& world, const Entity& target) {
  if (target.kind == v1::ENTITY_KIND_PROP) {
    RemoveProp(world, world.props[target.row]);
  } else {
    RemoveMonster(world, world.monsters[target.row]);
  }
}

void DoTeleport(World& world, const content::v1::Teleport& teleport, const Entity& target) {
  Player& player = world.players[target.row];
  const Cell to = content::CellOf(teleport.to());
  if (!teleport.has_to() || !world.map->IsPlayable(to)) return SendToStart(world, player);
  Teleport(world, player, NearestStandingCell(world, to, target.audience, target.id));
}

void DoSetRole(World& world, const std::string& name, const Entity& target) {
  if (!world.match) return;
  if (const std::optional<Role> role = FindRole(*world.match->mode, name)) {
    ChangeRole(world, world.players[target.row], *role);
  }
}

void DoCredit(World& world, const Source& source, const Effect& effect, const Entity& target,
              Request::What what) {
  const bool to_target = effect.target() == content::v1::TARGET_ROLE;
  if (const Player* player = FindPlayer(world, to_target ? target.id : source.actor)) {
    Ask(world, *player, std::move(what));
  }
}

void Do(World& world, const Source& source, const Effect& effect, const Entity& target) {
  switch (effect.action_case()) {
    case Effect::kDamage:
      return DoDamage(world, source, effect.damage(), target);
    case Effect::kHeal:
      return Heal(world, source, CreatureOf(world, target), effect.heal());
    case Effect::kBuff:
      return AddBuff(world, source, CreatureOf(world, target), effect.buff());
    case Effect::kSpawn:
      return DoSpawn(world, effect.spawn(), target);
    case Effect::kRemove:
      return DoRemove(world, target);
    case Effect::kTeleport:
      return DoTeleport(world, effect.teleport(), target);
    case Effect::kSetRole:
      return DoSetRole(world, effect.set_role(), target);
    case Effect::kGive:
      return DoCredit(world, source, effect, target, Gift{{source.content, &effect.give()}});
    case Effect::kCustomEvent:
      return DoCredit(world, source, effect, target, CustomEvent{effect.custom_event()});
    case Effect::ACTION_NOT_SET:
      break;
  }
}

void Run(World& world, const Source& source, const Effect& effect) {
  for (const Entity* target : FindTargets(world, source, effect))
    Do(world, source, effect, *target);
}

// A delayed blow lands from wherever its actor stands by then.
void RunDelayed(World& world, const PendingEffect& pending) {
  if (pending.source.actor == kNobody || pending.source.from_projectile) {
    return Run(world, pending.source, *pending.effect);
  }
  const Entity* actor = Find(world, pending.source.actor);
  if (actor == nullptr || !IsAlive(*actor)) return;
  const Creature& creature = CreatureOf(world, *actor);
  if (creature.life != pending.life || actor->audience != pending.source.audience) return;
  Source source = SourceOf(world, creature);
  source.content = pending.source.content;
  Run(world, source, *pending.effect);
}

}  // namespace

void RunEffects(World& world, const Source& source, const Effects& effects) {
  for (const Effect& effect : effects) {
    if (effect.delay_seconds() == 0) {
      Run(world, source, effect);
      continue;
    }
    const Entity* actor = Find(world, source.actor);
    world.pending_effects.push_back({.effect = &effect,
                                     .source = source,
                                     .life = actor == nullptr ? 0 : CreatureOf(world, *actor).life,
                                     .due_at = world.now + Seconds(effect.delay_seconds())});
  }
}

bool ReachesAhead(World& world, const Source& source, const Effects& effects) {
  return std::ranges::any_of(effects, [&](const Effect& effect) {
    return effect.target() == content::v1::TARGET_AHEAD &&
           !FindTargets(world, source, effect).empty();
  });
}

void TickEffects(World& world) {
  // No effect sets off further ones, so the list does not grow meanwhile.
  std::erase_if(world.pending_effects, [&](const PendingEffect& pending) {
    if (pending.due_at > world.now) return false;
    RunDelayed(world, pending);
    return true;
  });
  for (const auto& [summon, near] : world.pending_summons) {
    const Time expires_at = world.now + Seconds(summon.seconds());
    const MonsterId monster(summon.monster_id());
    // An effect from before a reload may name what has since left the content.
    if (summon.has_prop_id() && world.content->FindProp(summon.prop_id()) != nullptr) {
      SummonProp(world, summon.prop_id(), near, expires_at);
    } else if (summon.has_monster_id() && world.content->FindMonster(monster) != nullptr) {
      SummonMonster(world, monster, near, expires_at);
    }
  }
  world.pending_summons.clear();
}

}  // namespace madang::sim
