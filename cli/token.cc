#include <iostream>

#include "cli/command.h"
#include "cli/locator.h"
#include "libs/auth/tokens.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(A service token acts for any player, and the ledger records its name. A player token plays as one
player. Send either in the header `authorization: Bearer TOKEN`.

Examples:
  madang token service
  madang token service dashboard --read-only --lifetime 90d
  madang token player ada)";

struct TokenOptions {
  std::string kind;
  std::string id;
  bool read_only = false;
  std::string lifetime;
  Locator stack;
};

absl::StatusOr<absl::Time> ExpiryOf(const TokenOptions& options) {
  absl::Duration lifetime =
      options.kind == "service" ? auth::kServiceTokenLifetime : auth::kPlayerTokenLifetime;
  if (!options.lifetime.empty()) {
    ASSIGN_OR_RETURN(lifetime, ParseSpan("--lifetime", options.lifetime));
  }
  return absl::Now() + lifetime;
}

absl::StatusOr<std::string> Issue(const auth::Tokens& tokens, const TokenOptions& options) {
  ASSIGN_OR_RETURN(const absl::Time expires, ExpiryOf(options));
  if (options.kind == "service") {
    return tokens.ForService({.name = options.id.empty() ? "cli" : options.id,
                              .read_only = options.read_only,
                              .expires = expires});
  }
  if (options.kind != "player") {
    return Refuse(REASON_INVALID_ARGUMENT, "there is no token of the kind \"", options.kind,
                  "\": choose service or player");
  }
  if (options.read_only) {
    return Refuse(REASON_INVALID_ARGUMENT, "only a service token can be read-only");
  }
  if (options.id.empty()) {
    return Refuse(REASON_INVALID_ARGUMENT, "name the player: `madang token player ID`");
  }
  ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(options.id));
  return tokens.ForPlayer(player, expires);
}

absl::StatusOr<int> Token(const TokenOptions& options) {
  ASSIGN_OR_RETURN(const auto tokens, options.stack.OpenTokens());
  ASSIGN_OR_RETURN(const std::string token, Issue(*tokens, options));
  std::cout << token << '\n';
  return 0;
}

}  // namespace

Command TokenCommand() {
  const auto options = std::make_shared<TokenOptions>();
  return {.name = "token",
          .summary = "Print a token",
          .details = kDetails,
          .flags = {{"kind", &options->kind, "service or player", /*required=*/true},
                    {"id", &options->id, "The player's id, or the service's name (default: cli)"},
                    {"--read-only", &options->read_only, "A service token that changes nothing"},
                    {"--lifetime", &options->lifetime,
                     "Such as 15m, 12h or 90d (default: 30d for a service, 24h for a player)"},
                    options->stack.DataFlag(),
                    options->stack.KeysFlag()},
          .run = [options] { return Token(*options); }};
}

}  // namespace madang::cli
