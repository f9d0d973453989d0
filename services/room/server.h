// One room node, serving gRPC and HTTP.

#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>

#include "libs/operations/member.h"
#include "services/room/gateway/gateway.h"

namespace madang::room {

inline constexpr int kDefaultMaxPlayers = 5000;

struct Options {
  // Its port must not be 0.
  operations::MemberOptions member;
  std::string http_host;
  int http_port = 0;
  // Its two doors as clients reach them, for the answer to JoinRoom.
  std::string public_grpc_address;
  std::string public_websocket_url;
  std::string quest_address;
  std::string inventory_address;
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
