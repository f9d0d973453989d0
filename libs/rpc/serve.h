// The one way to write a unary method:
//
//   grpc::ServerUnaryReactor* Pay(grpc::CallbackServerContext* context, const PayRequest* request,
//                                 PayResponse* response) override {
//     return rpc::Serve(context, tokens_, rpc::Access::kWrite, *request,
//                       [&](const auth::Caller& caller, const rpc::Reply& reply) -> absl::Status {
//       RETURN_IF_ERROR(Check(*request));
//       return Enqueue(request, response, reply);  // A worker fills `response`, then finishes.
//     });
//   }

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/strings/strip.h>
#include <google/protobuf/message.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "libs/auth/tokens.h"

namespace prometheus {
class Histogram;
}  // namespace prometheus

namespace madang::rpc {

// Who may call a method.
enum class Access : uint8_t {
  kAnyone,   // No token is looked at.
  kPlayer,   // A player token.
  kRead,     // A service token, or that of the player in the request's `player_id` or `player_ids`.
  kService,  // Any service token.
  kWrite,    // A service token that is not read-only.
};

// What logs and metrics know of a method.
struct Method {
  explicit Method(absl::string_view name);

  absl::string_view name;
  prometheus::Histogram& seconds;
};

// The duty to finish one call. Copies share it, and may go to any thread. The request and the
// response live until it is done. If the last copy goes first, the caller is told UNAVAILABLE.
class Reply {
 public:
  class Call;
  explicit Reply(std::shared_ptr<Call> call) : call_(std::move(call)) {}

  // Sends the response, or records and sends the refusal. Only the first use has an effect.
  void Finish(const absl::Status& status) const;

 private:
  std::shared_ptr<Call> call_;
};

// Runs on a gRPC thread, so it must not block. A refusal that it returns finishes the call.
// Returning OK says that it has finished `reply`, or has handed a copy to something that will.
using Body = absl::FunctionRef<absl::Status(const auth::Caller& caller, const Reply& reply)>;

// Verifies the call's `authorization: Bearer` header. Streams call it themselves.
absl::StatusOr<auth::Caller> Authenticate(const grpc::ServerContextBase& context,
                                          const auth::Tokens& tokens);

// The bearer token as it came, for a call that is made in the caller's name.
std::string TokenOf(const grpc::ServerContextBase& context);

// Serve, without the request's type.
grpc::ServerUnaryReactor* ServeMethod(grpc::CallbackServerContext* context,
                                      const auth::Tokens& tokens, Access access,
                                      const Method& method,
                                      const google::protobuf::Message& request,
                                      const std::vector<absl::string_view>& players, Body body);

// Runs `body` if the caller has `access` and the server has room, and refuses the call otherwise.
template <typename Request>
grpc::ServerUnaryReactor* Serve(grpc::CallbackServerContext* context, const auth::Tokens& tokens,
                                Access access, const Request& request, Body body) {
  static const Method method(absl::StripSuffix(Request::descriptor()->name(), "Request"));
  std::vector<absl::string_view> players;
  if constexpr (requires { request.player_id(); }) players = {request.player_id()};
  if constexpr (requires { request.player_ids(); }) {
    players.assign(request.player_ids().begin(), request.player_ids().end());
  }
  return ServeMethod(context, tokens, access, method, request, players, body);
}

}  // namespace madang::rpc
