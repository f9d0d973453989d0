// A unary call that does not block.

#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/client_context.h>

#include <functional>
#include <memory>
#include <utility>

#include "libs/rpc/status.h"

namespace madang::rpc {

// Such as &QuestService::Stub::async::ListQuests.
template <typename Async, typename Request, typename Response>
using AsyncMethod = void (Async::*)(grpc::ClientContext*, const Request*, Response*,
                                    std::function<void(grpc::Status)>);

// Returns at once, and the stub may then go. `done` gets an absl::StatusOr<Response> on one of
// gRPC's threads, so it must not block.
template <typename Stub, typename Async, typename Request, typename Response, typename Done>
void StartCall(Stub& stub, AsyncMethod<Async, Request, Response> method,
               std::unique_ptr<grpc::ClientContext> context, Request request, Done done) {
  struct Call {
    std::unique_ptr<grpc::ClientContext> context;
    Request request;
    Response response;
  };
  const auto call = std::make_shared<Call>(std::move(context), std::move(request));
  const auto finish = [call, done = std::move(done)](const grpc::Status& status) {
    using Answer = absl::StatusOr<Response>;
    done(status.ok() ? Answer(std::move(call->response)) : Answer(FromGrpc(status)));
  };
  (stub.async()->*method)(call->context.get(), &call->request, &call->response, finish);
}

}  // namespace madang::rpc
