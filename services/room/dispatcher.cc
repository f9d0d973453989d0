#include "services/room/dispatcher.h"

#include <absl/strings/str_cat.h>

#include <utility>
#include <variant>

#include "libs/base/refusal.h"
#include "services/room/requests.h"
#include "services/room/sim/items.h"
#include "services/room/sim/players.h"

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
  if (!outbox_.HasRoom(stay.player) && outbox_.WillReportEntry(stay.player, entered.place)) return;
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

// What happened on this map is stored first, and then the destination, before the player sees it.
void Dispatcher::Do(const Stay& stay, const sim::Travel& travel) {
  outbox_.AfterDrain(stay.player, kPatience, [this, stay, to = travel.to](const Outcome& drained) {
    if (!drained.status.ok() || SeatOf(stay) == nullptr) return Arrive(stay, to, drained.status);
    accounts_.Save({{stay.player, {to.map, to.cell}}},
                   [this, stay, to](absl::Status saved) { Arrive(stay, to, std::move(saved)); });
  });
}

void Dispatcher::Arrive(const Stay& stay, const content::Location& to, absl::Status saved) {
  Seat* seat = SeatOf(stay);
  if (seat == nullptr) return;
  const absl::StatusOr<Room*> room = saved.ok() ? lobby_.RoomOn(to.map) : std::move(saved);
  const absl::Status moved = room.ok() ? seating_.Move(*seat, **room, to.cell) : room.status();
  if (moved.ok()) return;
  sim::CancelTravel(seating_.RoomOf(*seat)->world(), stay.entity);
  seat->Reply(0, moved);
}

void Dispatcher::Do(const Stay& stay, const sim::Errand& errand) {
  const sim::World& world = lobby_.Find(stay.room)->world();
  const Ticket ticket = TicketFor(stay, errand.input.seq());
  BackendRequest request = RequestFor(errand, world.map->id());
  if (const auto* talk = std::get_if<quest::v1::TalkToNpcRequest>(&request)) {
    const content::GoalKey goal{content::v1::GOAL_KIND_TALK, talk->npc_id()};
    return Talk(ticket, *talk, !world.content->QuestsWithGoal(goal).empty());
  }
  outbox_.Ask(stay.player, std::move(request),
              [this, ticket](const Outcome& outcome) { Answer(ticket, outcome); });
}

// A talk counts for a goal only once the quest service has found it within reach, and the NPC then
// speaks of the quest as it is afterwards.
void Dispatcher::Talk(const Ticket& ticket, const quest::v1::TalkToNpcRequest& talk,
                      bool is_a_goal) {
  outbox_.Ask(ticket.player, talk, [this, ticket, talk, is_a_goal](const Outcome& outcome) {
    if (!outcome.status.ok() || !is_a_goal) return Answer(ticket, outcome);
    outbox_.Record(ticket.player, TalkEvent(NpcId(talk.npc_id())));
    Talk(ticket, talk, /*is_a_goal=*/false);
  });
}

Seat* Dispatcher::SeatOf(const Stay& stay) {
  Seat* seat = seating_.Find(stay.player);
  const bool staying = seat != nullptr && seat->place && seat->place->room == stay.room &&
                       seat->entity() == stay.entity;
  return staying ? seat : nullptr;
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
}

}  // namespace madang::room
