// Verifies, on one snapshot of the database, that the books balance and that every completed quest
// was paid exactly once. It takes no locks that a service waits for, so it can run beside them.
//
// Only this library reads more than one service's schema. It shares no code with their stores, so
// that it cannot share their mistakes.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <vector>

namespace madang::audit {

struct Finding {
  // What must be true, such as "no balance is negative".
  std::string rule;
  // How many of `unit` it was checked on.
  int64_t count = 0;
  std::string unit;
  // One sentence each, which names the player.
  std::vector<std::string> violations;
};

// A finding for each rule. Fails only where the database cannot be read or has another schema.
absl::StatusOr<std::vector<Finding>> Audit(const std::string& database_url);

}  // namespace madang::audit
