// One room node, serving gRPC and HTTP.

#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>

#include "libs/auth/tokens.h"
#include "libs/content/content.h"
#include "services/room/gateway/gateway.h"

namespace madang::room {

inline constexpr int kDefaultMaxPlayers = 5000;

struct Options {
  std::string host;
  int grpc_port = 0;
  int http_port = 0;
  // The same two doors as clients reach them, for the answer to JoinRoom.
  std::string public_grpc_address;
  std::string public_websocket_url;
  std::string database_url;
  std::string redis_url;
  std::string quest_address;
  std::string inventory_address;
  content::ContentPtr content;
  std::shared_ptr<const auth::Tokens> tokens;
  int max_players = kDefaultMaxPlayers;
  GatewayMode gateway = GatewayMode::kPlayers;
  Origins origins;
};

class Server {
 public:
  // Fails unless PostgreSQL answers and has this build's schema. Everything else may be down.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Options& options);

  // Sends the players away, and takes a few seconds at most to store what they earned.
  ~Server();

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  const std::unique_ptr<Parts> parts_;
};

}  // namespace madang::room
