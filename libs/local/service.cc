#include "libs/local/service.h"

#include <array>

#include "grpc/health/v1/health.grpc.pb.h"
#include "libs/base/refusal.h"
#include "libs/rpc/client.h"
#include "libs/rpc/settings.h"

namespace madang::local {
namespace {

constexpr std::array kNames = {"room", "quest", "inventory"};

}  // namespace

std::string LoopbackAddress(int port) { return absl::StrCat("127.0.0.1:", port); }

std::string NameOf(Service service) { return kNames[static_cast<size_t>(service)]; }

absl::StatusOr<Service> ServiceNamed(absl::string_view name) {
  for (const Service service : {Service::kRoom, Service::kQuest, Service::kInventory}) {
    if (NameOf(service) == name) return service;
  }
  return Refuse(REASON_INVALID_ARGUMENT, "there is no service named \"", name,
                "\": choose room, quest or inventory");
}

absl::Status CheckHealth(const std::string& address, absl::Duration limit, Probe probe) {
  namespace health = grpc::health::v1;
  health::HealthCheckRequest request;
  if (probe == Probe::kLive) request.set_service(rpc::kLiveHealthService);
  health::HealthCheckResponse response;
  health::Health::Stub stub(rpc::Connect(address));
  const grpc::Status status =
      stub.Check(rpc::NewContext(/*token=*/"", limit).get(), request, &response);
  if (!status.ok()) {
    return Refuse(REASON_UNAVAILABLE, address,
                  " does not answer: start the service, or name its --data or --port");
  }
  if (response.status() != health::HealthCheckResponse::SERVING) {
    return Refuse(REASON_UNAVAILABLE, address,
                  probe == Probe::kLive
                      ? " is stuck"
                      : " is not ready: it is starting, stopping or without its database");
  }
  return absl::OkStatus();
}

ServiceProcess::ServiceProcess(const std::filesystem::path& program, Service service,
                               int first_port, const std::vector<std::string>& flags)
    : Part(absl::StrCat("the ", NameOf(service), " service"),
           LoopbackAddress(GrpcPort(first_port, service)), /*log=*/{}, SIGTERM),
      first_port_(first_port),
      command_{.arguments = {program, "serve", NameOf(service), "--host", "127.0.0.1", "--port",
                             absl::StrCat(first_port)}} {
  command_.arguments.insert(command_.arguments.end(), flags.begin(), flags.end());
}

absl::Status ServiceProcess::Start() {
  if (Running()) return absl::OkStatus();
  return Launch(command_, [this] { return CheckHealth(address(), absl::Seconds(5)).ok(); });
}

}  // namespace madang::local
