#include "libs/auth/jwt.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <jwt/jwt.hpp>
#include <openssl/crypto.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::auth {
namespace {

using Json = nlohmann::json;

constexpr size_t kMaxTokenBytes = 4096;
constexpr double kLastSecond = 253'402'300'799;  // Of the year 9999.
// How far an outside issuer's clock may be ahead of ours.
constexpr absl::Duration kClockLeeway = absl::Minutes(1);

struct RoleName {
  Role role;
  absl::string_view name;
};

constexpr std::array<RoleName, 4> kRoleNames = {{{Role::kPlayer, "player"},
                                                 {Role::kReader, "reader"},
                                                 {Role::kWriter, "writer"},
                                                 {Role::kQuestService, "quest-service"}}};

struct Parts {
  absl::string_view signed_text;
  Json header;
  Json claims;
  std::string signature;
};

// Each value has one spelling, so no two texts are the same token.
bool Unescape(absl::string_view text, std::string& bytes) {
  return absl::WebSafeBase64Unescape(text, &bytes) && absl::WebSafeBase64Escape(bytes) == text;
}

std::optional<Parts> Split(absl::string_view token) {
  if (token.size() > kMaxTokenBytes) return std::nullopt;
  const std::vector<absl::string_view> texts = absl::StrSplit(token, '.');
  Parts parts{.signed_text = token.substr(0, token.rfind('.'))};
  std::string header;
  std::string claims;
  if (texts.size() != 3 || !Unescape(texts[0], header) || !Unescape(texts[1], claims) ||
      !Unescape(texts[2], parts.signature)) {
    return std::nullopt;
  }
  parts.header = Json::parse(header, nullptr, /*allow_exceptions=*/false);
  parts.claims = Json::parse(claims, nullptr, /*allow_exceptions=*/false);
  return parts;
}

// Empty unless the member is there and is text.
std::string TextAt(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::optional<absl::Time> TimeAt(const Json& claims, const char* name) {
  const auto found = claims.find(name);
  if (found == claims.end() || !found->is_number()) return std::nullopt;
  const double seconds = std::clamp(found->get<double>(), 0.0, kLastSecond);
  return absl::FromUnixMicros(std::llround(seconds * 1e6));
}

bool HasAudience(const Json& claims, const std::string& audience) {
  const auto found = claims.find("aud");
  if (found == claims.end() || !found->is_array()) return TextAt(claims, "aud") == audience;
  return std::find(found->begin(), found->end(), Json(audience)) != found->end();
}

// cpp-jwt's own check lets the token choose the algorithm, and compares in variable time.
bool IsSignedBy(const Parts& token, const Key& key) {
  const auto [mac, error] = jwt::HMACSign<jwt::algo::HS256>::sign(
      key.secret, {token.signed_text.data(), token.signed_text.size()});
  return !error && token.signature.size() == mac.size() &&
         CRYPTO_memcmp(token.signature.data(), mac.data(), mac.size()) == 0;
}

bool IsSignedBy(const Parts& token, const Issuer& issuer) {
  return TextAt(token.claims, "iss") == issuer.settings().issuer &&
         TextAt(token.header, "alg") == issuer.algorithm() && !token.header.contains("crit") &&
         issuer.HasSigned(token.signed_text, token.signature);
}

absl::StatusOr<Caller> ReadCaller(const Json& claims, Role role, const std::string& prefix) {
  const std::string name = prefix + TextAt(claims, "sub");
  const std::optional<absl::Time> expires = TimeAt(claims, "exp");
  if (!expires || name == prefix || !CheckIdText("sub", name).ok()) {
    return Refuse(REASON_TOKEN_INVALID, "the token lacks a valid `sub` or `exp`");
  }
  return Caller{.role = role,
                .name = name,
                .expires = *expires,
                .issued = TimeAt(claims, "iat").value_or(absl::InfinitePast()),
                .starts = TimeAt(claims, "nbf").value_or(absl::InfinitePast()) - kClockLeeway};
}

absl::StatusOr<Caller> ReadOutsideCaller(const Json& claims, const Issuer& issuer) {
  absl::StatusOr<Caller> caller =
      ReadCaller(claims, Role::kPlayer, issuer.settings().player_prefix);
  // A token that is dated ahead would outlive a device reset.
  if (caller.ok()) caller->starts = std::max(caller->starts, caller->issued - kClockLeeway);
  return caller;
}

absl::StatusOr<Caller> ReadOwnCaller(const Json& claims) {
  const std::string name = TextAt(claims, "role");
  const auto* role = std::ranges::find(kRoleNames, absl::string_view(name), &RoleName::name);
  if (role == kRoleNames.end()) return Refuse(REASON_TOKEN_INVALID, "the token lacks a `role`");
  return ReadCaller(claims, role->role, "");
}

}  // namespace

std::string EncodeJwt(const Caller& caller, const Key& key) {
  const auto* role = std::ranges::find(kRoleNames, caller.role, &RoleName::role);
  CHECK(role != kRoleNames.end());
  jwt::jwt_object object{jwt::params::algorithm("HS256"), jwt::params::secret(key.secret)};
  object.header().add_header("kid", std::to_string(key.id));
  // With its fraction, which tells a token from just before a device reset from one just after.
  const double issued = static_cast<double>(absl::ToUnixMicros(caller.issued)) / 1e6;
  object.add_claim("sub", caller.name)
      .add_claim("role", std::string(role->name))
      .add_claim("iat", issued)
      .add_claim("exp", absl::ToUnixSeconds(caller.expires));
  return object.signature();
}

absl::StatusOr<Caller> DecodeJwt(absl::string_view token, const KeyRing& ring) {
  const std::optional<Parts> parts = Split(token);
  if (!parts) return Refuse(REASON_TOKEN_INVALID, "the token is not a JSON Web Token");
  for (const Key& key : ring.keys) {
    if (IsSignedBy(*parts, key)) return ReadOwnCaller(parts->claims);
  }
  absl::string_view fault = "the token was not signed with a key that this server trusts";
  for (const auto& [id, issuer] : ring.issuers) {
    if (!IsSignedBy(*parts, issuer)) continue;
    if (HasAudience(parts->claims, issuer.settings().audience)) {
      return ReadOutsideCaller(parts->claims, issuer);
    }
    fault = "the token is for another audience";
  }
  return Refuse(REASON_TOKEN_INVALID, fault);
}

std::optional<uint32_t> ClaimedKeyId(absl::string_view token) {
  const std::optional<Parts> parts = Split(token);
  uint32_t id = 0;
  if (!parts || !absl::SimpleAtoi(TextAt(parts->header, "kid"), &id)) return std::nullopt;
  return id;
}

}  // namespace madang::auth
