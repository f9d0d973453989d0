// The room service over gRPC. Calls arrive on gRPC's threads and are passed to the loop, which must
// keep running until the gRPC server has shut down.

#pragma once

#include <memory>
#include <string>

#include "madang/room/v1/room_service.grpc.pb.h"
#include "services/room/session/session.h"
#include "services/room/transport/client_content.h"

namespace madang::room {

// Where clients reach this node.
struct PublicAddress {
  std::string grpc;
  std::string websocket;
};

// `Play` is served raw, so that a frame that does not parse gets a refusal like any other.
class GrpcService final
    : public v1::RoomService::WithCallbackMethod_Login<v1::RoomService::WithCallbackMethod_JoinRoom<
          v1::RoomService::WithCallbackMethod_GetContent<
              v1::RoomService::WithRawCallbackMethod_Play<v1::RoomService::Service>>>> {
 public:
  GrpcService(const SessionContext& context, PublicAddress address, const ClientContent& content)
      : context_(context), address_(std::move(address)), content_(content) {}

  grpc::ServerUnaryReactor* Login(grpc::CallbackServerContext* call,
                                  const v1::LoginRequest* request,
                                  v1::LoginResponse* response) override;

  grpc::ServerUnaryReactor* JoinRoom(grpc::CallbackServerContext* call,
                                     const v1::JoinRoomRequest* request,
                                     v1::JoinRoomResponse* response) override;

  grpc::ServerUnaryReactor* GetContent(grpc::CallbackServerContext* call,
                                       const v1::GetContentRequest* request,
                                       v1::GetContentResponse* response) override;

  grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* Play(
      grpc::CallbackServerContext* call) override;

 private:
  const SessionContext context_;
  const PublicAddress address_;
  const ClientContent& content_;
};

}  // namespace madang::room
