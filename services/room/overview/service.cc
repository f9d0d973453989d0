#include "services/room/overview/service.h"

#include <algorithm>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/times.h"
#include "libs/rpc/peer.h"

namespace madang::overview {
namespace {

constexpr absl::Duration kPassOnTimeout = absl::Seconds(2);

}  // namespace

Service::Service(room::Loop& loop, const auth::Tokens& tokens, const roster::Roster& roster,
                 ForEachRoom rooms)
    : loop_(loop), tokens_(tokens), roster_(roster), rooms_(std::move(rooms)) {}

template <typename Request, typename Response>
Service::Reactor* Service::ServeOrPassOn(Context* context,
                                         rpc::AsyncMethod<Async, Request, Response> method,
                                         const Request* request, Response* response,
                                         absl::FunctionRef<void(const rpc::Reply&)> answer) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    if (request->node_id().empty() || request->node_id() == roster_.id()) {
      answer(reply);
      return absl::OkStatus();
    }
    const auto others = roster_.others();
    const auto node = std::ranges::find(*others, request->node_id(), &roster::Node::id);
    // A stale roster must not send a call round and round.
    if (node == others->end() || !node->has_hosting() || rpc::WasPassedOn(*context)) {
      return Refuse(REASON_UNKNOWN_NODE, "no room node has that id");
    }
    rpc::PassOn<v1::OverviewService>(*context, node->address(), method, *request, kPassOnTimeout,
                                     response, reply);
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kService, *request, body);
}

Service::Reactor* Service::ListRooms(Context* context, const v1::ListRoomsRequest* request,
                                     v1::ListRoomsResponse* response) {
  return ServeOrPassOn(context, &Async::ListRooms, request, response, [&](const rpc::Reply& reply) {
    loop_.Post([=, this] { reply.Finish(DescribeRooms(rooms_, *request, *response)); });
  });
}

Service::Reactor* Service::GetRoom(Context* context, const v1::GetRoomRequest* request,
                                   v1::GetRoomResponse* response) {
  return ServeOrPassOn(context, &Async::GetRoom, request, response, [&](const rpc::Reply& reply) {
    loop_.Post([=, this] { reply.Finish(DescribeRoom(rooms_, *request, *response)); });
  });
}

Service::Reactor* Service::GetFigures(Context* context, const v1::GetFiguresRequest* request,
                                      v1::GetFiguresResponse* response) {
  return ServeOrPassOn(context, &Async::GetFigures, request, response,
                       [&](const rpc::Reply& reply) {
                         figures_.Read(FromTimestamp(request->after_time()), *response);
                         reply.Finish(absl::OkStatus());
                       });
}

}  // namespace madang::overview
