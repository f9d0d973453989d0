// Changes to a keys folder, and the history of who made them, which is kept beside the keys so that
// it needs no database. Changes by several processes take turns. Running services see each within
// kKeyPollPeriod.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "libs/auth/issuer.h"

namespace madang::auth {

struct KeyChange {
  std::string time;  // RFC 3339, in UTC.
  std::string actor;
  std::string action;  // "rotate", "trust" or "retire".
  uint32_t id = 0;
};

// Adds a key, which signs from now on. Returns its id. No id is ever used twice.
absl::StatusOr<uint32_t> RotateKey(const std::filesystem::path& folder, const std::string& actor);

// Adds an outside issuer's key. Returns its id.
absl::StatusOr<uint32_t> TrustIssuer(const std::filesystem::path& folder, const Issuer& issuer,
                                     const std::string& actor);

// Deletes a key of either kind, which voids its tokens. Refuses the key that signs. Just after a
// rotation it first waits a few seconds, for every service to stop signing with the old key.
absl::Status RetireKey(const std::filesystem::path& folder, uint32_t id, const std::string& actor);

// Oldest first.
std::vector<KeyChange> ReadKeyHistory(const std::filesystem::path& folder);

}  // namespace madang::auth
