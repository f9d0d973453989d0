#include "libs/auth/jwt.h"

#include <absl/strings/escaping.h>
#include <jwt/jwt.hpp>
#include <openssl/crypto.h>

#include <algorithm>
#include <array>

#include "libs/base/check.h"
#include "libs/base/refusal.h"

namespace madang::auth {
namespace {

constexpr size_t kMaxTokenBytes = 4096;

struct RoleName {
  Role role;
  absl::string_view name;
};

constexpr std::array<RoleName, 4> kRoleNames = {{{Role::kPlayer, "player"},
                                                 {Role::kReader, "reader"},
                                                 {Role::kWriter, "writer"},
                                                 {Role::kQuestService, "quest-service"}}};

// cpp-jwt's own check parses the token first, and compares signatures in variable time. This one
// keeps a stranger's bytes from its parsers, and gives the token no say in the algorithm.
bool IsSignedBy(absl::string_view token, const Key& key) {
  const size_t dot = token.rfind('.');
  if (dot == absl::string_view::npos) return false;
  const auto [mac, error] = jwt::HMACSign<jwt::algo::HS256>::sign(key.secret, {token.data(), dot});
  const std::string expected = absl::WebSafeBase64Escape(mac);
  const absl::string_view given = token.substr(dot + 1);
  return !error && given.size() == expected.size() &&
         CRYPTO_memcmp(given.data(), expected.data(), given.size()) == 0;
}

std::optional<Caller> ReadClaims(absl::string_view token) try {
  const jwt::jwt_object object = jwt::decode(
      {token.data(), token.size()}, jwt::params::algorithms({"HS256"}), jwt::params::verify(false));
  const nlohmann::json& claims = object.payload().create_json_obj();
  const std::string role_name = claims.at("role").get<std::string>();
  const auto* role = std::ranges::find(kRoleNames, absl::string_view(role_name), &RoleName::name);
  const Caller caller{.role = role == kRoleNames.end() ? Role::kNobody : role->role,
                      .name = claims.at("sub").get<std::string>(),
                      .expires = absl::FromUnixSeconds(claims.at("exp").get<int64_t>())};
  if (caller.role == Role::kNobody || !CheckIdText("sub", caller.name).ok()) return std::nullopt;
  return caller;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

std::string EncodeJwt(const Caller& caller, const Key& key) {
  const auto* role = std::ranges::find(kRoleNames, caller.role, &RoleName::role);
  CHECK(role != kRoleNames.end());
  jwt::jwt_object object{jwt::params::algorithm("HS256"), jwt::params::secret(key.secret)};
  object.header().add_header("kid", std::to_string(key.id));
  object.add_claim("sub", caller.name)
      .add_claim("role", std::string(role->name))
      .add_claim("exp", absl::ToUnixSeconds(caller.expires));
  return object.signature();
}

absl::StatusOr<Caller> DecodeJwt(absl::string_view token, std::span<const Key> keys) {
  if (token.size() > kMaxTokenBytes ||
      std::ranges::none_of(keys, [token](const Key& key) { return IsSignedBy(token, key); })) {
    return Refuse(REASON_TOKEN_INVALID, "the token was not signed with this server's keys");
  }
  if (std::optional<Caller> caller = ReadClaims(token)) return *std::move(caller);
  return Refuse(REASON_TOKEN_INVALID, "the token lacks a valid `sub`, `role` or `exp`");
}

}  // namespace madang::auth
