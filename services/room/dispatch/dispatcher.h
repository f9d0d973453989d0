// Carries out what a tick asks of the services, and brings the outcomes back to rooms and seats.
// Rooms and seats may have gone by then, so they are found again by id. Used on the loop only.

#pragma once

#include <absl/status/status.h>

#include <functional>

#include "libs/content/content.h"
#include "services/room/backend/outbox.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/seating.h"
#include "services/room/routing/transfers.h"
#include "services/room/sim/request.h"

namespace madang::room {

class Dispatcher {
 public:
  Dispatcher(Outbox& outbox, Lobby& lobby, Seating& seating, Transfers& transfers)
      : outbox_(outbox), lobby_(lobby), seating_(seating), transfers_(transfers) {}

  void Dispatch(Room& room, const sim::Request& request);

 private:
  using Answerer = std::function<void(const Outcome&)>;

  // A player's stay in a room. The entity is nobody if the player has already left.
  struct Stay {
    PlayerId player;
    RoomId room;
    sim::EntityId entity;
  };

  void Do(const Stay& stay, const sim::KillCredit& kill);
  void Do(const Stay& stay, const sim::EnteredPlace& entered);
  void Do(const Stay& stay, const sim::CustomEvent& custom);
  void Do(const Stay& stay, const sim::Gift& gift);
  void Do(const Stay& stay, const sim::PickUp& pick_up);
  void Do(const Stay& stay, const sim::UseItem& use);
  void Do(const Stay& stay, const sim::Travel& travel);
  void Do(const Stay& stay, const sim::Errand& errand);

  void Talk(const PlayerId& player, const quest::v1::TalkToNpcRequest& talk, bool is_a_goal,
            const Answerer& done);
  void AnswerWithShop(const Ticket& ticket, NpcId npc, const Outcome& talk);

  // Null once the stay is over.
  Seat* SeatOf(const Stay& stay);
  Ticket TicketFor(const Stay& stay, uint32_t seq);
  void Answer(const Ticket& ticket, const Outcome& outcome);

  Outbox& outbox_;
  Lobby& lobby_;
  Seating& seating_;
  Transfers& transfers_;
};

}  // namespace madang::room
