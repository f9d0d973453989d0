// Who did what to which player. Blocking.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <string>

#include "libs/base/ids.h"
#include "libs/postgres/connection.h"
#include "madang/support/v1/support_service.pb.h"

namespace madang::support {

// What every change is asked with.
struct Order {
  PlayerId player;
  std::string actor;
  std::string reason;
};

// Belongs in the transaction that makes the change.
void Record(postgres::Transaction& transaction, const Order& order, v1::ActionKind kind,
            absl::Time end = absl::InfiniteFuture());

// Reasons are free text, which may say who the player is.
void ForgetReasons(postgres::Transaction& transaction, const PlayerId& player);

absl::StatusOr<v1::ListActionsResponse> ListActions(postgres::Transaction& transaction,
                                                    const v1::ListActionsRequest& request);

}  // namespace madang::support
