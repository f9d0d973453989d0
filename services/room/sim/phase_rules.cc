#include "services/room/sim/phase_rules.h"

namespace madang::sim {
namespace {

Roles RolesNamed(const content::v1::Mode& mode,
                 const google::protobuf::RepeatedPtrField<std::string>& names) {
  Roles roles = 0;
  for (const std::string& name : names) roles |= 1U << *FindRole(mode, name);
  return roles;
}

std::span<const int32_t> SpanOf(const google::protobuf::RepeatedField<int32_t>& list) {
  return {list.data(), static_cast<size_t>(list.size())};
}

// What is hidden from a role is hidden from those who see through its eyes.
void HideFromOnlookers(PhaseRules& rules) {
  for (size_t onlooker = 0; onlooker < rules.roles.size(); ++onlooker) {
    const std::optional<Role> eyes = rules.roles[onlooker].sees_through;
    if (!eyes) continue;
    const auto hide = [&](Roles& seen_by) {
      if (!Has(seen_by, *eyes)) seen_by &= ~(1U << onlooker);
    };
    hide(rules.props_seen_by);
    for (RoleRules& role : rules.roles) hide(role.seen_by);
  }
}

}  // namespace

std::optional<Role> FindRole(const content::v1::Mode& mode, absl::string_view name) {
  for (int index = 0; index < mode.roles_size(); ++index) {
    if (mode.roles(index).name() == name) return static_cast<Role>(index);
  }
  return std::nullopt;
}

PhaseRules RulesOfOpenWorld(const content::Content& content, const content::GameMap& map) {
  return {.roles = {{.skills = SpanOf(content.data().player_skills()),
                     .hurts = map.data().pvp() ? kAllRoles : 0,
                     .uses_props = true,
                     .uses_items = true}}};
}

PhaseRules RulesOfPhase(const content::v1::Mode& mode, int phase, const content::GameMap& map) {
  const content::v1::Phase& data = mode.phases(phase);
  PhaseRules rules = {.roles = std::vector<RoleRules>(mode.roles_size()),
                      .props_seen_by = ~RolesNamed(mode, data.props_hidden_from()),
                      .walls_block_sight = data.walls_block_sight()};
  for (const content::v1::RoleRule& rule : data.rules()) {
    rules.roles[*FindRole(mode, rule.role())] = {
        .seen_by = ~RolesNamed(mode, rule.hidden_from()),
        .sees_through = FindRole(mode, rule.sees_through()),
        .speed_percent = rule.speed_percent(),
        .skills = SpanOf(rule.skills()),
        .hurts = map.data().pvp() ? kAllRoles : RolesNamed(mode, rule.hurts()),
        .uses_props = rule.uses_props(),
        .uses_items = rule.uses_items(),
        .muted = rule.muted()};
  }
  for (const content::v1::Ending& ending : data.endings()) {
    rules.endings.push_back({*FindRole(mode, ending.when_no()), *FindRole(mode, ending.winner())});
  }
  HideFromOnlookers(rules);
  return rules;
}

}  // namespace madang::sim
