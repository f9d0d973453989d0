#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "libs/content/loader/checks.h"
#include "libs/content/regions.h"

namespace madang::content {
namespace {

using Effects = google::protobuf::RepeatedPtrField<v1::Effect>;
using Names = google::protobuf::RepeatedPtrField<std::string>;

// A room keeps each set of roles in one 32-bit mask.
constexpr int kMaxRoles = 32;

bool Lists(const Names& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

// Reports the faults of one skill, item, prop or mode, whose effects may name `roles`.
class Checker {
 public:
  Checker(const Message& owner, const std::set<std::string>& roles, Draft& draft)
      : label_(LabelOf(owner)), roles_(roles), draft_(draft) {}

  void CheckEffects(const Effects& effects) {
    for (const v1::Effect& effect : effects) {
      if (draft_.origins.IsFlawed(effect)) continue;
      CheckRole(effect, v1::Effect::kRoleFieldNumber, effect.role());
      CheckRole(effect, v1::Effect::kSetRoleFieldNumber, effect.set_role());
      CheckReward(effect.give());
      if (effect.has_set_role() && effect.set_role().empty()) Error(effect, "setRole is empty");
      if (effect.has_custom_event()) CheckEvent(effect, effect.custom_event());
      if (!effect.has_prop_id()) continue;
      if (!effect.role().empty() || effect.target() == v1::TARGET_ROLE) {
        Error(effect, "an effect on props cannot also choose by role");
      }
      if (effect.has_damage() || effect.has_heal() || effect.has_buff() || effect.has_teleport() ||
          effect.has_set_role()) {
        Error(effect, "an effect on props can only be remove, spawn, give or customEvent");
      }
    }
  }

  void CheckMode(const v1::Mode& mode) {
    if (draft_.origins.IsFlawed(mode)) return;
    if (mode.min_players() > mode.max_players()) Error(mode, "minPlayers is above maxPlayers");
    if (mode.roles_size() > kMaxRoles) Error(mode, "a mode has at most ", kMaxRoles, " roles");
    CheckUnique(mode.roles(), &v1::Role::name, "role");
    CheckUnique(mode.phases(), &v1::Phase::name, "phase");
    CheckRole(mode, v1::Mode::kLateRoleFieldNumber, mode.late_role());
    for (const v1::Role& role : mode.roles()) {
      CheckStart(mode, role);
      for (const v1::Payout* payout : {&role.win(), &role.lose()}) {
        CheckReward(payout->reward());
        for (const std::string& event : payout->events()) CheckEvent(*payout, event);
      }
    }
    for (int index = 0; index < mode.phases_size(); ++index) {
      CheckPhase(mode.phases(index));
      CheckPropsTellNothing(mode.phases(index), mode.phases((index + 1) % mode.phases_size()));
    }
    CheckCourse(mode);
  }

 private:
  template <typename... Parts>
  void Error(const Message& at, const Parts&... cause) {
    draft_.report.Error(draft_.origins.Of(at), Prefix(label_), cause...);
  }

  void CheckRole(const Message& at, int field, const std::string& name, int index = 0) {
    if (name.empty() || roles_.contains(name)) return;
    draft_.report.Error(draft_.origins.Of(at, field, index), Prefix(label_), "there is no role ",
                        Quote(name), roles_.empty() ? "" : "; the roles are ",
                        absl::StrJoin(roles_, ", "));
  }

  void CheckRoles(const Message& at, int field, const Names& names) {
    for (int index = 0; index < names.size(); ++index) CheckRole(at, field, names[index], index);
  }

  template <typename Entry>
  void CheckUnique(const google::protobuf::RepeatedPtrField<Entry>& entries,
                   const std::string& (Entry::*name)() const, const char* what) {
    std::set<std::string> seen;
    for (const Entry& entry : entries) {
      if (draft_.origins.IsFlawed(entry)) continue;
      if ((entry.*name)().empty()) Error(entry, "a ", what, " has an empty name");
      if (!seen.insert((entry.*name)()).second) {
        Error(entry, "duplicate ", what, " ", Quote((entry.*name)()));
      }
    }
  }

  void CheckEvent(const Message& at, const std::string& name) {
    const absl::Status status = CheckIdText("an event's name", name);
    if (!status.ok()) Error(at, status.message());
  }

  void CheckReward(const v1::Reward& reward) {
    if (reward.choices_size() > 0) Error(reward, "only a quest's reward can offer choices");
  }

  void CheckStart(const v1::Mode& mode, const v1::Role& role) {
    const auto grid = draft_.grids.find(mode.map_id());
    if (!role.has_start() || grid == draft_.grids.end() || draft_.origins.IsFlawed(role.start())) {
      return;
    }
    const Box box = Clip(role.start(), grid->second);
    for (int64_t index = 0; index < box.size(); ++index) {
      if (!grid->second.IsBlocked(box[index])) return;
    }
    Error(role.start(), "the start of role ", Quote(role.name()), " has no open cell on map ",
          mode.map_id());
  }

  void CheckPhase(const v1::Phase& phase) {
    CheckRoles(phase, v1::Phase::kPropsHiddenFromFieldNumber, phase.props_hidden_from());
    CheckRole(phase, v1::Phase::kWinnerAtDeadlineFieldNumber, phase.winner_at_deadline());
    for (const v1::Deal& deal : phase.deal()) {
      CheckRole(deal, v1::Deal::kRoleFieldNumber, deal.role());
      const bool last = &deal == &*phase.deal().rbegin();
      if (!draft_.origins.IsFlawed(deal) && last != (deal.one_per_players() == 0)) {
        Error(deal, "every deal needs onePerPlayers but the last, which takes the rest");
      }
    }
    for (const v1::Ending& ending : phase.endings()) {
      CheckRole(ending, v1::Ending::kWhenNoFieldNumber, ending.when_no());
      CheckRole(ending, v1::Ending::kWinnerFieldNumber, ending.winner());
    }
    CheckUnique(phase.rules(), &v1::RoleRule::role, "rule for role");
    for (const v1::RoleRule& rule : phase.rules()) CheckRule(phase, rule);
    CheckEffects(phase.on_start());
    for (const v1::Effect& effect : phase.on_start()) {
      if (effect.target() != v1::TARGET_ROLE && !draft_.origins.IsFlawed(effect)) {
        Error(effect, "a phase has no actor, so the target of its effects must be Role");
      }
    }
  }

  void CheckRule(const v1::Phase& phase, const v1::RoleRule& rule) {
    CheckRole(rule, v1::RoleRule::kRoleFieldNumber, rule.role());
    CheckRole(rule, v1::RoleRule::kSeesThroughFieldNumber, rule.sees_through());
    CheckRoles(rule, v1::RoleRule::kHiddenFromFieldNumber, rule.hidden_from());
    CheckRoles(rule, v1::RoleRule::kHurtsFieldNumber, rule.hurts());
    for (const v1::RoleRule& other : phase.rules()) {
      if (other.role() == rule.sees_through() && !other.sees_through().empty()) {
        Error(rule, "role ", Quote(other.role()), " has no sight of its own to see through");
      }
    }
  }

  // Props that appear to a role would tell it what still concealed players had done with them.
  void CheckPropsTellNothing(const v1::Phase& phase, const v1::Phase& next) {
    for (const std::string& viewer : phase.props_hidden_from()) {
      if (Lists(next.props_hidden_from(), viewer)) continue;
      for (const v1::RoleRule& rule : next.rules()) {
        const bool could_touch = std::ranges::any_of(phase.rules(), [&](const v1::RoleRule& was) {
          return was.role() == rule.role() && Lists(was.hidden_from(), viewer) &&
                 (was.uses_props() || was.uses_items() || was.skills_size() > 0);
        });
        if (!could_touch || !Lists(rule.hidden_from(), viewer)) continue;
        Error(next, "phase ", Quote(next.name()), " shows the props to ", Quote(viewer),
              ", which gives away what ", Quote(rule.role()), " did with them while hidden");
      }
    }
  }

  // Every round is dealt, has exactly one result, and shows it.
  void CheckCourse(const v1::Mode& mode) {
    const int count = mode.phases_size();
    if (count < 3) {
      return Error(mode, "a mode needs a phase to gather in, one to play and one for the result");
    }
    for (const v1::Phase* outer : {&mode.phases(0), &mode.phases(count - 1)}) {
      if (outer->deal_size() + outer->endings_size() > 0 || !outer->winner_at_deadline().empty()) {
        Error(*outer, "the first and last phases lie outside the round, so ", Quote(outer->name()),
              " can have no deal, endings or winnerAtDeadline");
      }
    }
    if (mode.phases(1).deal().empty()) {
      Error(mode.phases(1), "phase ", Quote(mode.phases(1).name()),
            " begins the round, so it needs a deal");
    }
    for (int index = 1; index < count - 1; ++index) {
      const v1::Phase& phase = mode.phases(index);
      if (phase.winner_at_deadline().empty() == (index == count - 2)) {
        Error(phase, "the last phase but one, and no other, needs winnerAtDeadline");
      }
    }
  }

  const std::string label_;
  const std::set<std::string>& roles_;
  Draft& draft_;
};

}  // namespace

void CheckModes(Draft& draft) {
  std::set<std::string> all_roles;
  for (const v1::Mode& mode : draft.data.modes()) {
    std::set<std::string> roles;
    for (const v1::Role& role : mode.roles()) roles.insert(role.name());
    Checker(mode, roles, draft).CheckMode(mode);
    all_roles.merge(roles);
  }
  // Any role may exist in a file that could not be read.
  if (draft.unread.contains(v1::GameData::descriptor()->FindFieldByName("modes"))) return;
  for (const Skill& skill : draft.data.skills()) {
    if (skill.effects_size() > 0) Checker(skill, all_roles, draft).CheckEffects(skill.effects());
  }
  for (const Item& item : draft.data.items()) {
    if (item.effects_size() > 0) Checker(item, all_roles, draft).CheckEffects(item.effects());
  }
  for (const v1::Prop& prop : draft.data.props()) {
    for (const Effects* effects : {&prop.on_grab(), &prop.on_use(), &prop.on_release()}) {
      Checker(prop, all_roles, draft).CheckEffects(*effects);
    }
  }
}

}  // namespace madang::content
