// One room node, serving gRPC and HTTP.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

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
  // Its two doors as clients reach them, for redirects and the answer to JoinRoom.
  std::string public_grpc_address;
  std::string public_websocket_url;
  std::string quest_address;
  std::string inventory_address;
  int max_players = kDefaultMaxPlayers;
  // How long stopping waits for rounds in play.
  absl::Duration drain_limit;
  GatewayMode gateway = GatewayMode::kPlayers;
  Origins origins;
};

class Server {
 public:
  // Fails unless PostgreSQL answers and has this build's schema. Everything else may be down.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Options& options);

  // Lets rounds end, moves the players to other nodes or sends them away, and stores what they
  // earned. Takes the drain limit and a few seconds at most.
  ~Server();

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  const std::unique_ptr<Parts> parts_;
};

}  // namespace madang::room
