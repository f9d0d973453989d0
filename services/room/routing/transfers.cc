#include "services/room/routing/transfers.h"

#include <functional>
#include <utility>
#include <variant>

#include "services/room/sim/players.h"

namespace madang::room {

v1::Redirect RedirectTo(const roster::Node& node, v1::JoinRoomRequest request) {
  v1::Redirect redirect;
  redirect.set_grpc_address(node.hosting().grpc_address());
  redirect.set_websocket_url(node.hosting().websocket_url());
  *redirect.mutable_room() = std::move(request);
  return redirect;
}

void Transfers::Travel(const PlayerId& player, const Whereabouts& to) {
  const Seat& seat = *seating_.Find(player);
  const Journey journey{player, seat.place->room, seat.entity(), to};
  outbox_.AfterDrain(player, kPatience, [this, journey](const Outcome& drained) {
    if (StillOn(journey, drained.status) == nullptr) return;
    accounts_.Save({{journey.player, journey.to}}, [this, journey](const absl::Status& saved) {
      if (StillOn(journey, saved) == nullptr) return;
      router_.FindMap(journey.player, journey.to.map,
                      std::bind_front(&Transfers::Arrive, this, journey));
    });
  });
}

void Transfers::Arrive(const Journey& journey, const Host& host) {
  Seat* seat = StillOn(journey, host.status());
  if (seat == nullptr) return;
  if (const auto* node = std::get_if<roster::Node>(&*host)) {
    return HandOver(journey.player, *node, {});
  }
  StillOn(journey, seating_.Move(*seat, *std::get<Room*>(*host), journey.to.cell));
}

Seat* Transfers::StillOn(const Journey& journey, const absl::Status& status) {
  Seat* seat = seating_.FindStaying(journey.player, journey.room, journey.entity);
  if (seat == nullptr || status.ok()) return seat;
  sim::CancelTravel(seating_.RoomOf(*seat)->world(), journey.entity);
  seat->Reply(0, status);
  return nullptr;
}

void Transfers::HandOver(const PlayerId& player, const roster::Node& node,
                         v1::JoinRoomRequest request) {
  Release(player, [redirect = RedirectTo(node, std::move(request))](const absl::Status& released,
                                                                    Connection* connection) {
    if (connection == nullptr) return;
    released.ok() ? connection->Redirect(redirect) : connection->Close(released);
  });
}

void Transfers::Release(const PlayerId& player,
                        absl::AnyInvocable<void(const absl::Status&, Connection*)> done) {
  ++releasing_;
  std::weak_ptr<Connection> connection;
  if (Seat* seat = seating_.Find(player)) connection = seat->GiveUpConnection(SteadyNow());
  seating_.Remove(player, [this, player, connection,
                           done = std::move(done)](const absl::Status& released) mutable {
    // In an outage the player goes on regardless: what waits here is still sent afterwards.
    outbox_.AfterDrain(
        player, kPatience,
        [this, released, connection, done = std::move(done)](const Outcome&) mutable {
          --releasing_;
          done(released, connection.lock().get());
        });
  });
}

}  // namespace madang::room
