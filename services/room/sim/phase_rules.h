// What each role may do now: a phase's data with its role names resolved. The open world is one
// endless phase with one role.

#pragma once

#include <absl/strings/string_view.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libs/content/content.h"
#include "services/room/sim/entity.h"

namespace madang::sim {

struct RoleRules {
  Roles seen_by = kAllRoles;
  std::optional<Role> sees_through;
  int32_t speed_percent = 100;
  std::span<const int32_t> skills;
  Roles hurts = 0;
  bool uses_props = false;
  bool uses_items = false;
  bool muted = false;
};

struct Ending {
  Role when_no = 0;
  Role winner = 0;
};

struct PhaseRules {
  // By role.
  std::vector<RoleRules> roles;
  Roles props_seen_by = kAllRoles;
  bool walls_block_sight = false;
  std::vector<Ending> endings;
};

std::optional<Role> FindRole(const content::v1::Mode& mode, absl::string_view name);

PhaseRules RulesOfOpenWorld(const content::Content& content, const content::GameMap& map);
PhaseRules RulesOfPhase(const content::v1::Mode& mode, int phase, const content::GameMap& map);

}  // namespace madang::sim
