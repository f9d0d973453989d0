// Calls to one particular process, where any replica would not do. Thread-safe, and never blocks.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>
#include <grpcpp/channel.h>
#include <grpcpp/server_context.h>

#include <memory>
#include <string>
#include <utility>

#include "libs/rpc/serve.h"
#include "libs/rpc/start_call.h"

namespace madang::rpc {

// The channel to "host:port", which is shared until its connection fails. Ask again for each call.
std::shared_ptr<grpc::Channel> PeerChannel(const std::string& address);

// For a call under the token of `call`, which ends with it at the latest.
std::unique_ptr<grpc::ClientContext> ContextOnBehalfOf(const grpc::CallbackServerContext& call,
                                                       absl::Duration timeout);

// Whether `call` was made with such a context.
bool WasPassedOn(const grpc::CallbackServerContext& call);

// Has the process at `address` answer `call`:
//
//   PassOn<RoomService>(call, address, &RoomService::Stub::async::JoinRoom, request, ...);
template <typename Service, typename Async, typename Request, typename Response>
void PassOn(const grpc::CallbackServerContext& call, const std::string& address,
            AsyncMethod<Async, Request, Response> method, const Request& request,
            absl::Duration timeout, Response* response, const Reply& reply) {
  typename Service::Stub stub(PeerChannel(address));
  StartCall(stub, method, ContextOnBehalfOf(call, timeout), request,
            [response, reply](absl::StatusOr<Response> answer) {
              if (answer.ok()) *response = std::move(*answer);
              reply.Finish(answer.status());
            });
}

}  // namespace madang::rpc
