#include "services/room/overview/rooms.h"

#include <absl/strings/str_cat.h>

#include <cstdint>

#include "libs/base/paging.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/replication/messages.h"

namespace madang::overview {
namespace {

constexpr int kMaxOccupants = 1000;

void Summarize(room::Room& room, v1::RoomSummary& out) {
  const sim::World& world = room.world();
  out.set_id(room.id().value());
  *out.mutable_info() = room.info();
  out.set_players(static_cast<int32_t>(world.players.size()));
  if (world.match) out.set_phase(world.match->mode->phases(world.match->phase).name());
}

void AddOccupant(const sim::World& world, const sim::Entity& entity, v1::GetRoomResponse& out) {
  if (entity.gone) return;
  if (out.occupants_size() == kMaxOccupants) return out.set_left_out(out.left_out() + 1);
  v1::Occupant& occupant = *out.add_occupants();
  occupant.set_id(entity.id.value());
  replication::WriteEntity(world, entity, *occupant.mutable_entity());
  occupant.mutable_entity()->clear_state();
  if (entity.kind != room::v1::ENTITY_KIND_PLAYER) return;
  const sim::Player& player = world.players[entity.row];
  occupant.set_player_id(player.id.value());
  occupant.set_away(!player.connected);
}

}  // namespace

absl::Status DescribeRooms(const ForEachRoom& rooms, const v1::ListRoomsRequest& request,
                           v1::ListRoomsResponse& response) {
  ASSIGN_OR_RETURN(const int32_t size, ParsePageSize(request.page_size()));
  ASSIGN_OR_RETURN(const uint64_t first, ParsePageToken<uint64_t>(request.page_token(), 0));
  rooms([&](room::Room& room) {
    if (room.id().value() < first || !response.next_page_token().empty()) return;
    if (response.rooms_size() < size) return Summarize(room, *response.add_rooms());
    response.set_next_page_token(absl::StrCat(room.id().value()));
  });
  return absl::OkStatus();
}

absl::Status DescribeRoom(const ForEachRoom& rooms, const v1::GetRoomRequest& request,
                          v1::GetRoomResponse& response) {
  rooms([&](room::Room& room) {
    if (room.id().value() != request.room_id()) return;
    const sim::World& world = room.world();
    Summarize(room, *response.mutable_room());
    if (world.match) replication::WriteMatch(world, *response.mutable_match());
    for (const sim::Player& player : world.players) AddOccupant(world, *player.body, response);
    for (const sim::Entity& entity : world.entities) {
      if (entity.kind != room::v1::ENTITY_KIND_PLAYER) AddOccupant(world, entity, response);
    }
  });
  if (response.has_room()) return absl::OkStatus();
  return Refuse(REASON_UNKNOWN_ROOM, "room ", request.room_id(), " is not open on this node");
}

}  // namespace madang::overview
