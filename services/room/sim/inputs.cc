#include "services/room/sim/inputs.h"

#include <algorithm>
#include <chrono>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/combat.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/items.h"
#include "services/room/sim/match.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/players.h"
#include "services/room/sim/props.h"

namespace madang::sim {
namespace {

using Frame = v1::ClientFrame;

// A move may come this much early after one that came late. Without it, the network's jitter would
// hold up a client that sends exactly at its speed.
constexpr Time kJitter = std::chrono::milliseconds(100);

absl::Status CheckCanFace(const World& world, const Player& player, v1::Direction direction) {
  if (!IsDirection(world, direction)) {
    return Refuse(REASON_INVALID_ARGUMENT, "this map has no direction ", direction);
  }
  return CheckAlive(player);
}

absl::Status Move(World& world, Player& player, v1::Direction direction) {
  RETURN_IF_ERROR(CheckCanFace(world, player, direction));
  if (player.body->look.speed <= 0) return Refuse(REASON_NOT_ALLOWED_NOW, "you cannot move now");
  if (!Walk(world, player, direction, kJitter) || !IsAlive(*player.body)) return absl::OkStatus();
  NotePlaces(world, player);
  const content::v1::Portal* portal = world.map->PortalAt(player.body->look.cell);
  if (portal == nullptr || world.match) return absl::OkStatus();
  player.travelling = true;
  Ask(world, player, Travel{{PlaceId(portal->to_map()), content::CellOf(portal->to())}});
  return absl::OkStatus();
}

absl::Status Face(World& world, Player& player, v1::Direction direction) {
  RETURN_IF_ERROR(CheckCanFace(world, player, direction));
  Turn(world, player, direction);
  return absl::OkStatus();
}

absl::Status CastSkill(World& world, Player& player, SkillId id) {
  RETURN_IF_ERROR(CheckAlive(player));
  const content::Skill* skill = world.content->FindSkill(id);
  if (std::ranges::count(RulesOf(world, player).skills, id.value()) > 0) {
    return Cast(world, player, *skill);
  }
  if (skill != nullptr && world.match) {
    return Refuse(REASON_NOT_ALLOWED_NOW, "your role cannot use skill ", id.value(), " now");
  }
  return Refuse(REASON_UNKNOWN_SKILL, "you have no skill ", id.value());
}

absl::Status Chat(World& world, const Player& player, const std::string& text) {
  if (text.empty()) return Refuse(REASON_INVALID_ARGUMENT, "chat is empty");
  RETURN_IF_ERROR(CheckText("chat", text, kMaxChatBytes));
  if (RulesOf(world, player).muted) return Refuse(REASON_NOT_ALLOWED_NOW, "you cannot chat now");
  Announce(world, *player.body,
           {.kind = v1::EVENT_KIND_CHAT, .actor = player.body->id, .text = text});
  return absl::OkStatus();
}

// The inputs that may lead to requests, and so need space in the player's queue.
absl::Status ApplyAction(World& world, Player& player, const Input& input) {
  if (player.backlogged) return Refuse(REASON_BUSY, "your earlier actions are still being stored");
  const Frame& frame = input.frame;
  switch (frame.input_case()) {
    case Frame::kCast:
      return CastSkill(world, player, SkillId(frame.cast()));
    case Frame::kPickUp:
      return StartPickUp(world, player, frame.seq(), input.target);
    case Frame::kUseItem:
      return StartUseItem(world, player, frame.seq(), ItemId(frame.use_item()));
    case Frame::kGrab:
      return GrabProp(world, player, input.target);
    case Frame::kUseProp:
      return UseProp(world, player);
    case Frame::kTalk:
    case Frame::kAccept:
    case Frame::kTurnIn:
    case Frame::kAbandon:
    case Frame::kEquip:
    case Frame::kUnequip:
    case Frame::kBuy:
    case Frame::kSell:
    case Frame::kDiscard:
    case Frame::kClaimMail: {
      const Cell cell = player.body->look.cell;
      Ask(world, player, Errand{frame, cell, world.map->PlacesAt(cell)});
      return absl::OkStatus();
    }
    default:
      return Refuse(REASON_MALFORMED_FRAME, "the frame holds no input for a room");
  }
}

absl::Status Apply(World& world, Player& player, const Input& input) {
  const Frame& frame = input.frame;
  switch (frame.input_case()) {
    case Frame::kMove:
      return Move(world, player, frame.move());
    case Frame::kTurn:
      return Face(world, player, frame.turn());
    case Frame::kChat:
      return Chat(world, player, frame.chat());
    case Frame::kReady:
      return SetReady(world, player, frame.ready());
    case Frame::kPropState:
      return SetPropState(world, player, frame.prop_state());
    case Frame::kRelease:
      return ReleaseProp(world, player, frame.release());
    default:
      return ApplyAction(world, player, input);
  }
}

}  // namespace

absl::Status QueueInput(World& world, EntityId player, const Frame& input, EntityId target) {
  std::vector<Input>& inputs = PlayerOf(world, player).inputs;
  if (inputs.size() >= kMaxWaitingInputs) {
    return Refuse(REASON_RATE_LIMITED, kMaxWaitingInputs, " of your inputs are already waiting");
  }
  inputs.push_back({input, target});
  return absl::OkStatus();
}

void ApplyInputs(World& world, Player& player) {
  auto input = player.inputs.begin();
  for (; input != player.inputs.end() && !player.travelling; ++input) {
    if (input->frame.has_move() && !IsStepDue(world, player)) break;
    absl::Status status = Apply(world, player, *input);
    player.ack = input->frame.seq();
    if (status.ok() && !input->frame.has_grab()) continue;
    world.pending.replies.push_back({player.body->id, player.ack, std::move(status)});
  }
  player.inputs.erase(player.inputs.begin(), input);
}

}  // namespace madang::sim
