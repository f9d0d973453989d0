#include "services/room/sim/props.h"

#include <optional>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/combat.h"
#include "services/room/sim/effects.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/reach.h"
#include "services/room/sim/visibility.h"

namespace madang::sim {
namespace {

// Forgets `hidden_by` once that role is hidden from nobody who sees props.
Audience AudienceOfProp(const World& world, std::optional<Role>& hidden_by) {
  Roles roles = world.rules.props_seen_by;
  if (hidden_by) roles &= world.rules.roles[*hidden_by].seen_by;
  if (roles == world.rules.props_seen_by) hidden_by.reset();
  return {roles};
}

// Only what everyone who sees the prop can also see may stand in its way.
bool IsFreeForProp(const World& world, Cell cell, const Audience& prop, EntityId holder) {
  bool free = true;
  world.index.ForEach({cell, cell}, [&](EntityId id, Cell) {
    const Entity& other = *Find(world, id);
    const bool rests = other.kind == v1::ENTITY_KIND_PROP && other.look.owner == kNobody;
    const bool stands = IsAlive(other) || other.kind == v1::ENTITY_KIND_NPC;
    if ((rests || stands) && id != holder && MayInfluence(other.audience, prop)) free = false;
  });
  return free;
}

Cell NearestCellForProp(const World& world, Cell from, const Audience& prop, EntityId holder) {
  return NearestFreeCell(world, from,
                         [&](Cell cell) { return IsFreeForProp(world, cell, prop, holder); });
}

Prop& AddProp(World& world, int32_t prop_id, Cell cell, std::optional<Role> hidden_by) {
  const Audience audience = AudienceOfProp(world, hidden_by);
  Prop& prop =
      AddRow(world.props, Create(world, v1::ENTITY_KIND_PROP, prop_id, {.cell = cell}, audience));
  prop.data = world.content->FindProp(prop_id);
  prop.hidden_by = hidden_by;
  return prop;
}

absl::Status CheckUsesProps(const World& world, const Player& player) {
  RETURN_IF_ERROR(CheckAlive(player));
  if (RulesOf(world, player).uses_props) return absl::OkStatus();
  return Refuse(REASON_NOT_ALLOWED_NOW, "your role cannot use props now");
}

absl::StatusOr<Prop*> HeldProp(World& world, const Player& player) {
  const Entity* body = Find(world, player.held);
  if (body == nullptr) return Refuse(REASON_HANDS_EMPTY, "you hold no prop");
  return &world.props[body->row];
}

void PutDown(World& world, Player& player, Entity& prop, Cell cell) {
  player.held = kNobody;
  Alter(world, prop).owner = kNobody;
  if (cell != prop.look.cell) Jump(world, prop, cell);
}

}  // namespace

void PlaceProps(World& world) {
  for (const content::v1::PropPlace& place : world.map->data().props()) {
    world.absent_props.push_back({&place, world.now});
  }
  TickProps(world);
}

void SummonProp(World& world, int32_t prop_id, Cell near, Time expires_at) {
  const Cell cell = NearestCellForProp(world, near, {world.rules.props_seen_by}, kNobody);
  AddProp(world, prop_id, cell, std::nullopt).expires_at = expires_at;
}

void RemoveProp(World& world, Prop& prop) {
  if (Player* holder = FindPlayer(world, prop.body->look.owner)) holder->held = kNobody;
  Remove(world, *prop.body);
  if (prop.place == nullptr) return;
  world.absent_props.push_back(
      {prop.place, world.now + Seconds(prop.data->respawn_seconds()), prop.hidden_by});
}

absl::Status GrabProp(World& world, Player& player, EntityId prop_id) {
  RETURN_IF_ERROR(CheckUsesProps(world, player));
  ASSIGN_OR_RETURN(Entity * body, Reach(world, player, prop_id, v1::ENTITY_KIND_PROP));
  const content::v1::Prop& data = *world.props[body->row].data;
  if (!data.portable()) return Refuse(REASON_WRONG_TARGET, "that prop cannot be carried");
  if (player.held != kNobody) return Refuse(REASON_HANDS_FULL, "you already hold a prop");
  if (body->look.owner != kNobody) return Refuse(REASON_PROP_TAKEN, "another player holds it");
  player.held = prop_id;
  Alter(world, *body).owner = player.body->id;
  Jump(world, *body, player.body->look.cell);
  RunEffects(world, SourceOf(world, player), data.on_grab());
  return absl::OkStatus();
}

absl::Status ReleaseProp(World& world, Player& player, const v1::Release& release) {
  ASSIGN_OR_RETURN(const Prop* prop, HeldProp(world, player));
  if (release.has_x() != release.has_y()) {
    return Refuse(REASON_INVALID_ARGUMENT, "a release names both x and y, or neither");
  }
  if (release.has_x()) {
    const Cell cell = content::CellOf(release);
    RETURN_IF_ERROR(CheckReach(world, player, cell));
    if (world.map->PortalAt(cell) != nullptr ||
        !IsFreeForProp(world, cell, prop->body->audience, player.body->id)) {
      return Refuse(REASON_BLOCKED, "that cell is not free");
    }
    PutDown(world, player, *prop->body, cell);
  } else {
    DropHeldProp(world, player);
  }
  RunEffects(world, SourceOf(world, player), prop->data->on_release());
  return absl::OkStatus();
}

absl::Status UseProp(World& world, Player& player) {
  RETURN_IF_ERROR(CheckUsesProps(world, player));
  ASSIGN_OR_RETURN(Prop * prop, HeldProp(world, player));
  if (prop->ready_at > world.now) return Refuse(REASON_ON_COOLDOWN, "the prop is not ready yet");
  prop->ready_at = world.now + Seconds(prop->data->cooldown_seconds());
  Announce(
      world, *prop->body,
      {.kind = v1::EVENT_KIND_PROP_USED, .actor = player.body->id, .content_id = prop->data->id()});
  RunEffects(world, SourceOf(world, player), prop->data->on_use());
  return absl::OkStatus();
}

absl::Status SetPropState(World& world, Player& player, const std::string& state) {
  ASSIGN_OR_RETURN(Prop * prop, HeldProp(world, player));
  const size_t limit = world.content->rules().max_prop_state_bytes();
  if (state.size() > limit) {
    return Refuse(REASON_LIMIT_EXCEEDED, "a prop's state is at most ", limit, " bytes");
  }
  if (state == prop->state) return absl::OkStatus();
  prop->state = state;
  ++Alter(world, *prop->body).state_version;
  return absl::OkStatus();
}

void DropHeldProp(World& world, Player& player) {
  Entity* prop = Find(world, player.held);
  if (prop == nullptr) return;
  PutDown(world, player, *prop,
          NearestCellForProp(world, prop->look.cell, prop->audience, player.body->id));
}

void ConcealProps(World& world) {
  for (Prop& prop : world.props) {
    const Entity* holder = Find(world, prop.body->look.owner);
    if (holder != nullptr) prop.hidden_by = holder->look.role;
    prop.body->audience = AudienceOfProp(world, prop.hidden_by);
    if (holder != nullptr) prop.body->audience.also = holder->audience.also;
  }
  for (AbsentProp& absent : world.absent_props) AudienceOfProp(world, absent.hidden_by);
}

void TickProps(World& world) {
  for (Prop& prop : world.props) {
    if (prop.expires_at <= world.now && !prop.body->gone) RemoveProp(world, prop);
  }
  std::erase_if(world.absent_props, [&](const AbsentProp& absent) {
    if (absent.returns_at > world.now) return false;
    AddProp(world, absent.place->prop_id(), content::CellOf(*absent.place), absent.hidden_by)
        .place = absent.place;
    return true;
  });
}

}  // namespace madang::sim
