#include "libs/auth/keys.h"

#include <absl/strings/str_format.h>

#include <fstream>
#include <iostream>

#include "cli/command.h"
#include "cli/locator.h"
#include "libs/auth/key_changes.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::cli {
namespace {

namespace fs = std::filesystem;

constexpr char kDetails[] =
    R"(Running services notice a change by themselves. `rotate` signs with a new key from now on. The
tokens of an older key hold until it is retired.

Examples:
  madang keys list
  madang keys rotate
  madang keys retire 1
  madang keys trust --public-key issuer.pem --issuer https://id.example.com --audience my-game)";

constexpr size_t kMaxPublicKeyBytes = 16 << 10;

struct KeysOptions {
  std::string action;
  std::optional<int> id;
  fs::path public_key;
  auth::IssuerSettings issuer;
  Locator stack;
};

absl::Status List(const fs::path& folder) {
  ASSIGN_OR_RETURN(const auth::KeyRing ring, auth::LoadKeys(folder));
  for (const auth::Key& key : ring.keys) {
    std::cout << "key " << key.id << (&key == &ring.keys.front() ? " signs\n" : " only verifies\n");
  }
  for (const auto& [id, issuer] : ring.issuers) {
    const auth::IssuerSettings& settings = issuer.settings();
    std::cout << absl::StreamFormat(
        "key %d verifies players: %s, issuer \"%s\", audience \"%s\", player prefix \"%s\"\n", id,
        issuer.algorithm(), settings.issuer, settings.audience, settings.player_prefix);
  }
  for (const auth::KeyChange& change : auth::ReadKeyHistory(folder)) {
    std::cout << absl::StreamFormat("%s  %s %d  by %s\n", change.time, change.action, change.id,
                                    change.actor);
  }
  return absl::OkStatus();
}

absl::StatusOr<auth::Issuer> ReadIssuer(const KeysOptions& options) {
  std::ifstream file(options.public_key);
  if (!file) return Refuse(REASON_INVALID_ARGUMENT, "--public-key must name a readable PEM file");
  auth::IssuerSettings settings = options.issuer;
  settings.public_key.resize(kMaxPublicKeyBytes);
  file.read(settings.public_key.data(), kMaxPublicKeyBytes);
  settings.public_key.resize(static_cast<size_t>(file.gcount()));
  return auth::Issuer::Make(std::move(settings));
}

absl::Status Change(const KeysOptions& options, const fs::path& folder) {
  const std::string actor = options.stack.FindActor();
  if (options.action == "rotate") return auth::RotateKey(folder, actor).status();
  if (options.action == "trust") {
    ASSIGN_OR_RETURN(const auth::Issuer issuer, ReadIssuer(options));
    return auth::TrustIssuer(folder, issuer, actor).status();
  }
  if (options.action == "retire") {
    return auth::RetireKey(folder, static_cast<uint32_t>(*options.id), actor);
  }
  return Refuse(REASON_INVALID_ARGUMENT, "there is no action named \"", options.action,
                "\": choose list, rotate, retire or trust");
}

absl::StatusOr<int> Keys(const KeysOptions& options) {
  if (options.id.has_value() != (options.action == "retire")) {
    return Refuse(REASON_INVALID_ARGUMENT,
                  "`retire` takes a key's number, and no other action does");
  }
  RETURN_IF_ERROR(options.stack.OpenTokens().status());
  const fs::path folder = options.stack.FindKeys();
  if (options.action != "list") RETURN_IF_ERROR(Change(options, folder));
  RETURN_IF_ERROR(List(folder));
  return 0;
}

}  // namespace

Command KeysCommand() {
  const auto options = std::make_shared<KeysOptions>();
  return {.name = "keys",
          .summary = "List, rotate and retire the keys of tokens, or trust an outside issuer's",
          .details = kDetails,
          .flags =
              {
                  {"action", &options->action, "list, rotate, retire or trust", /*required=*/true},
                  {"id", &options->id, "retire: the key's number"},
                  {"--public-key", &options->public_key, "trust: the issuer's PEM file"},
                  {"--issuer", &options->issuer.issuer, "trust: what a token's `iss` must be"},
                  {"--audience", &options->issuer.audience, "trust: what its `aud` must hold"},
                  {"--player-prefix", &options->issuer.player_prefix,
                   "trust: put before its `sub` to make the player's id"},
                  options->stack.ActorFlag(),
                  options->stack.DataFlag(),
                  options->stack.KeysFlag(),
              },
          .run = [options] { return Keys(*options); }};
}

}  // namespace madang::cli
