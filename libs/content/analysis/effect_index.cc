#include "libs/content/analysis/effect_index.h"

#include <absl/container/flat_hash_map.h>

namespace madang::content {

std::vector<const v1::Effect*> EffectsInPlay(const v1::GameData& data) {
  std::vector<const v1::Effect*> effects;
  const auto add = [&](const auto& list) {
    for (const v1::Effect& effect : list) effects.push_back(&effect);
  };
  absl::flat_hash_map<int32_t, const v1::Prop*> unmet;
  for (const v1::Prop& prop : data.props()) unmet[prop.id()] = &prop;
  const auto meet_prop = [&](int32_t id) {
    const auto node = unmet.extract(id);
    if (node.empty()) return;
    add(node.mapped()->on_grab());
    add(node.mapped()->on_use());
    add(node.mapped()->on_release());
  };

  for (const v1::Skill& skill : data.skills()) add(skill.effects());
  for (const v1::Item& item : data.items()) add(item.effects());
  for (const v1::Mode& mode : data.modes()) {
    for (const v1::Phase& phase : mode.phases()) add(phase.on_start());
  }
  for (const v1::Map& map : data.maps()) {
    for (const v1::PropPlace& place : map.props()) meet_prop(place.prop_id());
  }
  // The list grows while it is read.
  for (size_t next = 0; next < effects.size();) {
    const v1::Summon& spawn = effects[next++]->spawn();
    if (spawn.has_prop_id()) meet_prop(spawn.prop_id());
  }
  return effects;
}

}  // namespace madang::content
