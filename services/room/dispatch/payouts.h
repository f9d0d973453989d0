// Pays for rounds exactly once. A result is stored as debts before it is shown; this node then pays
// them, and any node pays those that a dead one left. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "services/room/accounts/debts.h"
#include "services/room/backend/outbox.h"
#include "services/room/hosting/lobby.h"
#include "services/room/sim/request.h"

namespace madang::room {

class Payouts {
 public:
  Payouts(Loop& loop, Database& database, Outbox& outbox, Lobby& lobby, std::string node_id);

  // Stores the result, trying until it can, and then lets the room show it.
  void Settle(const Room& room, const sim::RoundResult& result);

  // Pays the stored debts that nobody seems to be paying.
  void Sweep();

  // Whether every result is stored and paid.
  bool idle() const { return storing_ == 0 && paying_.empty(); }

 private:
  void Store(RoomId room, uint32_t round, std::vector<Debt> debts);
  void Pay(Debt debt);

  Loop& loop_;
  Database& database_;
  Outbox& outbox_;
  Lobby& lobby_;
  const std::string node_id_;
  size_t storing_ = 0;
  absl::flat_hash_set<std::pair<std::string, PlayerId>> paying_;
};

}  // namespace madang::room
