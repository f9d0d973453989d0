// The JSON Web Token form of a Caller. Madang's own are HS256, with the claims `sub`, `role`, `iat`
// and `exp`.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <optional>
#include <string>

#include "libs/auth/caller.h"
#include "libs/auth/keys.h"

namespace madang::auth {

std::string EncodeJwt(const Caller& caller, const Key& key);

// Refuses with TOKEN_INVALID unless a key of `ring` signed the token. An outside issuer's token is
// a player's, whatever it claims. Does not look at the time.
absl::StatusOr<Caller> DecodeJwt(absl::string_view token, const KeyRing& ring);

// The key that the token says it was signed with. Nothing has been verified.
std::optional<uint32_t> ClaimedKeyId(absl::string_view token);

}  // namespace madang::auth
