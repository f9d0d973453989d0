#include "services/room/transport/grpc_service.h"

#include <absl/time/clock.h>

#include <utility>
#include <variant>

#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "libs/rpc/serve.h"
#include "services/room/transport/grpc_stream.h"

namespace madang::room {
namespace {

void ForwardJoin(const grpc::CallbackServerContext& call, const Elsewhere& elsewhere,
                 v1::JoinRoomResponse& response, const rpc::Reply& reply) {
  struct Forwarded {
    std::unique_ptr<v1::RoomService::Stub> stub;
    std::unique_ptr<grpc::ClientContext> context;
    v1::JoinRoomRequest request;
  };
  // It ends with the caller's call. Otherwise it could take the seat from the caller's next try.
  auto context = grpc::ClientContext::FromCallbackServerContext(call);
  context->set_deadline(absl::ToChronoTime(absl::Now() + rpc::kCallTimeout));
  rpc::AddToken(*context, rpc::TokenOf(call));
  const auto sent =
      std::make_shared<Forwarded>(v1::RoomService::NewStub(rpc::Connect(elsewhere.peer_address)),
                                  std::move(context), elsewhere.redirect.room());
  sent->stub->async()->JoinRoom(
      sent->context.get(), &sent->request, &response,
      [sent, reply](const grpc::Status& status) { reply.Finish(rpc::FromGrpc(status)); });
}

}  // namespace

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
          return ForwardJoin(*call, *elsewhere, *response, reply);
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
