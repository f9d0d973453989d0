// The JSON Web Token form of a Caller: HS256, with the claims `sub`, `role` and `exp`.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <span>
#include <string>

#include "libs/auth/caller.h"
#include "libs/auth/keys.h"

namespace madang::auth {

std::string EncodeJwt(const Caller& caller, const Key& key);

// Refuses with TOKEN_INVALID unless one of `keys` signed the token. Does not look at the time.
absl::StatusOr<Caller> DecodeJwt(absl::string_view token, std::span<const Key> keys);

}  // namespace madang::auth
