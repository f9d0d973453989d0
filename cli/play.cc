#include <iostream>

#include "cli/command.h"
#include "cli/locator.h"
#include "clients/cpp/bot/quest_bot.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(It needs a running stack, such as `madang dev`, and exits with 0 once every such quest is done.

Examples:
  madang play
  madang play --player ada)";

struct PlayOptions {
  std::string player;
  Locator stack;
};

absl::StatusOr<client::Client> Enter(const PlayOptions& options) {
  ASSIGN_OR_RETURN(const int port, options.stack.FindPort());
  client::ClientOptions connection = {.endpoint = client::Endpoint::Local(port),
                                      .keep_history = false};
  if (!options.player.empty()) {
    ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(options.player));
    ASSIGN_OR_RETURN(const auto tokens, options.stack.OpenTokens());
    connection.token = tokens->ForPlayer(player);
  }
  absl::StatusOr<client::Client> client = client::Client::Connect(connection);
  if (!client.ok()) {
    return Refuse(REASON_UNAVAILABLE, client.status().message(),
                  "; start `madang dev`, or name its --data or --port");
  }
  if (options.player.empty()) RETURN_IF_ERROR(client->Login(client::NewDeviceSecret()).status());
  RETURN_IF_ERROR(options.stack.AdviseOnKeys(client->Join()));
  return client;
}

absl::StatusOr<int> Play(const PlayOptions& options) {
  const content::Loaded game = content::Load(options.stack.FindContent());
  RETURN_IF_ERROR(game.status());
  ASSIGN_OR_RETURN(client::Client client, Enter(options));
  RETURN_IF_ERROR(bot::PlayQuests(client, *game.content, std::cout).status());
  // A dropped player would stand in the world for a while.
  RETURN_IF_ERROR(client.Call(client::input::Leave()).status());
  return 0;
}

}  // namespace

Command PlayCommand() {
  const auto options = std::make_shared<PlayOptions>();
  return {.name = "play",
          .summary = "Let a bot play every quest that can be finished",
          .details = kDetails,
          .flags = {{"--player", &options->player,
                     "Carry on as this player (default: log in as a new one)"},
                    options->stack.DataFlag(),
                    options->stack.PortFlag(),
                    options->stack.KeysFlag(),
                    options->stack.ContentFlag(),
                    options->stack.ConfigFlag()},
          .run = [options] { return Play(*options); }};
}

}  // namespace madang::cli
