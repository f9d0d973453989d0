#include "services/room/sim/combat.h"

#include <algorithm>

#include "libs/base/refusal.h"
#include "services/room/sim/effects.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/monsters.h"
#include "services/room/sim/projectiles.h"
#include "services/room/sim/props.h"

namespace madang::sim {
namespace {

int64_t WithBuffs(const World& world, const Creature& creature, int64_t value,
                  int32_t Buff::* bonus) {
  for (const Buff& buff : creature.buffs) {
    if (buff.ends_at > world.now) value += buff.*bonus;
  }
  return std::max<int64_t>(value, 0);
}

bool IsCoolingDown(const World& world, const Creature& creature, const content::Skill& skill) {
  return std::ranges::any_of(creature.cooldowns, [&](const Cooldown& cooldown) {
    return cooldown.skill == SkillId(skill.id()) && cooldown.ready_at > world.now;
  });
}

// A buff never adds to itself. Across a reload, it is known only by the stats that it changes.
bool Replaces(const Buff& fresh, const Buff& old) {
  if (fresh.origin != nullptr && old.origin != nullptr) return fresh.origin == old.origin;
  return (fresh.attack <=> 0) == (old.attack <=> 0) && (fresh.defence <=> 0) == (old.defence <=> 0);
}

void KillPlayer(World& world, Player& player) {
  DropHeldProp(world, player);
  player.buffs.clear();
  player.returns_at = world.now + Seconds(world.content->rules().player_respawn_seconds());
  ++player.life;
}

}  // namespace

int64_t AttackOf(const World& world, const Creature& creature) {
  return WithBuffs(world, creature, creature.attack, &Buff::attack);
}

int64_t DefenceOf(const World& world, const Creature& creature) {
  return WithBuffs(world, creature, creature.defence, &Buff::defence);
}

Source SourceOf(const World& world, const Creature& creature) {
  const Entity& body = *creature.body;
  const bool is_monster = body.kind == v1::ENTITY_KIND_MONSTER;
  return {.actor = body.id,
          .cell = body.look.cell,
          .facing = body.look.facing,
          .audience = body.audience,
          .attack = AttackOf(world, creature),
          .hurts = is_monster ? kAllRoles : world.rules.roles[body.look.role].hurts,
          .from_monster = is_monster,
          .content = world.content};
}

bool CanCast(const World& world, const Creature& creature, const content::Skill& skill) {
  return !IsCoolingDown(world, creature, skill) && creature.mp >= skill.mp_cost();
}

absl::Status Cast(World& world, Creature& creature, const content::Skill& skill) {
  if (IsCoolingDown(world, creature, skill)) {
    return Refuse(REASON_ON_COOLDOWN, "skill ", skill.id(), " is not ready yet");
  }
  if (creature.mp < skill.mp_cost()) {
    return Refuse(REASON_NOT_ENOUGH_MP, "skill ", skill.id(), " needs ", skill.mp_cost(), " MP");
  }
  creature.mp -= skill.mp_cost();
  std::erase_if(creature.cooldowns, [&](const Cooldown& old) { return old.ready_at <= world.now; });
  creature.cooldowns.push_back(
      {SkillId(skill.id()), world.now + Seconds(skill.cooldown_seconds())});
  Announce(world, *creature.body,
           {.kind = v1::EVENT_KIND_CAST, .actor = creature.body->id, .content_id = skill.id()});
  if (skill.has_projectile()) {
    Launch(world, SourceOf(world, creature), skill);
  } else {
    RunEffects(world, SourceOf(world, creature), skill.effects());
  }
  return absl::OkStatus();
}

void Hurt(World& world, const Source& source, Creature& victim, int64_t damage) {
  Entity& body = *victim.body;
  const int64_t least = source.content->rules().min_damage();
  const auto taken = static_cast<int32_t>(
      std::min<int64_t>(std::max(damage - DefenceOf(world, victim), least), body.look.hp));
  Alter(world, body).hp -= taken;
  Event event = {.kind = v1::EVENT_KIND_DAMAGE, .actor = source.actor, .target = body.id};
  event.amount = taken;
  Announce(world, body, event);

  const bool is_monster = body.kind == v1::ENTITY_KIND_MONSTER;
  if (is_monster) Provoke(world, world.monsters[body.row], source.actor);
  if (body.look.hp > 0) return;
  Announce(world, body, {.kind = v1::EVENT_KIND_DEATH, .actor = source.actor, .target = body.id});
  if (is_monster) {
    KillMonster(world, world.monsters[body.row], source.actor);
  } else {
    KillPlayer(world, world.players[body.row]);
  }
}

void Heal(World& world, const Source& source, Creature& creature, const content::v1::Heal& heal) {
  Entity& body = *creature.body;
  creature.mp += std::min(heal.mp(), creature.max_mp - creature.mp);
  const int32_t gained = std::min(heal.hp(), body.look.max_hp - body.look.hp);
  if (gained <= 0) return;
  Alter(world, body).hp += gained;
  Announce(
      world, body,
      {.kind = v1::EVENT_KIND_HEAL, .actor = source.actor, .target = body.id, .amount = gained});
}

void AddBuff(World& world, const Source& source, Creature& creature,
             const content::v1::Buff& buff) {
  const Buff fresh = {.origin = source.content == world.content ? &buff : nullptr,
                      .attack = buff.attack(),
                      .defence = buff.defence(),
                      .ends_at = world.now + Seconds(buff.seconds())};
  std::erase_if(creature.buffs,
                [&](const Buff& old) { return Replaces(fresh, old) || old.ends_at <= world.now; });
  creature.buffs.push_back(fresh);
}

}  // namespace madang::sim
