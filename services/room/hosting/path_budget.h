// Shares a tick's path searches among a node's rooms, so that many rooms full of monsters cannot
// make the tick long. Rooms take turns at the rules' whole budget, and the others get a small
// share.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace madang::room {

class PathBudget {
 public:
  // Then call Allowance and Spend for each room, in the same order at every tick.
  void BeginTick(int64_t cells_per_room, size_t rooms) {
    if (left_ > 0 || first_served_ >= rooms) first_served_ = 0;
    left_ = kWholeBudgets * cells_per_room;
    share_ = 1 + left_ / std::max<int64_t>(1, static_cast<int64_t>(rooms));
    cells_per_room_ = cells_per_room;
    room_ = 0;
  }

  int64_t Allowance() const { return HasTurn() ? cells_per_room_ : share_; }

  void Spend(int64_t cells) {
    if (HasTurn() && (left_ -= cells) <= 0) first_served_ = room_ + 1;
    ++room_;
  }

 private:
  static constexpr int64_t kWholeBudgets = 2;

  bool HasTurn() const { return room_ >= first_served_ && left_ > 0; }

  int64_t cells_per_room_ = 0;
  int64_t share_ = 0;
  int64_t left_ = 0;
  size_t room_ = 0;
  size_t first_served_ = 0;
};

}  // namespace madang::room
