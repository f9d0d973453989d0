#include "libs/rpc/replicas.h"

#include <grpcpp/support/channel_arguments.h>

#include <utility>

#include "libs/base/periodic.h"
#include "libs/rpc/client.h"
#include "libs/rpc/settings.h"

namespace madang::rpc {
namespace {

constexpr std::chrono::seconds kRenewalPeriod{5};
constexpr std::chrono::seconds kRenewalPeriodInOutage{2};

std::shared_ptr<grpc::Channel> ConnectToReady(const std::string& address) {
  grpc::ChannelArguments arguments = UsualArguments(kReplicaKeepalive);
  // A replica says that it is stopping before it does, so that no call is lost to it.
  arguments.SetServiceConfigJSON(R"({"healthCheckConfig": {"serviceName": ""}})");
  return Connect(address, arguments);
}

bool IsConnected(grpc::Channel& channel) {
  return channel.GetState(/*try_to_connect=*/true) == GRPC_CHANNEL_READY;
}

}  // namespace

Replicas::Replicas(std::string address)
    : address_(std::move(address)),
      channel_(ConnectToReady(address_)),
      renewing_(RunEvery(absl::Milliseconds(200), [this] { Renew(); })) {}

std::shared_ptr<grpc::Channel> Replicas::channel() const {
  const std::lock_guard lock(mutex_);
  return channel_;
}

bool Replicas::reachable() const { return IsConnected(*channel()); }

void Replicas::Renew() {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_made_ >= (reachable() ? kRenewalPeriod : kRenewalPeriodInOutage)) {
    successor_ = ConnectToReady(address_);
    last_made_ = now;
  }
  if (successor_ == nullptr || !IsConnected(*successor_)) return;
  {
    const std::lock_guard lock(mutex_);
    channel_.swap(successor_);
  }
  successor_.reset();
}

}  // namespace madang::rpc
