// An outside issuer of player tokens, such as a studio's account server, known by its public key.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <memory>
#include <string>

struct evp_pkey_st;

namespace madang::auth {

struct IssuerSettings {
  // What a token's `iss` must equal, and its `aud` must hold.
  std::string issuer;
  std::string audience;
  // Put before a token's `sub` to make the player's id, to keep two issuers' players apart.
  std::string player_prefix;
  // In PEM form: RSA of 2048 bits or more, or an EC key on P-256.
  std::string public_key;
};

// Immutable, so any thread may use it.
class Issuer {
 public:
  // Refuses with INVALID_ARGUMENT.
  static absl::StatusOr<Issuer> Make(IssuerSettings settings);

  // As it is kept in the keys folder.
  static absl::StatusOr<Issuer> Parse(absl::string_view text);
  std::string Serialize() const;

  const IssuerSettings& settings() const { return settings_; }

  // "RS256" or "ES256". The key decides, and never the token.
  absl::string_view algorithm() const;

  // Whether `signature`, in the form that a JWT holds it, is this key's for `text`.
  bool HasSigned(absl::string_view text, absl::string_view signature) const;

 private:
  Issuer() = default;

  IssuerSettings settings_;
  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace madang::auth
