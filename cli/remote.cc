#include "cli/remote.h"

#include "libs/base/paging.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"

namespace madang::cli {
namespace {

// Unlike WaitForConnected, gives up at the first failure.
bool Reaches(grpc::Channel& channel) {
  const auto deadline = absl::ToChronoTime(absl::Now() + rpc::kCallTimeout);
  while (true) {
    const grpc_connectivity_state state = channel.GetState(/*try_to_connect=*/true);
    if (state == GRPC_CHANNEL_READY) return true;
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE) return false;
    if (!channel.WaitForStateChange(state, deadline)) return false;
  }
}

}  // namespace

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
  ASSIGN_OR_RETURN(const int port, stack.FindPort());
  const std::string address =
      given.empty() ? local::LoopbackAddress(local::GrpcPort(port, service)) : given;
  std::shared_ptr<grpc::Channel> channel = rpc::Connect(address);
  if (Reaches(*channel)) return channel;
  const std::string name = local::NameOf(service);
  return Refuse(REASON_UNAVAILABLE, "no ", name, " service answers at ", address,
                ": start `madang dev`, or name its --data, --port or --", name, "-address");
}

absl::StatusOr<std::string> Remote::FindToken() const {
  if (!token.empty()) return token;
  ASSIGN_OR_RETURN(const auto tokens, stack.OpenTokens());
  return tokens->ForService({.name = stack.FindActor(), .expires = absl::Now() + absl::Minutes(5)});
}

absl::StatusOr<int> Remote::AdviseOnToken(const absl::StatusOr<int>& result) const {
  if (result.ok()) return result;
  const absl::Status& status = result.status();
  if (token.empty()) return stack.AdviseOnKeys(status);
  if (!absl::IsUnauthenticated(status) && !absl::IsPermissionDenied(status)) return status;
  return Refuse(ReasonOf(status), status.message(),
                "; give --token what `madang token service` prints with this stack's keys");
}

absl::Status CheckLimit(int limit) {
  if (limit <= kMaxPageSize) return absl::OkStatus();
  return Refuse(REASON_INVALID_ARGUMENT, "--limit must be at most ", kMaxPageSize);
}

}  // namespace madang::cli
