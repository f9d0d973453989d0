// Deletes old rows in the background, a few at a time.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <thread>

#include "libs/postgres/connection.h"

namespace madang::postgres {

// Deletes up to `limit` rows, and returns how many.
using Prune = absl::StatusOr<size_t> (*)(Connection& connection, int32_t limit);

// Prunes at once and then every few seconds, on a connection of its own, until it is destroyed.
[[nodiscard]] std::jthread KeepPruning(const std::string& url, Prune prune);

}  // namespace madang::postgres
