// The keys folder. `1.key` holds a secret that signs and verifies tokens, and `2.issuer` the public
// key of an outside issuer. The number is the key's id.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "libs/auth/issuer.h"

namespace madang::auth {

struct Key {
  uint32_t id = 0;
  std::string secret;
};

struct KeyRing {
  // At least one, the highest id first. That one signs.
  std::vector<Key> keys;
  std::map<uint32_t, Issuer> issuers;
};

std::filesystem::path KeyPath(const std::filesystem::path& folder, uint32_t id);
std::filesystem::path IssuerPath(const std::filesystem::path& folder, uint32_t id);

// What each key's file holds. Reading is cheap, so it tells whether anything has changed.
using KeyFiles = std::map<std::filesystem::path, std::string>;
absl::StatusOr<KeyFiles> ReadKeyFiles(const std::filesystem::path& folder);

// Fails where a file is damaged, or none can sign.
absl::StatusOr<KeyRing> ParseKeyFiles(const KeyFiles& files);

absl::StatusOr<KeyRing> LoadKeys(const std::filesystem::path& folder);

// Where the folder has no key, first makes it and a random key. Processes that do so at once all
// end up with the same key.
absl::StatusOr<KeyRing> LoadOrCreateKeys(const std::filesystem::path& folder);

// Makes the file appear whole and durably, readable by the folder's owner alone. Fails with
// AlreadyExists rather than replace one.
absl::Status WriteKeyFile(const std::filesystem::path& path, absl::string_view text);

}  // namespace madang::auth
