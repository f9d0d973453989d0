// Issues and verifies tokens, and follows the keys folder as it changes. Thread-safe.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/clock.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "libs/auth/caller.h"
#include "libs/base/ids.h"

namespace madang::auth {

struct KeyRing;

inline constexpr absl::Duration kPlayerTokenLifetime = absl::Hours(24);
inline constexpr absl::Duration kServiceTokenLifetime = absl::Hours(24 * 30);
inline constexpr absl::Duration kKeyPollPeriod = absl::Seconds(1);

struct ServiceGrant {
  std::string name;  // The ledger records it.
  bool read_only = false;
  absl::Time expires = absl::Now() + kServiceTokenLifetime;
};

// The names of Madang's own services start with this, and no other service's may.
inline constexpr absl::string_view kOwnNamePrefix = "madang/";

// Those of Madang's services that call another.
enum class OwnService : uint8_t { kRoom, kQuest };

class Tokens {
 public:
  // Generates the first key if the folder has none. The newest key signs, and all of them verify.
  // While the folder is unreadable or damaged, the keys last read stay in use.
  static absl::StatusOr<std::shared_ptr<const Tokens>> Open(const std::filesystem::path& keys_dir);

  // `player` must have come from ParsePlayerId.
  std::string ForPlayer(const PlayerId& player,
                        absl::Time expires = absl::Now() + kPlayerTokenLifetime,
                        absl::Time issued = absl::Now()) const;

  // Never grants the use of kClaimPrefix. Refuses a malformed name, and those of Madang's own.
  absl::StatusOr<std::string> ForService(const ServiceGrant& grant) const;

  // A token that is good for half an hour at least. It is cached and renewed: ask for every call.
  std::string ForOwn(OwnService service, absl::Time now = absl::Now()) const;

  // Refuses with TOKEN_MISSING, TOKEN_INVALID or TOKEN_EXPIRED. A token seen before costs a lookup.
  // One of a key that is newer than the last poll has the folder read at once.
  absl::StatusOr<Caller> Verify(absl::string_view token, absl::Time now = absl::Now()) const;

  // As Verify, for the value of an `authorization` header.
  absl::StatusOr<Caller> VerifyBearer(absl::string_view header) const;

 private:
  struct OwnToken {
    std::string text;
    absl::Time renew_at = absl::InfinitePast();
  };

  explicit Tokens(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::shared_ptr<const KeyRing> ring() const;
  absl::StatusOr<Caller> Decode(absl::string_view token) const;
  bool NamesNewKey(absl::string_view token, const KeyRing& ring) const;
  absl::Status Refresh() const;

  const std::filesystem::path folder_;

  // Held while files are read, which `mutex_` never is.
  mutable std::mutex refresh_mutex_;
  mutable std::map<std::filesystem::path, std::string> files_;

  // The two caches hold only what `ring_` made.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const KeyRing> ring_;
  mutable absl::flat_hash_map<OwnService, OwnToken> own_;
  mutable absl::flat_hash_map<std::string, Caller> verified_;

  std::jthread poller_;
};

// The token in the value of an `authorization` header. Empty where there is none.
absl::string_view BearerToken(absl::string_view header);

}  // namespace madang::auth
