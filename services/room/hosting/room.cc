#include "services/room/hosting/room.h"

#include <chrono>
#include <utility>

#include "libs/base/prefetch.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/inputs.h"
#include "services/room/sim/match.h"
#include "services/room/sim/reload.h"
#include "services/room/sim/tick.h"

namespace madang::room {
namespace {

constexpr sim::Time kTimeToFollow = std::chrono::seconds(10);

sim::Gear GearOf(Seat& seat) {
  const inventory::v1::Inventory& inventory = seat.state().inventory();
  sim::Gear gear{.level = inventory.level()};
  for (const int32_t item : inventory.worn()) gear.worn.emplace_back(item);
  return gear;
}

}  // namespace

Room::Room(RoomId id, sim::World world, v1::RoomInfo info)
    : id_(id), info_(std::move(info)), world_(std::move(world)) {}

std::vector<PlayerId> Room::players() const {
  std::vector<PlayerId> players;
  players.reserve(seats_.size());
  for (const auto& [entity, seat] : seats_) players.push_back(seat->player());
  return players;
}

bool Room::HasFreeSeat() const {
  if (is_match()) return sim::HasFreeSeat(world_);
  return std::cmp_less(seats_.size(), world_.map->data().max_players());
}

bool Room::TakesNewcomers() const {
  if (sim::IsObsolete(world_) || (size() < awaited && world_.now < kTimeToFollow)) return false;
  return HasFreeSeat() && (is_match() ? !invite_only && sim::IsWaiting(world_) : !unlisted);
}

absl::Status Room::Add(Seat& seat, std::optional<Cell> cell, std::optional<sim::Vitals> vitals) {
  ASSIGN_OR_RETURN(const sim::EntityId entity,
                   sim::AddPlayer(world_, {seat.player(), seat.name, cell, GearOf(seat), vitals}));
  seat.place.emplace(id_, replication::Viewer(entity));
  seats_[entity] = &seat;
  NoteConnection(seat);
  return absl::OkStatus();
}

void Room::Remove(Seat& seat) {
  for (const sim::Input& input : sim::PlayerOf(world_, seat.entity()).inputs) {
    seat.Reply(input.frame.seq(), Refuse(REASON_NOT_ALLOWED_NOW, "the player left that room"));
  }
  sim::RemovePlayer(world_, seat.entity());
  seats_.erase(seat.entity());
  seat.place.reset();
}

void Room::NoteConnection(const Seat& seat) {
  sim::SetConnected(world_, seat.entity(), seat.connected());
}

void Room::NoteInventory(Seat& seat) { sim::SetGear(world_, seat.entity(), GearOf(seat)); }

void Room::QueueInput(Seat& seat, const v1::ClientFrame& input, bool backlogged) {
  sim::SetBacklogged(world_, seat.entity(), backlogged);
  const absl::Status queued =
      sim::QueueInput(world_, seat.entity(), input, seat.place->viewer.TargetOf(input));
  if (!queued.ok()) seat.Reply(input.seq(), queued);
}

void Room::NoteNewContent() {
  info_.set_content_version(world_.content->version());
  // A mode may have changed its map.
  info_.set_map_id(world_.map->id().value());
  for (const auto& [entity, seat] : seats_) seat->place->viewer.Reset();
}

const sim::Output& Room::Tick(absl::Time now, absl::Duration elapsed, v1::ServerFrame& scratch) {
  const sim::Output& output = sim::Tick(world_, absl::ToChronoMicroseconds(elapsed));
  if (world_.content->version() != info_.content_version()) NoteNewContent();
  for (const sim::Reply& reply : output.replies) {
    const auto seat = seats_.find(reply.player);
    if (seat != seats_.end()) seat->second->Reply(reply.seq, reply.status);
  }
  for (auto next = seats_.begin(); next != seats_.end();) {
    Seat& seat = *next->second;
    if (++next != seats_.end()) Prefetch(next->second, sizeof(Seat));
    seat.SendFrame(world_, info_, now, scratch);
  }
  return output;
}

}  // namespace madang::room
