// What finished rounds still owe their players, as stored. Used on the loop only.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <string>
#include <vector>

#include "libs/base/ids.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "madang/quest/v1/quest_service.pb.h"
#include "services/room/accounts/database.h"

namespace madang::room {

// The requests are stored whole, with their ids, so any node can repeat them after any change to
// the content and still pay once.
struct Debt {
  std::string round_id;
  PlayerId player;
  inventory::v1::BatchTransactRequest transactions;
  quest::v1::ReportEventsRequest events;
};

// All or none. Safe to repeat.
void StoreDebts(Database& database, std::vector<Debt> debts, Done<absl::Status> done);

// The oldest debts, of any node, that have been stored for at least `age`.
void FindDebts(Database& database, absl::Duration age,
               Done<absl::StatusOr<std::vector<Debt>>> done);

void DeleteDebt(Database& database, const Debt& debt, Done<absl::Status> done);

}  // namespace madang::room
