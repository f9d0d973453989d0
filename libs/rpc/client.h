// The calling side: channels, and calls that have a deadline and a token.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/channel_arguments.h>

#include <memory>
#include <string>

#include "libs/base/status_macros.h"
#include "libs/rpc/settings.h"
#include "libs/rpc/status.h"

namespace madang::rpc {

inline constexpr absl::Duration kCallTimeout = absl::Seconds(10);

grpc::ChannelArguments UsualArguments(Keepalive keepalive = kKeepalive);

// A plain-text channel to "host:port". It spreads calls over all of the host's addresses, ignores
// proxy variables, and finds a server that has come back within about a second. Until then calls
// fail at once. Services reach each other by Replicas.
std::shared_ptr<grpc::Channel> Connect(const std::string& address,
                                       const grpc::ChannelArguments& arguments = UsualArguments());

void AddToken(grpc::ClientContext& context, absl::string_view token);

// An empty token sends none. A stream passes absl::InfiniteDuration().
std::unique_ptr<grpc::ClientContext> NewContext(absl::string_view token,
                                                absl::Duration timeout = kCallTimeout);

// One blocking call: rpc::Call(*stub, &QuestService::Stub::ListQuests, request, token).
template <typename Stub, typename Request, typename Response>
absl::StatusOr<Response> Call(
    Stub& stub, grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
    const Request& request, absl::string_view token, absl::Duration timeout = kCallTimeout) {
  Response response;
  RETURN_IF_ERROR(FromGrpc((stub.*method)(NewContext(token, timeout).get(), request, &response)));
  return response;
}

}  // namespace madang::rpc
