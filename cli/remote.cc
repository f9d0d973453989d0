#include "cli/remote.h"

#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"

namespace madang::cli {

std::vector<Flag> Remote::Flags(std::vector<Flag> own) {
  own.insert(
      own.end(),
      {{"--token", &token, "A service token, for those who cannot read the keys"},
       stack.ActorFlag(),
       stack.DataFlag(),
       stack.KeysFlag(),
       stack.PortFlag(),
       {"--room-address", &room_address, "A room node's host:port (default: on this machine)"},
       {"--quest-address", &quest_address, "The quest service's host:port (likewise)"},
       {"--inventory-address", &inventory_address,
        "The inventory service's host:port (likewise)"}});
  return own;
}

absl::StatusOr<std::shared_ptr<grpc::Channel>> Remote::Connect(local::Service service) const {
  const std::string& given = service == local::Service::kRoom    ? room_address
                             : service == local::Service::kQuest ? quest_address
                                                                 : inventory_address;
  if (!given.empty()) return rpc::Connect(given);
  ASSIGN_OR_RETURN(const int port, stack.FindPort());
  return rpc::Connect(local::LoopbackAddress(local::GrpcPort(port, service)));
}

absl::StatusOr<std::string> Remote::FindToken() const {
  if (!token.empty()) return token;
  ASSIGN_OR_RETURN(const auto tokens, stack.OpenTokens());
  return tokens->ForService({.name = stack.FindActor(), .expires = absl::Now() + absl::Minutes(5)});
}

}  // namespace madang::cli
