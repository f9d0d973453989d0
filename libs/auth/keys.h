// The keys folder holds `1.key`, `2.key` and so on, one secret each. The number is the key's id.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace madang::auth {

struct Key {
  uint32_t id = 0;
  std::string secret;
};

// Returns at least one key, the highest id first. Where there is none, makes the folder and a
// random key that only its owner can read. Processes that do so at once all end up with the same
// key.
absl::StatusOr<std::vector<Key>> LoadOrCreateKeys(const std::filesystem::path& folder);

}  // namespace madang::auth
