#include "clients/cpp/bot/match_bot.h"

#include <absl/container/flat_hash_set.h>
#include <absl/time/clock.h>

#include <algorithm>
#include <random>

#include "clients/cpp/bot/scouting.h"
#include "clients/cpp/walk/walker.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/path/direction.h"

namespace madang::bot {
namespace {

namespace input = client::input;
using client::CellOf;
using content::v1::RoleRule;
using room::v1::Entity;

constexpr absl::Duration kMoment = absl::Milliseconds(50);
constexpr int kTooNear = 3;

class MatchBot {
 public:
  MatchBot(client::Client& client, const content::Content& content, const content::v1::Mode& mode)
      : client_(client), content_(content), mode_(mode), walker_(client, content) {}

  absl::Status Move() {
    if (view().match().phase() == mode_.phases(0).name()) return GetReady();
    const std::string& role = view().me().role();
    if (view().me().hp() == 0 || view().me().speed() == 0) return client_.Poll(kMoment);

    const Entity* prey = NearestPlayer([&](const Entity& other) {
      return !quarry_ || quarry_ == other.name() ? Weapon(role, other.role()) : nullptr;
    });
    if (prey != nullptr) {
      // A step round a wall may lose sight of it, or bring another nearer. A hunter that changed
      // its mind then could step to and fro for ever.
      quarry_ = prey->name();
      heading_ = client::Destination{{walker_.here().map, CellOf(*prey)}};
      if (!walker_.IsAhead(CellOf(*prey))) return walker_.StepUpTo(CellOf(*prey));
      return client_.Act(input::Cast(SkillId(Weapon(role, prey->role())->id())));
    }
    const Entity* hunter =
        NearestPlayer([&](const Entity& other) { return Weapon(other.role(), role); });
    const bool threatened = hunter && Distance(CellOf(*hunter), view().cell()) <= kTooNear;
    const bool hunts = std::ranges::any_of(
        mode_.roles(), [&](const auto& other) { return Weapon(role, other.name()) != nullptr; });
    if (hunts) NoteSearched();
    // A hunter searches on and on. The others find one place, and leave it only when they must.
    const bool arrived = heading_ && heading_->Includes(walker_.here());
    if (arrived && !hunts && !threatened) return client_.Poll(kMoment);
    if (!heading_ || arrived || walker_.InTheWay()) ChooseHeading(threatened ? hunter : nullptr);
    return heading_ ? walker_.StepToward(*heading_) : client_.Poll(kMoment);
  }

 private:
  const client::Replica& view() const { return client_.view(); }

  absl::Status GetReady() {
    heading_.reset();
    searched_.clear();
    if (std::exchange(ready_for_, view().match().round()) == view().match().round()) {
      return client_.Poll(kMoment);
    }
    return client_.Act(input::Ready());
  }

  // A skill that `role` has in this phase, and that hurts `victim` or changes its role.
  const content::Skill* Weapon(const std::string& role, const std::string& victim) const {
    const auto phase =
        std::ranges::find(mode_.phases(), view().match().phase(), &content::v1::Phase::name);
    if (phase == mode_.phases().end()) return nullptr;
    const auto rule = std::ranges::find(phase->rules(), role, &RoleRule::role);
    if (rule == phase->rules().end()) return nullptr;
    const auto harms = [&](const content::v1::Effect& effect) {
      if (effect.target() == content::v1::TARGET_SELF) return false;
      if (!effect.role().empty() && effect.role() != victim) return false;
      if (effect.has_set_role()) return victim != role && victim != effect.set_role();
      return effect.has_damage() && std::ranges::count(rule->hurts(), victim) > 0;
    };
    for (const int32_t id : rule->skills()) {
      const content::Skill* skill = content_.FindSkill(SkillId(id));
      if (std::ranges::any_of(skill->effects(), harms)) return skill;
    }
    return nullptr;
  }

  const Entity* NearestPlayer(
      absl::FunctionRef<const content::Skill*(const Entity&)> weapon) const {
    return NearestOnFoot(walker_.map(), view(), [&](const Entity& other) {
      return other.kind() == room::v1::ENTITY_KIND_PLAYER && other.hp() > 0 &&
             other.handle() != view().me().handle() && weapon(other) != nullptr;
    });
  }

  // Choosing among all cells would come to a nook only by rare luck.
  void NoteSearched() {
    for (const Cell step : path::kSteps) searched_.insert(view().cell() + step);
  }

  // Any cell that can be walked to, has not been searched, and lies nearer to the player than to
  // `hunter`.
  void ChooseHeading(const Entity* hunter) {
    const Cell here = view().cell();
    const std::optional<Cell> cell = walker_.map().PickCell({}, random_(), [&](Cell there) {
      return there != here && !searched_.contains(there) &&
             (!hunter || Distance(there, here) < Distance(there, CellOf(*hunter)));
    });
    heading_.reset();
    quarry_.reset();
    if (!cell) searched_.clear();
    if (cell) searched_.insert(*cell);
    if (cell && client::FindPath(walker_.map(), here, *cell, 0))
      heading_ = client::Destination{{walker_.here().map, *cell}};
  }

  client::Client& client_;
  const content::Content& content_;
  const content::v1::Mode& mode_;
  client::Walker walker_;
  std::minstd_rand random_{std::random_device()()};
  std::optional<client::Destination> heading_;
  // Whom it chases, until it has been to where they were last seen.
  std::optional<std::string> quarry_;
  absl::flat_hash_set<Cell> searched_;
  std::optional<uint32_t> ready_for_;
};

}  // namespace

absl::Status PlayMatch(client::Client& client, const content::Content& content,
                       absl::FunctionRef<bool()> done, absl::Duration limit) {
  const content::v1::Mode* mode = content.FindMode(client.view().room().mode());
  if (mode == nullptr) return Refuse(REASON_UNKNOWN_MODE, "the bot is in no match that it knows");
  MatchBot bot(client, content, *mode);
  const absl::Time deadline = absl::Now() + limit;
  while (!done()) {
    if (absl::Now() > deadline) {
      return absl::DeadlineExceededError("the match is stuck in " + client.view().match().phase());
    }
    // The phase may change under any input, so a refusal is only news. A lost connection shows in
    // the poll.
    absl::Status moved = bot.Move();
    if (!moved.ok() && ReasonOf(moved) == REASON_UNSPECIFIED && !absl::IsNotFound(moved))
      return moved;
    if (!done()) RETURN_IF_ERROR(client.Poll(moved.ok() ? absl::ZeroDuration() : kMoment));
  }
  return absl::OkStatus();
}

}  // namespace madang::bot
