#include "services/room/hosting/positions.h"

#include "services/room/sim/players.h"

namespace madang::room {

void Positions::Note(Room& room, const Seat& seat) {
  if (room.is_match()) return;
  // This would overwrite the destination that the portal is storing.
  if (sim::IsTravelling(room.world(), seat.entity())) return;
  Whereabouts where{PlaceId(room.info().map_id())};
  // The dead return at the start.
  if (sim::VitalsOf(room.world(), seat.entity()).hp > 0) {
    where.cell = sim::CellOf(room.world(), seat.entity());
  }
  const auto [saved, is_first] = saved_.try_emplace(seat.player(), where);
  if (is_first || std::exchange(saved->second, where) != where) {
    moved_.emplace_back(seat.player(), where);
  }
}

void Positions::Save() {
  const auto moved = std::exchange(moved_, {});
  accounts_.Save(moved, [this, moved](const absl::Status& status) {
    if (status.ok()) return;
    for (const auto& [player, where] : moved) Forget(player);
  });
}

}  // namespace madang::room
