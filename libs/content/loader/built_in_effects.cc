#include "libs/content/loader/built_in_effects.h"

#include <cmath>

namespace madang::content {
namespace {

using Effects = google::protobuf::RepeatedPtrField<v1::Effect>;

v1::Effect& Add(Effects& effects, v1::Target target) {
  v1::Effect& effect = *effects.Add();
  effect.set_target(target);
  effect.set_width(1);
  effect.set_depth(1);
  return effect;
}

void AddBlows(const v1::Skill& skill, Effects& effects) {
  double delay_seconds = 0;
  for (const v1::MeleeHit& hit : skill.hits()) {
    // Each blow's time counts from the one before it.
    delay_seconds += hit.delay_seconds();
    v1::Effect& effect = Add(effects, v1::TARGET_BOX);
    effect.set_delay_seconds(delay_seconds);
    effect.set_width(static_cast<int32_t>(std::ceil(hit.range().width())));
    effect.set_depth(static_cast<int32_t>(std::ceil(hit.range().depth())));
    effect.mutable_damage()->set_attack_percent(hit.damage_percent());
  }
}

Effects BuiltIn(const v1::Skill& skill) {
  Effects effects;
  if (skill.type() == v1::SKILL_TYPE_MELEE_ATTACK) {
    AddBlows(skill, effects);
  } else if (skill.type() == v1::SKILL_TYPE_BUFF) {
    v1::Buff& buff = *Add(effects, v1::TARGET_SELF).mutable_buff();
    buff.set_seconds(skill.duration_seconds());
    buff.set_attack(skill.attack_bonus());
  } else {
    v1::Damage& damage = *Add(effects, v1::TARGET_AHEAD).mutable_damage();
    damage.set_amount(skill.damage());
    damage.set_attack_percent(100);
  }
  return effects;
}

Effects BuiltIn(const v1::Item& item) {
  Effects effects;
  if (item.heal_val() == 0) return effects;
  v1::Heal& heal = *Add(effects, v1::TARGET_SELF).mutable_heal();
  if (item.restores() == v1::RESTORES_MP) {
    heal.set_mp(item.heal_val());
  } else {
    heal.set_hp(item.heal_val());
  }
  return effects;
}

template <typename Owner>
void Prepend(Owner& owner) {
  Effects effects = BuiltIn(owner);
  effects.MergeFrom(owner.effects());
  owner.mutable_effects()->Swap(&effects);
}

}  // namespace

void AddBuiltInEffects(v1::GameData& data) {
  for (v1::Skill& skill : *data.mutable_skills()) Prepend(skill);
  for (v1::Item& item : *data.mutable_items()) Prepend(item);
}

}  // namespace madang::content
