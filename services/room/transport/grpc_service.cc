#include "services/room/transport/grpc_service.h"

#include <utility>
#include <variant>

#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "libs/rpc/peer.h"
#include "libs/rpc/serve.h"
#include "services/room/transport/grpc_stream.h"

namespace madang::room {

grpc::ServerUnaryReactor* GrpcService::Login(grpc::CallbackServerContext* call,
                                             const v1::LoginRequest* request,
                                             v1::LoginResponse* response) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) {
    context_.loop.Post([this, request, response, reply] {
      context_.host.Login(*request, [response, reply](absl::StatusOr<v1::LoginResponse> login) {
        if (login.ok()) *response = std::move(*login);
        reply.Finish(login.status());
      });
    });
    return absl::OkStatus();
  };
  return rpc::Serve(call, context_.tokens, rpc::Access::kAnyone, *request, body);
}

grpc::ServerUnaryReactor* GrpcService::JoinRoom(grpc::CallbackServerContext* call,
                                                const v1::JoinRoomRequest* request,
                                                v1::JoinRoomResponse* response) {
  const auto body = [&](const auth::Caller& caller, const rpc::Reply& reply) -> absl::Status {
    ASSIGN_OR_RETURN(const auth::ProvenPlayer player, caller.AsPlayer());
    response->set_grpc_address(address_.grpc);
    response->set_websocket_url(address_.websocket);
    context_.loop.Post([this, call, player, request, response, reply] {
      context_.host.Join(player, *request, [call, response, reply](const Admission& admission) {
        if (!admission.ok()) return reply.Finish(admission.status());
        if (const auto* elsewhere = std::get_if<Elsewhere>(&*admission)) {
          // It ends with this call, so it cannot take the seat from the caller's next try.
          return rpc::PassOn<v1::RoomService>(
              *call, elsewhere->peer_address, &v1::RoomService::Stub::async::JoinRoom,
              elsewhere->redirect.room(), rpc::kCallTimeout, response, reply);
        }
        *response->mutable_room() = std::get<v1::RoomInfo>(*admission);
        reply.Finish(absl::OkStatus());
      });
    });
    return absl::OkStatus();
  };
  return rpc::Serve(call, context_.tokens, rpc::Access::kPlayer, *request, body);
}

grpc::ServerUnaryReactor* GrpcService::GetContent(grpc::CallbackServerContext* call,
                                                  const v1::GetContentRequest* request,
                                                  v1::GetContentResponse* response) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    // Any token will do, whoever it is for.
    RETURN_IF_ERROR(rpc::Authenticate(*call, context_.tokens).status());
    content_.Answer(*request, *response);
    reply.Finish(absl::OkStatus());
    return absl::OkStatus();
  };
  return rpc::Serve(call, context_.tokens, rpc::Access::kAnyone, *request, body);
}

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* GrpcService::Play(
    grpc::CallbackServerContext* call) {
  const absl::StatusOr<auth::Caller> caller = rpc::Authenticate(*call, context_.tokens);
  return ServeGrpcStream(context_, *call, caller.ok() ? caller->AsPlayer() : caller.status());
}

}  // namespace madang::room
