#include "services/room/server.h"

#include <absl/strings/str_cat.h>
#include <absl/synchronization/notification.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "libs/rpc/server.h"
#include "libs/telemetry/metrics.h"
#include "migrations/migrations.h"
#include "services/room/node.h"
#include "services/room/transport/grpc_service.h"
#include "services/room/transport/http.h"

namespace madang::room {
namespace {

// As many as one Watch stream follows.
constexpr int kMostPlayers = 10'000;

absl::Status CheckMayReadMetrics(const auth::Tokens& tokens, const HttpRequest& request) {
  ASSIGN_OR_RETURN(const auth::Caller caller, tokens.VerifyBearer(request.authorization));
  if (caller.role != auth::Role::kPlayer) return absl::OkStatus();
  return Refuse(REASON_SERVICE_TOKEN_REQUIRED, "metrics need a service token");
}

HttpResponse Answer(const auth::Tokens& tokens, const HttpRequest& request) {
  if (request.method != "GET" || request.path != "/metrics") {
    return {404, "This port serves the WebSocket /play, and GET /metrics.\n"};
  }
  const absl::Status allowed = CheckMayReadMetrics(tokens, request);
  if (allowed.ok()) return {200, MetricsText()};
  return {absl::IsUnauthenticated(allowed) ? 401U : 403U,
          absl::StrCat(ReasonName(ReasonOf(allowed)), ": ", allowed.message(), "\n")};
}

}  // namespace

// Each part uses those above it.
struct Server::Parts {
  Parts(const Options& options, redis::Address redis)
      : node(loop,
             {quest::v1::QuestService::NewStub(rpc::Connect(options.quest_address)),
              inventory::v1::InventoryService::NewStub(rpc::Connect(options.inventory_address)),
              options.tokens},
             {options.content, options.database_url, std::move(redis),
              static_cast<size_t>(options.max_players)}),
        sessions{loop, *options.tokens, node},
        service(sessions, {options.public_grpc_address, options.public_websocket_url}) {}

  Loop loop;
  Node node;
  SessionContext sessions;
  GrpcService service;
  std::unique_ptr<rpc::Server> grpc;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  if (options.max_players < 1 || options.max_players > kMostPlayers) {
    return Refuse(REASON_INVALID_ARGUMENT, "a room node holds from 1 to ", kMostPlayers,
                  " players");
  }
  ASSIGN_OR_RETURN(redis::Address redis, redis::ParseAddress(options.redis_url));
  RETURN_IF_ERROR(migrations::CheckSchema(options.database_url));
  auto parts = std::make_unique<Parts>(options, std::move(redis));
  RETURN_IF_ERROR(ServeHttp(
      parts->sessions, options.host, options.http_port,
      [tokens = options.tokens](const HttpRequest& request) { return Answer(*tokens, request); }));
  ASSIGN_OR_RETURN(
      parts->grpc,
      rpc::Server::Start(absl::StrCat(options.host, ":", options.grpc_port), {&parts->service}));
  parts->loop.Start();
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  absl::Notification drained;
  parts_->loop.Post([&] { parts_->node.Stop([&] { drained.Notify(); }); });
  drained.WaitForNotification();
  // The loop finishes gRPC's calls, so it stops last.
  parts_->grpc.reset();
  parts_->loop.Stop();
}

}  // namespace madang::room
