// Lists, checks and reloads all the nodes in the roster. Every function blocks.

#pragma once

#include <absl/status/statusor.h>

#include "libs/operations/peers.h"
#include "libs/roster/roster.h"
#include "madang/operations/v1/operations_service.pb.h"

namespace madang::operations {

absl::StatusOr<v1::ListNodesResponse> ListAll(roster::Roster& roster);

absl::StatusOr<v1::CheckContentResponse> CheckAll(roster::Roster& roster, const Peers& peers);

// One at a time in each process, since the nodes know a reload by its coordinator.
absl::StatusOr<v1::ReloadContentResponse> ReloadAll(roster::Roster& roster, const Peers& peers);

}  // namespace madang::operations
