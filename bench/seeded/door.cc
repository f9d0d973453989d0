#include "bench/seeded/door.h"

#include <absl/strings/str_split.h>
#include <absl/time/clock.h>
#include <google/protobuf/util/json_util.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <memory>

#include "bench/realtime/wire.h"
#include "libs/base/check.h"
#include "libs/rpc/client.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "madang/quest/v1/quest_service.pb.h"
#include "madang/room/v1/room_service.pb.h"
#include "madang/support/v1/support_service.pb.h"

namespace madang::bench {
namespace {

namespace pb = google::protobuf;
using local::Service;

std::string PathOf(const pb::MethodDescriptor& method) {
  return absl::StrCat("/", method.service()->full_name(), "/", method.name());
}

std::unique_ptr<pb::Message> NewMessage(const pb::Descriptor* type) {
  return std::unique_ptr<pb::Message>(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

absl::StatusOr<Answer> CallByGrpc(const std::shared_ptr<grpc::Channel>& channel,
                                  const pb::MethodDescriptor& method, const std::string& json,
                                  const std::string& token) {
  const auto request = NewMessage(method.input_type());
  const auto response = NewMessage(method.output_type());
  CHECK(pb::util::JsonStringToMessage(json, request.get()).ok());
  const std::string path = PathOf(method);
  grpc::CompletionQueue queue;
  grpc::Status status;

  const absl::Time start = absl::Now();
  const auto context = rpc::NewContext(token);
  const auto call = grpc::TemplatedGenericStub<pb::Message, pb::Message>(channel).PrepareUnaryCall(
      context.get(), path, *request, &queue);
  call->StartCall();
  call->Finish(response.get(), &status, &status);
  void* tag = nullptr;
  bool ok = false;
  CHECK(queue.Next(&tag, &ok));
  Answer answer{.took = absl::Now() - start};

  RETURN_IF_ERROR(rpc::FromGrpc(status));
  CHECK(pb::util::MessageToJsonString(*response, &answer.json).ok());
  return answer;
}

}  // namespace

const std::map<std::string, const pb::MethodDescriptor*>& Methods() {
  static const auto methods = [] {
    std::map<std::string, const pb::MethodDescriptor*> found;
    for (const pb::Descriptor* message :
         {quest::v1::WatchRequest::descriptor(), inventory::v1::WatchRequest::descriptor(),
          room::v1::GetContentRequest::descriptor(),
          support::v1::GetAccountRequest::descriptor()}) {
      const pb::ServiceDescriptor& service = *message->file()->service(0);
      const std::vector<std::string> package = absl::StrSplit(service.full_name(), '.');
      for (int index = 0; index < service.method_count(); ++index) {
        found[absl::StrCat(package[1], ".", service.method(index)->name())] = service.method(index);
      }
    }
    return found;
  }();
  return methods;
}

Door GrpcDoor(local::Stack& stack) {
  const auto connect = [&](Service service) {
    return rpc::Connect(stack.service(service).address());
  };
  return [quest = connect(Service::kQuest), inventory = connect(Service::kInventory),
          room = connect(Service::kRoom)](const std::string& method, const std::string& request,
                                          const std::string& token) {
    const auto& channel = method.starts_with("quest.")       ? quest
                          : method.starts_with("inventory.") ? inventory
                                                             : room;
    return CallByGrpc(channel, *Methods().at(method), request, token);
  };
}

Door GatewayDoor(const local::Stack& stack) {
  return [http = std::make_shared<HttpClient>(local::HttpPort(stack.port()))](
             const std::string& method, const std::string& request,
             const std::string& token) -> absl::StatusOr<Answer> {
    const std::string path = "/v1" + PathOf(*Methods().at(method));
    const absl::Time start = absl::Now();
    ASSIGN_OR_RETURN(std::string json, http->Post(path, token, request));
    return Answer{std::move(json), absl::Now() - start};
  };
}

}  // namespace madang::bench
