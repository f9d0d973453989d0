// OverviewService. A call that names another node is passed on to it, under the caller's own token.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <grpcpp/channel.h>

#include <memory>
#include <mutex>
#include <string>

#include "libs/auth/tokens.h"
#include "libs/roster/roster.h"
#include "libs/rpc/serve.h"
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
  // Calls `answer` where the request is for this node.
  template <typename Request, typename Response>
  Reactor* ServeOrPassOn(Context* context, const char* method, const Request* request,
                         Response* response, absl::FunctionRef<void(const rpc::Reply&)> answer);

  // Refuses with UNKNOWN_NODE.
  absl::StatusOr<std::shared_ptr<grpc::Channel>> ChannelTo(const std::string& node_id);

  room::Loop& loop_;
  const auth::Tokens& tokens_;
  const roster::Roster& roster_;
  const ForEachRoom rooms_;
  Figures figures_;

  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<grpc::Channel>> channels_by_node_;
};

}  // namespace madang::overview
