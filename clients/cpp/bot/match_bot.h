// Plays any match mode, by its data. A role that has a skill to use on another role hunts it;
// every other role keeps away from those that hunt it.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <absl/time/time.h>

#include "clients/cpp/client.h"
#include "libs/content/content.h"

namespace madang::bot {

// Plays in the match room that the client has joined until `done`, saying that it is ready whenever
// the room gathers players. Fails if the connection ends, or `limit` passes first.
absl::Status PlayMatch(client::Client& client, const content::Content& content,
                       absl::FunctionRef<bool()> done, absl::Duration limit);

}  // namespace madang::bot
