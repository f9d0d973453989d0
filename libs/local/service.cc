#include "libs/local/service.h"

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <array>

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
  grpc::GenericStub stub(rpc::Connect(address));

  // gRPC ships no client for its health service. The request and the answer are one field each.
  constexpr absl::string_view kServing = "\x08\x01";
  const std::string name = probe == Probe::kLive ? rpc::kLiveHealthService : "";
  const grpc::Slice field(std::string{'\x0a', static_cast<char>(name.size())} + name);
  const grpc::ByteBuffer request(&field, 1);
  grpc::ByteBuffer response;
  const auto context = rpc::NewContext(/*token=*/"", limit);
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call =
      stub.PrepareUnaryCall(context.get(), "/grpc.health.v1.Health/Check", request, &queue);
  call->StartCall();
  call->Finish(&response, &status, &status);
  void* tag = nullptr;
  bool delivered = false;
  queue.Next(&tag, &delivered);

  if (!status.ok()) {
    return Refuse(REASON_UNAVAILABLE, address,
                  " does not answer: start the service, or name its --data or --port");
  }
  grpc::Slice answer;
  if (!response.DumpToSingleSlice(&answer).ok() ||
      std::string(answer.begin(), answer.end()) != kServing) {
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
