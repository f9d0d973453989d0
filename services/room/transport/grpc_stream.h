// Play over a gRPC stream.

#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include "libs/base/ids.h"
#include "services/room/session/session.h"

namespace madang::room {

using PlayReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

// Runs a session for `player`, or ends the call with the refusal in its place.
PlayReactor* ServeGrpcStream(const SessionContext& context, grpc::CallbackServerContext& call,
                             absl::StatusOr<auth::ProvenPlayer> player);

}  // namespace madang::room
