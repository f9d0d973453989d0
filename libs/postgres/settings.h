// What a connection asks of the server, whatever the server's own defaults are.

#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "libs/postgres/connection.h"

namespace madang::postgres {

// The operator's `url` with those settings, as a connection string. They travel there because
// libpqxx 6 may reconnect in silence, and would lose a SET. A refusal never quotes `url`.
absl::StatusOr<std::string> WithSettings(const std::string& url, Workload workload);

// Refuses a server on which calls would fail or the settings do not hold, and warns of one that
// may lose a commit. REASON_UNAVAILABLE means that it could not be asked.
absl::Status CheckServer(const std::string& url);

}  // namespace madang::postgres
