#include "services/room/routing/drain.h"

#include <variant>

#include "services/room/sim/match.h"

namespace madang::room {
namespace {

constexpr absl::Duration kTimeToSeeResult = absl::Seconds(3);
// A node that has just started, or was cut off or full, is seen to take players only later.
constexpr absl::Duration kTimeToFindHeir = absl::Seconds(10);
// After the deadline, for the moves themselves.
constexpr absl::Duration kTimeToMove = absl::Seconds(3);

bool AwaitsResult(const sim::World& world) {
  return world.match && !sim::IsWaiting(world) && (!world.match->winner || world.match->settling);
}

}  // namespace

bool Drain::Step(absl::Time now) {
  const bool transferring = !transfers_.idle();
  bool occupied = false;
  bool has_work = false;
  lobby_.ForEach([&](Room& room) {
    if (room.empty()) return;
    occupied = true;
    const roster::Node* heir = router_.EmptiestPeer();
    const bool busy = IsBusy(room, now);
    has_work = has_work || busy || heir != nullptr;
    if (busy || heir == nullptr) return;
    room.is_match() ? MoveMatch(room, roster::Node(*heir)) : MoveChannel(room);
  });
  if (has_work) had_work_at_ = now;
  const bool heir_may_come =
      occupied && router_.HasOtherNodes() && now - had_work_at_ < kTimeToFindHeir;
  return !(transferring || has_work || heir_may_come) || now > deadline_ + kTimeToMove;
}

bool Drain::IsBusy(Room& room, absl::Time now) {
  if (now >= deadline_) return false;
  if (AwaitsResult(room.world())) played_at_[room.id()] = now;
  // A result that was stored just before the stop may not have been sent yet.
  if (room.is_match() && !sim::IsWaiting(room.world())) played_at_.try_emplace(room.id(), now);
  const auto played = played_at_.find(room.id());
  return played != played_at_.end() && now - played->second < kTimeToSeeResult;
}

void Drain::MoveChannel(const Room& room) {
  for (const PlayerId& player : room.players()) {
    if (!moving_players_.insert(player).second) continue;
    router_.FindMap(player, PlaceId(room.info().map_id()), [this, player](const Host& host) {
      moving_players_.erase(player);
      const Seat* seat = seating_.Find(player);
      // Without the directory, any node will find the player a room.
      const roster::Node* node =
          host.ok() ? std::get_if<roster::Node>(&*host) : router_.EmptiestPeer();
      if (seat != nullptr && node != nullptr) transfers_.HandOver(player, *node, {});
    });
  }
}

void Drain::MoveMatch(const Room& room, const roster::Node& heir) {
  if (!moving_rooms_.insert(room.id()).second) return;
  router_.Bequeath(room, heir, [this, id = room.id(), heir](const v1::JoinRoomRequest& request) {
    moving_rooms_.erase(id);
    const Room* moved = lobby_.Find(id);
    if (moved == nullptr) return;
    for (const PlayerId& player : moved->players()) transfers_.HandOver(player, heir, request);
  });
}

}  // namespace madang::room
