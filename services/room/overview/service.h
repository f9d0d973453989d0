// OverviewService. A call that names another node is passed on to it, under the caller's own token.

#pragma once

#include <absl/functional/function_ref.h>

#include "libs/auth/tokens.h"
#include "libs/roster/roster.h"
#include "libs/rpc/serve.h"
#include "libs/rpc/start_call.h"
#include "madang/overview/v1/overview_service.grpc.pb.h"
#include "services/room/loop/loop.h"
#include "services/room/overview/figures.h"
#include "services/room/overview/rooms.h"

namespace madang::overview {

// Must outlive its gRPC server.
class Service final : public v1::OverviewService::CallbackService {
 public:
  using Context = grpc::CallbackServerContext;
  using Reactor = grpc::ServerUnaryReactor;

  // `rooms` is called on the loop.
  Service(room::Loop& loop, const auth::Tokens& tokens, const roster::Roster& roster,
          ForEachRoom rooms);

  Reactor* ListRooms(Context* context, const v1::ListRoomsRequest* request,
                     v1::ListRoomsResponse* response) override;
  Reactor* GetRoom(Context* context, const v1::GetRoomRequest* request,
                   v1::GetRoomResponse* response) override;
  Reactor* GetFigures(Context* context, const v1::GetFiguresRequest* request,
                      v1::GetFiguresResponse* response) override;

 private:
  using Async = class v1::OverviewService::Stub::async;

  // Calls `answer` where the request is for this node, and else `method` of the node that it names.
  template <typename Request, typename Response>
  Reactor* ServeOrPassOn(Context* context, rpc::AsyncMethod<Async, Request, Response> method,
                         const Request* request, Response* response,
                         absl::FunctionRef<void(const rpc::Reply&)> answer);

  room::Loop& loop_;
  const auth::Tokens& tokens_;
  const roster::Roster& roster_;
  const ForEachRoom rooms_;
  Figures figures_;
};

}  // namespace madang::overview
