#include "services/room/overview/service.h"

#include <absl/strings/str_cat.h>
#include <grpcpp/generic/generic_stub.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "libs/rpc/client.h"
#include "libs/rpc/status.h"

namespace madang::overview {
namespace {

// Marks a call that has been passed on once. A stale roster must not send it round and round.
constexpr char kPassedOn[] = "madang-passed-on";
constexpr absl::Duration kPassOnTimeout = absl::Seconds(2);

absl::Status UnknownNode() { return Refuse(REASON_UNKNOWN_NODE, "no room node has that id"); }

}  // namespace

Service::Service(room::Loop& loop, const auth::Tokens& tokens, const roster::Roster& roster,
                 ForEachRoom rooms)
    : loop_(loop), tokens_(tokens), roster_(roster), rooms_(std::move(rooms)) {}

absl::StatusOr<std::shared_ptr<grpc::Channel>> Service::ChannelTo(const std::string& node_id) {
  absl::flat_hash_map<std::string, std::string> addresses;
  for (const auto others = roster_.others(); const roster::Node& node : *others) {
    if (node.service() == "room") addresses.emplace(node.id(), node.address());
  }
  const std::lock_guard lock(mutex_);
  absl::erase_if(channels_by_node_,
                 [&](const auto& entry) { return !addresses.contains(entry.first); });
  if (!addresses.contains(node_id)) return UnknownNode();
  std::shared_ptr<grpc::Channel>& channel = channels_by_node_[node_id];
  if (channel == nullptr) channel = rpc::Connect(addresses[node_id]);
  return channel;
}

template <typename Request, typename Response>
Service::Reactor* Service::ServeOrPassOn(Context* context, const char* method,
                                         const Request* request, Response* response,
                                         absl::FunctionRef<void(const rpc::Reply&)> answer) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    if (request->node_id().empty() || request->node_id() == roster_.id()) {
      answer(reply);
      return absl::OkStatus();
    }
    if (context->client_metadata().contains(kPassedOn)) return UnknownNode();
    ASSIGN_OR_RETURN(const auto channel, ChannelTo(request->node_id()));
    // gRPC keeps a pointer to it.
    static const std::string path =
        absl::StrCat("/", v1::OverviewService::service_full_name(), "/", method);
    const std::shared_ptr call = rpc::NewContext(rpc::TokenOf(*context), kPassOnTimeout);
    call->AddMetadata(kPassedOn, "1");
    grpc::TemplatedGenericStub<Request, Response>(channel).UnaryCall(
        call.get(), path, {}, request, response,
        [call, reply](const grpc::Status& status) { reply.Finish(rpc::FromGrpc(status)); });
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kService, *request, body);
}

Service::Reactor* Service::ListRooms(Context* context, const v1::ListRoomsRequest* request,
                                     v1::ListRoomsResponse* response) {
  return ServeOrPassOn(context, "ListRooms", request, response, [&](const rpc::Reply& reply) {
    loop_.Post([=, this] { reply.Finish(DescribeRooms(rooms_, *request, *response)); });
  });
}

Service::Reactor* Service::GetRoom(Context* context, const v1::GetRoomRequest* request,
                                   v1::GetRoomResponse* response) {
  return ServeOrPassOn(context, "GetRoom", request, response, [&](const rpc::Reply& reply) {
    loop_.Post([=, this] { reply.Finish(DescribeRoom(rooms_, *request, *response)); });
  });
}

Service::Reactor* Service::GetFigures(Context* context, const v1::GetFiguresRequest* request,
                                      v1::GetFiguresResponse* response) {
  return ServeOrPassOn(context, "GetFigures", request, response, [&](const rpc::Reply& reply) {
    figures_.Read(FromTimestamp(request->after_time()), *response);
    reply.Finish(absl::OkStatus());
  });
}

}  // namespace madang::overview
