#include "libs/rpc/peer.h"

#include <absl/container/flat_hash_map.h>
#include <absl/time/clock.h>

#include <mutex>

#include "libs/rpc/client.h"

namespace madang::rpc {
namespace {

constexpr char kPassedOn[] = "madang-passed-on";

}  // namespace

std::shared_ptr<grpc::Channel> PeerChannel(const std::string& address) {
  static std::mutex mutex;
  // Never destroyed: gRPC's threads may still be in calls while the process exits.
  static auto& channels = *new absl::flat_hash_map<std::string, std::shared_ptr<grpc::Channel>>;
  const std::lock_guard lock(mutex);
  // This forgets processes that have gone, and spares one that has come back the channel's backoff.
  absl::erase_if(channels, [](const auto& entry) {
    return entry.second->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_TRANSIENT_FAILURE;
  });
  std::shared_ptr<grpc::Channel>& channel = channels[address];
  if (channel == nullptr) channel = Connect(address, UsualArguments(kReplicaKeepalive));
  return channel;
}

std::unique_ptr<grpc::ClientContext> ContextOnBehalfOf(const grpc::CallbackServerContext& call,
                                                       absl::Duration timeout) {
  auto context = grpc::ClientContext::FromCallbackServerContext(call);
  context->set_deadline(absl::ToChronoTime(absl::Now() + timeout));
  context->AddMetadata(kPassedOn, "1");
  AddToken(*context, TokenOf(call));
  return context;
}

bool WasPassedOn(const grpc::CallbackServerContext& call) {
  return call.client_metadata().contains(kPassedOn);
}

}  // namespace madang::rpc
