// Request ids: a repeat ends as the first request did.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <string>

#include "services/quest/rules/log.h"

namespace madang::quest {

// Refuses with UNKNOWN_PLAYER.
absl::Status CheckNotErased(const QuestLog& log);

// Refuses with REQUEST_ID_REUSED.
absl::Status CheckSameRequest(absl::string_view request_id, absl::string_view first,
                              absl::string_view asked);

// Runs `command`, which puts its answer in the receipt, unless the log has a receipt under
// `request_id`. An empty id keeps none. `asked` says what is asked, such as "abandon quest 3".
// An erased player's command is refused, and leaves no receipt.
absl::StatusOr<Receipt> RunOnce(const std::string& request_id, std::string asked, QuestLog& log,
                                absl::FunctionRef<absl::Status(Receipt&)> command);

}  // namespace madang::quest
