// What support does to an account, as parts of a transaction that is rolled back after a refusal.
// Each change records itself. Blocking.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <string>

#include "libs/postgres/connection.h"
#include "madang/support/v1/support.pb.h"
#include "services/room/support/record.h"

namespace madang::support {

absl::StatusOr<v1::Account> ReadAccount(postgres::Transaction& transaction, const PlayerId& player);

// Allows and records a player token. Returns the time at which it counts as issued.
absl::StatusOr<absl::Time> AllowToken(postgres::Transaction& transaction, const Order& order,
                                      absl::Duration lifetime);

absl::Status Unban(postgres::Transaction& transaction, const Order& order);

// These three take the player from whichever node has it. That node finds out within seconds, or
// at once from a notice on room::kTakeoverChannel.
absl::Status Ban(postgres::Transaction& transaction, const Order& order, absl::Time end);
absl::Status ResetDevice(postgres::Transaction& transaction, const Order& order,
                         const std::string& new_secret);
// Shuts the player out for good. Like FinishErasure, it does nothing the second time.
absl::Status BeginErasure(postgres::Transaction& transaction, const Order& order);

// For when the other services have erased the player.
absl::Status FinishErasure(postgres::Transaction& transaction, const Order& order);

}  // namespace madang::support
