#include "clients/cpp/bot/adventurer.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bot {
namespace {

namespace input = client::input;
using client::CellOf;
using client::Destination;
using room::v1::Entity;
using room::v1::ENTITY_KIND_MONSTER;
using room::v1::ENTITY_KIND_PROP;

constexpr absl::Duration kMoment = absl::Milliseconds(50);
constexpr double kLootDetour = 12;

// Whether the same input may well succeed a little later.
bool MayPass(const absl::Status& status) {
  constexpr Reason kPassing[] = {
      REASON_DEAD,       REASON_BUSY,          REASON_UNAVAILABLE,    REASON_ON_COOLDOWN,
      REASON_BLOCKED,    REASON_NOT_ENOUGH_MP, REASON_OUT_OF_REACH,   REASON_UNKNOWN_HANDLE,
      REASON_PROP_TAKEN, REASON_HANDS_EMPTY,   REASON_QUEST_CLAIMING, REASON_NOT_ENOUGH_ITEMS,
      REASON_REDIRECTED};
  return std::ranges::count(kPassing, ReasonOf(status)) > 0;
}

}  // namespace

Adventurer::Adventurer(client::Client& client, const content::Content& content, Narrator& narrator,
                       absl::Duration patience)
    : client_(client),
      content_(content),
      narrator_(narrator),
      patience_(patience),
      walker_(client, content),
      headway_(patience) {
  client_.Observe([this](const room::v1::ServerFrame& frame) { Notice(frame); });
}

Adventurer::~Adventurer() { client_.Observe(nullptr); }

void Adventurer::Notice(const room::v1::ServerFrame& frame) {
  narrator_.Witness(view(), frame);
  if (frame.has_snapshot()) {
    foe_ = attacker_ = squatter_ = 0;
    loot_tried_.clear();
    return;
  }
  const client::Handle me = view().me().handle();
  for (const room::v1::Event& event : frame.events()) {
    const Entity* target = view().Find(event.target());
    if (event.kind() == room::v1::EVENT_KIND_DAMAGE && event.target() == me) {
      attacker_ = event.actor();
    } else if (event.kind() == room::v1::EVENT_KIND_DEATH && event.actor() == me && target) {
      ++kills_[MonsterId(target->content_id())];
    } else if (event.kind() == room::v1::EVENT_KIND_DEATH && event.target() == me) {
      foe_ = attacker_ = squatter_ = 0;
    }
  }
  for (const client::Handle handle : frame.left()) {
    if (handle == foe_) foe_ = 0;
    if (handle == attacker_) attacker_ = 0;
    if (handle == squatter_) squatter_ = 0;
    loot_tried_.erase(handle);
  }
}

absl::Status Adventurer::Pursue(absl::string_view errand, absl::FunctionRef<bool()> done,
                                absl::FunctionRef<absl::Status()> move) {
  headway_ = client::Headway(patience_);
  least_hp_ = std::numeric_limits<uint32_t>::max();
  searching_.reset();
  foe_ = squatter_ = 0;
  std::string last_refusal;
  while (true) {
    RETURN_IF_ERROR(client_.Poll());
    narrator_.CatchUp();
    if (content_.FindMap(walker_.here().map) == nullptr) {
      return absl::NotFoundError("the server runs other content than the bot has read");
    }
    if (done()) return absl::OkStatus();
    headway_.StandsAt(walker_.here());
    if (headway_.stalled()) {
      return absl::DeadlineExceededError(
          absl::StrCat("the bot is stuck: it has tried for ", absl::FormatDuration(patience_),
                       " to ", errand, " and got no nearer",
                       last_refusal.empty() ? "" : "; the last refusal was: ", last_refusal));
    }

    const absl::StatusOr<bool> busy = LookAfterItself();
    const absl::Status status = busy.ok() && !*busy ? move() : busy.status();
    if (status.ok()) continue;
    if (!MayPass(status)) {
      return {status.code(), absl::StrCat("the bot cannot ", errand, ": ", status.message())};
    }
    last_refusal = std::string(status.message());
    RETURN_IF_ERROR(client_.Poll(kMoment));
  }
}

absl::Status Adventurer::Visit(NpcId npc, absl::string_view purpose, absl::FunctionRef<bool()> done,
                               absl::FunctionRef<absl::Status()> deal) {
  ASSIGN_OR_RETURN(const Destination near, walker_.FindNpc(npc));
  return Pursue(absl::StrCat(purpose, " ", NameOf(content_, npc)), done,
                [&] { return near.Includes(walker_.here()) ? deal() : GoTo(near); });
}

absl::StatusOr<bool> Adventurer::LookAfterItself() {
  if (view().me().hp() == 0) {
    RETURN_IF_ERROR(client_.Poll(kMoment));
    return true;
  }
  const content::Item* potion = ChoosePotion(content_, view(), needs_);
  if (potion != nullptr && absl::Now() > next_potion_) {
    next_potion_ = absl::Now() + absl::Seconds(1);
    RETURN_IF_ERROR(client_.Call(input::UseItem(ItemId(potion->id()))).status());
    narrator_.Say("Healed with " + NameOf(content_, ItemId(potion->id())));
    return true;
  }
  if (const content::Item* gear = ChooseGear(content_, view(), needs_)) {
    const int64_t version = view().inventory().version();
    RETURN_IF_ERROR(client_.Call(input::Equip(ItemId(gear->id()))).status());
    RETURN_IF_ERROR(client_.WaitUntil([&] { return view().inventory().version() > version; }));
    narrator_.Say("Equipped " + NameOf(content_, ItemId(gear->id())));
    return true;
  }
  if (foe_ != 0) return false;
  const auto worth_taking = [&](const Entity& entity) {
    return entity.kind() == room::v1::ENTITY_KIND_LOOT && !entity.kept() &&
           !loot_tried_.contains(entity.handle()) &&
           IsWorthTaking(content_, view(), wants_, ItemId(entity.content_id()));
  };
  const Entity* loot = NearestOnFoot(walker_.map(), view(), worth_taking, kLootDetour);
  if (loot == nullptr) return false;
  RETURN_IF_ERROR(Take(*loot));
  return true;
}

// Further off, even diagonally, a wall may be in the way.
bool Adventurer::IsAtHand(const Entity& thing) const {
  const Cell way = CellOf(thing) - view().cell();
  return std::abs(way.x) + std::abs(way.y) <= 1;
}

absl::Status Adventurer::Take(const Entity& loot) {
  if (!IsAtHand(loot)) return GoTo({{walker_.here().map, CellOf(loot)}});

  const std::string what = absl::StrCat(loot.count() > 1 ? absl::StrCat(loot.count(), " ") : "",
                                        NameOf(content_, ItemId(loot.content_id())));
  loot_tried_.insert(loot.handle());
  const absl::Status status = client_.Call(input::PickUp(loot.handle())).status();
  if (status.ok()) narrator_.Say("Picked up " + what);
  if (ReasonOf(status) == REASON_BAG_FULL) narrator_.Say("The bag has no room for " + what);
  return absl::OkStatus();
}

absl::Status Adventurer::GoTo(const Destination& to) {
  if (to.Includes(walker_.here())) return Linger();
  RETURN_IF_ERROR(walker_.StepToward(to));
  return ClearTheWay();
}

absl::Status Adventurer::ClearTheWay() {
  const Entity* blocker = walker_.InTheWay();
  if (blocker == nullptr || blocker->kind() != ENTITY_KIND_MONSTER) return absl::OkStatus();
  const content::Skill* skill = ChooseSkill(*blocker);
  return skill != nullptr ? Cast(*skill) : absl::OkStatus();
}

absl::Status Adventurer::Linger() {
  const Entity* attacker = view().Find(attacker_);
  if (attacker != nullptr && attacker->kind() == ENTITY_KIND_MONSTER &&
      Distance(CellOf(*attacker), view().cell()) <= 1) {
    return Attack(*attacker);
  }
  return client_.Poll(kMoment);
}

absl::Status Adventurer::Hunt(const content::Monster& monster) {
  const Entity* foe = view().Find(foe_);
  // One that stands next to the player comes before one that has run off.
  if (foe == nullptr || Distance(CellOf(*foe), view().cell()) > 1) {
    foe = Spot({ENTITY_KIND_MONSTER, monster.id()});
  }
  foe_ = foe != nullptr ? foe->handle() : 0;
  if (foe == nullptr) return Search({ENTITY_KIND_MONSTER, monster.id()});
  if (foe->hp() < least_hp_) {
    least_hp_ = foe->hp();
    headway_.Made();
  }
  return Attack(*foe);
}

absl::Status Adventurer::Approach(Cell cell) {
  RETURN_IF_ERROR(walker_.StepUpTo(cell));
  return ClearTheWay();
}

absl::Status Adventurer::Attack(const Entity& monster) {
  if (!walker_.IsAhead(CellOf(monster))) return Approach(CellOf(monster));
  const content::Skill* skill = ChooseSkill(monster);
  return skill != nullptr ? Cast(*skill) : client_.Poll(kMoment);
}

const content::Skill* Adventurer::ChooseSkill(const Entity& monster) const {
  const content::Monster* kind = content_.FindMonster(MonsterId(monster.content_id()));
  const int64_t defence = kind != nullptr ? kind->stat().defence() : 0;
  const int64_t attack = view().self().attack();
  const content::Skill* best = nullptr;
  int64_t most = 0;
  for (const int32_t id : view().self().skills()) {
    const content::Skill* skill = content_.FindSkill(SkillId(id));
    if (skill == nullptr || !IsReady(*skill)) continue;
    if (skill->attack_bonus() > 0 && monster.hp() > 4 * attack) return skill;
    if (const int64_t damage = DamageOf(*skill, attack, defence); damage > most) {
      best = skill;
      most = damage;
    }
  }
  return best;
}

bool Adventurer::IsReady(const content::Skill& skill) const {
  const auto ready_at = ready_at_.find(SkillId(skill.id()));
  return int64_t{view().self().mp()} >= skill.mp_cost() &&
         (ready_at == ready_at_.end() || absl::Now() >= ready_at->second);
}

absl::Status Adventurer::Cast(const content::Skill& skill) {
  const absl::Time sent = absl::Now();
  RETURN_IF_ERROR(client_.Act(input::Cast(SkillId(skill.id()))));
  ready_at_[SkillId(skill.id())] =
      sent + absl::Seconds(std::max(skill.cooldown_seconds(), skill.duration_seconds()));
  return absl::OkStatus();
}

absl::Status Adventurer::SetOff(const Means& means) {
  using Trigger = Means::Trigger;
  const Entity* held = HeldProp(view());
  if (means.prop != nullptr && held != nullptr &&
      (held->content_id() != means.prop->id() || means.trigger == Trigger::kGrab)) {
    return PutDownProp();
  }
  if (means.prop != nullptr && held == nullptr) return Fetch(*means.prop);

  const content::v1::Target target = means.effect->target();
  if (target == content::v1::TARGET_AHEAD || target == content::v1::TARGET_BOX) {
    const Sought sought = means.effect->has_prop_id()
                              ? Sought{ENTITY_KIND_PROP, means.effect->prop_id()}
                              : Sought{ENTITY_KIND_MONSTER};
    const Entity* mark = Spot(sought);
    if (mark == nullptr) return Search(sought);
    if (!walker_.IsAhead(CellOf(*mark))) return Approach(CellOf(*mark));
  }
  if (means.skill != nullptr) return IsReady(*means.skill) ? Cast(*means.skill) : Linger();
  if (means.trigger == Trigger::kRelease) return PutDownProp();
  if (absl::Now() < prop_ready_at_) return Linger();
  prop_ready_at_ = absl::Now() + absl::Seconds(means.prop->cooldown_seconds());
  return client_.Act(input::UseProp());
}

absl::Status Adventurer::Fetch(const content::v1::Prop& prop) {
  const Entity* lying = Spot({ENTITY_KIND_PROP, prop.id()});
  if (lying == nullptr) return Search({ENTITY_KIND_PROP, prop.id()});
  if (!IsAtHand(*lying)) return GoTo({{walker_.here().map, CellOf(*lying)}});
  RETURN_IF_ERROR(client_.Call(input::Grab(lying->handle())).status());
  narrator_.Say("Took hold of " + NameOf(prop));
  return absl::OkStatus();
}

absl::Status Adventurer::PutDownProp() {
  return HeldProp(view()) != nullptr ? client_.Act(input::Release()) : absl::OkStatus();
}

absl::Status Adventurer::Search(const Sought& sought) {
  if (const Entity* squatter = view().Find(squatter_)) return Attack(*squatter);
  if (searching_ && searching_->Includes(walker_.here())) {
    const Cell haunt = std::exchange(searching_, std::nullopt)->location.cell;
    if (sought.kind != ENTITY_KIND_MONSTER || !walker_.map().data().creatures_block()) {
      return Linger();
    }
    // No monster appears where a creature stands.
    if (haunt == view().cell()) return walker_.StepUpTo(haunt);
    const Entity* squatter = NearestOnFoot(walker_.map(), view(), [&](const Entity& entity) {
      return entity.kind() == ENTITY_KIND_MONSTER && CellOf(entity) == haunt;
    });
    squatter_ = squatter != nullptr ? squatter->handle() : 0;
    return Linger();
  }
  if (!searching_ || searching_for_ != sought) {
    searching_ = ChooseHaunt(content_, walker_.here(), sought, random_);
    searching_for_ = sought;
  }
  if (searching_) return GoTo(*searching_);
  return absl::NotFoundError("there is none to be walked to from " +
                             NameOf(content_, walker_.here().map));
}

const Entity* Adventurer::Spot(const Sought& sought) {
  const Entity* seen = NearestOnFoot(walker_.map(), view(), [&](const Entity& entity) {
    return sought.Includes(entity.kind(), entity.content_id()) && !entity.carried();
  });
  if (seen == nullptr) return nullptr;
  // The way round a wall may lead out of sight of it.
  searching_ = Destination{{walker_.here().map, CellOf(*seen)}, 1};
  searching_for_ = sought;
  return seen;
}

}  // namespace madang::bot
