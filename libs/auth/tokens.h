// Issues and verifies tokens. Thread-safe.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/clock.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "libs/auth/caller.h"
#include "libs/auth/keys.h"
#include "libs/base/ids.h"

namespace madang::auth {

inline constexpr absl::Duration kPlayerTokenLifetime = absl::Hours(24);
inline constexpr absl::Duration kServiceTokenLifetime = absl::Hours(24 * 30);

struct ServiceGrant {
  std::string name;  // The ledger records it.
  bool read_only = false;
  absl::Time expires = absl::Now() + kServiceTokenLifetime;
};

// Those of Madang's services that call another.
enum class OwnService : uint8_t { kRoom, kQuest };

class Tokens {
 public:
  // Generates the first key if the folder has none. The newest key signs, and all of them verify.
  static absl::StatusOr<std::shared_ptr<const Tokens>> Open(const std::filesystem::path& keys_dir);

  explicit Tokens(std::vector<Key> keys);

  // `player` must have come from ParsePlayerId.
  std::string ForPlayer(const PlayerId& player,
                        absl::Time expires = absl::Now() + kPlayerTokenLifetime) const;

  // Never grants the use of kClaimPrefix. Refuses a malformed name, and those of Madang's own.
  absl::StatusOr<std::string> ForService(const ServiceGrant& grant) const;

  // A token that is good for half an hour at least. It is cached and renewed: ask for every call.
  std::string ForOwn(OwnService service, absl::Time now = absl::Now()) const;

  // Refuses with TOKEN_MISSING, TOKEN_INVALID or TOKEN_EXPIRED. A token seen before costs a lookup.
  absl::StatusOr<Caller> Verify(absl::string_view token, absl::Time now = absl::Now()) const;

  // As Verify, for the value of an `authorization` header.
  absl::StatusOr<Caller> VerifyBearer(absl::string_view header) const;

 private:
  struct OwnToken {
    std::string text;
    absl::Time renew_at = absl::InfinitePast();
  };

  absl::StatusOr<Caller> Decode(absl::string_view token) const;

  const std::vector<Key> keys_;
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<OwnService, OwnToken> own_;
  mutable absl::flat_hash_map<std::string, Caller> verified_;
};

}  // namespace madang::auth
