#include "services/room/hosting/seating.h"

#include <algorithm>
#include <utility>

#include "libs/base/refusal.h"
#include "services/room/sim/players.h"

namespace madang::room {
namespace {

constexpr absl::Duration kMaxTimeBehind = absl::Seconds(10);

// Coming straight back to the world heals nothing and ends no cooldown.
bool HasRested(const sim::Vitals& vitals, absl::Duration seat_time) {
  return absl::FromChrono(vitals.age) > seat_time &&
         std::ranges::all_of(vitals.cooldowns, [&](const sim::Cooldown& cooldown) {
           return cooldown.ready_at <= vitals.age;
         });
}

}  // namespace

Seating::Seating(Loop& loop, const Services& services, Accounts& accounts, Lobby& lobby,
                 std::function<void(const PlayerId&)> on_loaded)
    : accounts_(accounts),
      lobby_(lobby),
      on_loaded_(std::move(on_loaded)),
      positions_(accounts),
      inventories_(
          loop, services,
          [&services](auto... call) { services.InventoryStub()->async()->Watch(call...); },
          [this](const auto& news) { Watched(news); }),
      quest_logs_(
          loop, services,
          [&services](auto... call) { services.QuestStub()->async()->Watch(call...); },
          [this](const auto& news) { Watched(news); }) {}

std::vector<PlayerId> Seating::players() const {
  std::vector<PlayerId> players;
  players.reserve(seats_.size());
  for (const auto& [player, seat] : seats_) players.push_back(player);
  return players;
}

Seat* Seating::Find(const PlayerId& player) {
  const auto found = seats_.find(player);
  return found == seats_.end() ? nullptr : &found->second;
}

Seat* Seating::FindAttached(const PlayerId& player, const Connection& connection) {
  Seat* seat = Find(player);
  return seat != nullptr && seat->IsAttachedTo(connection) ? seat : nullptr;
}

Seat* Seating::FindStaying(const PlayerId& player, RoomId room, sim::EntityId entity) {
  Seat* seat = Find(player);
  const bool staying =
      seat != nullptr && seat->place && seat->place->room == room && seat->entity() == entity;
  return staying ? seat : nullptr;
}

Room* Seating::RoomOf(const Seat& seat) {
  return seat.place ? lobby_.Find(seat.place->room) : nullptr;
}

Seat& Seating::Take(const PlayerId& player) {
  const auto [entry, added] = seats_.try_emplace(player, player);
  if (added) {
    inventories_.Add(player);
    quest_logs_.Add(player);
  }
  entry->second.Renew(SteadyNow());
  return entry->second;
}

absl::Status Seating::Move(Seat& seat, Room& room, std::optional<Cell> cell,
                           std::optional<sim::Vitals> stored) {
  if (!room.HasFreeSeat()) return Refuse(REASON_ROOM_FULL, "the room is full");
  Room* const left = RoomOf(seat);
  std::optional<sim::Vitals> vitals;
  if (room.is_match()) {
    SaveDeparture(seat);
  } else if (left != nullptr && !left->is_match()) {
    vitals = sim::VitalsOf(left->world(), seat.entity());
  } else if (stored && !HasRested(*stored, seat_time())) {
    vitals = std::move(stored);
  }
  if (left != nullptr) left->Remove(seat);
  return room.Add(seat, cell, std::move(vitals));
}

void Seating::Disconnect(Seat& seat, const absl::Status& why) {
  if (!seat.connected()) return;
  seat.Close(why, SteadyNow());
  RoomOf(seat)->NoteConnection(seat);
}

void Seating::Remove(const PlayerId& player, Done<absl::Status> released) {
  if (Seat* seat = Find(player)) {
    SaveDeparture(*seat);
    Erase(*seat);
  }
  accounts_.Release(player, std::move(released));
}

void Seating::RemoveReplaced(const PlayerId& player, const absl::Status& why) {
  Seat* seat = Find(player);
  if (seat == nullptr) return;
  Disconnect(*seat, why);
  Erase(*seat);
}

void Seating::Observe(const Outcome& outcome) {
  Seat* seat = Find(outcome.player);
  if (seat == nullptr) return;
  if (outcome.inventory && seat->state().TakeInventory(*outcome.inventory) && seat->place) {
    RoomOf(*seat)->NoteInventory(*seat);
  }
  if (outcome.quests) {
    seat->state().TakeChangedQuests(outcome.quests->quests(), outcome.quests->version());
  }
}

void Seating::Expire(absl::Time now) {
  std::vector<PlayerId> gone;
  for (auto& [player, seat] : seats_) {
    if (!seat.place || !seat.unheard_since()) continue;
    const absl::Duration unheard = now - *seat.unheard_since();
    if (!seat.connected() && unheard > seat_time()) gone.push_back(player);
    if (seat.connected() && unheard > kMaxTimeBehind) {
      Disconnect(seat, Refuse(REASON_TOO_SLOW, "the client does not keep up with its frames"));
    }
  }
  for (const PlayerId& player : gone) Remove(player);
}

void Seating::SavePositions() {
  for (const auto& [player, seat] : seats_) {
    if (Room* room = RoomOf(seat)) positions_.Note(*room, seat);
  }
  positions_.Save();
}

void Seating::SaveDeparture(Seat& seat) {
  Room* room = RoomOf(seat);
  if (room == nullptr || room->is_match()) return;
  positions_.Note(*room, seat);
  positions_.Save();
  accounts_.SaveVitals(seat.player(), sim::VitalsOf(room->world(), seat.entity()));
}

void Seating::Erase(Seat& seat) {
  if (Room* room = RoomOf(seat)) room->Remove(seat);
  const PlayerId player = seat.player();
  inventories_.Remove(player);
  quest_logs_.Remove(player);
  positions_.Forget(player);
  seats_.erase(player);
}

absl::Duration Seating::seat_time() const {
  return absl::Seconds(lobby_.content()->rules().seat_seconds());
}

void Seating::Watched(const inventory::v1::WatchResponse& news) {
  const PlayerId player(news.player_id());
  Seat* seat = Find(player);
  if (seat == nullptr) return;
  if (seat->state().TakeWatchedInventory(news.inventory()) && seat->place) {
    RoomOf(*seat)->NoteInventory(*seat);
  }
  if (!seat->place && seat->state().loaded()) on_loaded_(player);
}

void Seating::Watched(const quest::v1::WatchResponse& news) {
  const PlayerId player(news.player_id());
  Seat* seat = Find(player);
  if (seat == nullptr) return;
  seat->state().TakeWatchedQuests(news.quests(), news.version(), news.whole());
  if (!seat->place && seat->state().loaded()) on_loaded_(player);
}

}  // namespace madang::room
