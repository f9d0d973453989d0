#include "services/room/dispatch/dispatcher.h"

#include <absl/strings/str_cat.h>

#include <functional>
#include <utility>
#include <variant>

#include "libs/base/refusal.h"
#include "services/room/dispatch/requests.h"
#include "services/room/sim/items.h"

namespace madang::room {

void Dispatcher::Dispatch(Room& room, const sim::Request& request) {
  Stay stay{request.player, room.id()};
  const Seat* seat = seating_.Find(request.player);
  if (seat != nullptr && seating_.RoomOf(*seat) == &room) stay.entity = seat->entity();
  std::visit([&](const auto& what) { Do(stay, what); }, request.what);
}

void Dispatcher::Do(const Stay& stay, const sim::KillCredit& kill) {
  if (kill.exp > 0) {
    outbox_.Record(stay.player,
                   GainExp(kill.exp, absl::StrCat("kill monster ", kill.monster.value())));
  }
  outbox_.Record(stay.player, KillEvent(kill.monster, kill.assist));
}

void Dispatcher::Do(const Stay& stay, const sim::EnteredPlace& entered) {
  // Walking is never refused, so this is what bounds the events of a player who paces in an outage.
  if (!outbox_.HasSpace(stay.player) && outbox_.WillReportEntry(stay.player, entered.place)) return;
  outbox_.Record(stay.player, EnterEvent(entered.place));
}

void Dispatcher::Do(const Stay& stay, const sim::CustomEvent& custom) {
  outbox_.Record(stay.player, NamedEvent(custom.name));
}

void Dispatcher::Do(const Stay& stay, const sim::Gift& gift) {
  outbox_.Record(stay.player, PayReward(*gift.reward, "effect"));
}

void Dispatcher::Do(const Stay& stay, const sim::PickUp& pick_up) {
  inventory::v1::TransactRequest give = GiveItem(pick_up.item, pick_up.count, "loot");
  give.set_when_full(inventory::v1::WHEN_FULL_REFUSE);
  outbox_.Record(
      stay.player, std::move(give),
      [this, stay, pick_up, ticket = TicketFor(stay, pick_up.seq)](const Outcome& outcome) {
        if (Room* room = lobby_.Find(stay.room)) {
          sim::FinishPickUp(room->world(), pick_up, /*taken=*/outcome.status.ok());
        }
        Answer(ticket, outcome);
      });
}

void Dispatcher::Do(const Stay& stay, const sim::UseItem& use) {
  outbox_.Record(
      stay.player, TakeItem(use.item, 1, "use"),
      [this, stay, use, ticket = TicketFor(stay, use.seq)](const Outcome& outcome) {
        if (!outcome.status.ok() ||
            (SeatOf(stay) != nullptr &&
             sim::FinishUseItem(lobby_.Find(stay.room)->world(), stay.entity, use))) {
          return Answer(ticket, outcome);
        }
        outbox_.Record(
            stay.player, GiveItem(use.item, 1, "refund"), [this, ticket](const Outcome&) {
              Answer(ticket, {.status = Refuse(REASON_NOT_ALLOWED_NOW,
                                               "it came too late to work, and was given back")});
            });
      });
}

void Dispatcher::Do(const Stay& stay, const sim::Travel& travel) {
  if (SeatOf(stay) != nullptr) transfers_.Travel(stay.player, {travel.to.map, travel.to.cell});
}

void Dispatcher::Do(const Stay& stay, const sim::Errand& errand) {
  const sim::World& world = lobby_.Find(stay.room)->world();
  const Ticket ticket = TicketFor(stay, errand.input.seq());
  BackendRequest request = RequestFor(errand, world.map->id());
  const Answerer answer = std::bind_front(&Dispatcher::Answer, this, ticket);
  if (const auto* talk = std::get_if<quest::v1::TalkToNpcRequest>(&request)) {
    const NpcId npc(talk->npc_id());
    const content::GoalKey goal{content::v1::GOAL_KIND_TALK, npc.value()};
    const content::Npc* known = world.content->FindNpc(npc);
    const bool keeps_shop = known != nullptr && !known->shop().empty();
    return Talk(
        stay.player, *talk, !world.content->QuestsWithGoal(goal).empty(),
        keeps_shop ? std::bind_front(&Dispatcher::AnswerWithShop, this, ticket, npc) : answer);
  }
  // A player who was told "unknown" would send one of these again, and it would count twice.
  if (errand.input.has_buy() || errand.input.has_sell() || errand.input.has_discard()) {
    return outbox_.Record(stay.player, std::move(request), answer);
  }
  outbox_.Ask(stay.player, std::move(request), answer);
}

// A talk counts for a goal only once the quest service has found it within reach, and the NPC then
// speaks of the quest as it is afterwards.
void Dispatcher::Talk(const PlayerId& player, const quest::v1::TalkToNpcRequest& talk,
                      bool is_a_goal, const Answerer& done) {
  outbox_.Ask(player, talk, [this, talk, is_a_goal, done](const Outcome& outcome) {
    if (!outcome.status.ok() || !is_a_goal) return done(outcome);
    outbox_.Record(outcome.player, TalkEvent(NpcId(talk.npc_id())));
    Talk(outcome.player, talk, /*is_a_goal=*/false, done);
  });
}

void Dispatcher::AnswerWithShop(const Ticket& ticket, NpcId npc, const Outcome& talk) {
  if (!talk.status.ok()) return Answer(ticket, talk);
  inventory::v1::GetShopRequest look;
  look.set_npc_id(npc.value());
  outbox_.Ask(ticket.player, std::move(look), [this, ticket, talk](Outcome outcome) {
    if (outcome.status.ok()) outcome.dialogue = talk.dialogue;
    Answer(ticket, outcome);
  });
}

Seat* Dispatcher::SeatOf(const Stay& stay) {
  return seating_.FindStaying(stay.player, stay.room, stay.entity);
}

Ticket Dispatcher::TicketFor(const Stay& stay, uint32_t seq) {
  const Seat* seat = SeatOf(stay);
  return seat != nullptr ? seat->TicketFor(seq) : Ticket{stay.player};
}

void Dispatcher::Answer(const Ticket& ticket, const Outcome& outcome) {
  Seat* seat = seating_.Find(ticket.player);
  if (seat == nullptr || !seat->Expects(ticket)) return;
  v1::Reply& reply = seat->Reply(ticket.seq, outcome.status);
  if (outcome.dialogue) *reply.mutable_dialogue() = *outcome.dialogue;
  if (outcome.shop) *reply.mutable_shop() = *outcome.shop;
}

}  // namespace madang::room
