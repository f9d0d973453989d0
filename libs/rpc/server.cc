#include "libs/rpc/server.h"

#include <absl/strings/str_cat.h>
#include <absl/synchronization/notification.h>
#include <absl/time/clock.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/resource_quota.h>

#include <chrono>
#include <optional>
#include <utility>

#include "libs/base/periodic.h"
#include "libs/rpc/settings.h"
#include "libs/rpc/status.h"
#include "libs/telemetry/health.h"

namespace madang::rpc {
namespace {

constexpr std::chrono::seconds kShutdownGrace{2};
// For callers that watch the server's health to turn away, and for their last calls to arrive.
constexpr absl::Duration kNoticeOfShutdown = absl::Milliseconds(250);
constexpr int kHandshakeTimeoutMs = 10'000;
constexpr size_t kMaxMemoryBytes = size_t{1} << 30;
constexpr int kMaxCallsPerConnection = 16'384;

std::jthread KeepReportingHealth(grpc::HealthCheckServiceInterface& service) {
  // Each report is sent to every watcher, so only changes are reported.
  auto report = [&service, reported = std::optional<std::pair<bool, bool>>()]() mutable {
    const std::pair health(CheckOwnHealth(Probe::kLive).ok(), CheckOwnHealth(Probe::kReady).ok());
    if (std::exchange(reported, health) == health) return;
    service.SetServingStatus(kLiveHealthService, health.first);
    service.SetServingStatus("", health.second);
  };
  return RunEvery(absl::Milliseconds(50), report);
}

// Each thread that runs gRPC's callbacks naps for 100 ms after a second without work, so on a quiet
// server one call in eleven would wait. A call on a channel without credentials fails at once, with
// no I/O, and its callback counts as work.
std::jthread KeepCallbackThreadsAwake() {
  const auto stub = std::make_shared<grpc::GenericStub>(grpc::CreateChannel("", nullptr));
  return RunEvery(absl::Milliseconds(400), [stub] {
    grpc::ClientContext context;
    const grpc::Slice empty;
    grpc::ByteBuffer request(&empty, 1);
    grpc::ByteBuffer response;
    absl::Notification done;
    stub->UnaryCall(&context, "/awake", {}, &request, &response,
                    [&done](const grpc::Status&) { done.Notify(); });
    done.WaitForNotification();
  });
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const std::string& address,
                                                      const std::vector<grpc::Service*>& services) {
  SetUpGrpc();
  ExportAlarmingRefusals();
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  // gRPC applies that limit only once it has received and unpacked the whole message. Past this
  // quota it cancels calls. What it unpacks does not count, and 4 MiB can hold 4 GiB.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(kMaxMemoryBytes));
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  // Otherwise a second server would share the port, and take half of the first one's connections.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepalive.period_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepalive.timeout_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kReplicaKeepalive.period_ms / 2);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kHandshakeTimeoutMs);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kMaxCallsPerConnection);
  for (grpc::Service* service : services) builder.RegisterService(service);

  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot listen on ", address,
                     ": stop what is using the port, or choose another --port or --host"));
  }
  return std::unique_ptr<Server>(new Server(std::move(server), port));
}

Server::Server(std::unique_ptr<grpc::Server> server, int port)
    : server_(std::move(server)),
      port_(port),
      keep_awake_(KeepCallbackThreadsAwake()),
      reporting_(KeepReportingHealth(*server_->GetHealthCheckService())) {}

Server::~Server() {
  reporting_ = {};
  server_->GetHealthCheckService()->SetServingStatus("", false);
  absl::SleepFor(kNoticeOfShutdown);
  server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
}

}  // namespace madang::rpc
