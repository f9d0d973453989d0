#include "services/room/server.h"

#include <absl/strings/match.h>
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
#include "services/room/pages/pages.h"
#include "services/room/support/service.h"
#include "services/room/transport/grpc_service.h"
#include "services/room/transport/http.h"

namespace madang::room {
namespace {

// As many as one Watch stream follows.
constexpr int kMostPlayers = 10'000;

HttpResponse Metrics(const auth::Tokens& tokens, const HttpRequest& request) {
  const absl::StatusOr<auth::Caller> caller = tokens.VerifyBearer(request.Header("authorization"));
  const absl::Status allowed = caller.ok() ? caller->CheckIsService() : caller.status();
  return allowed.ok() ? HttpResponse{.body = MetricsText()} : HttpRefusal(allowed);
}

// Every path but the WebSocket's and the gateway's.
HttpResponse Answer(const auth::Tokens& tokens, const HttpRequest& request) {
  if (request.method == "GET" && request.path == "/metrics") return Metrics(tokens, request);
  std::optional<HttpResponse> page = FindPage(request.path);
  if (request.method == "GET" && page) return *std::move(page);
  return {404,
          "This port serves the game at /, the WebSocket /play, POST /v1/SERVICE/METHOD and GET "
          "/metrics.\n"};
}

std::string GrpcAddress(const Options& options) {
  return absl::StrCat(options.host, ":", options.grpc_port);
}

}  // namespace

// Each part uses those above it.
struct Server::Parts {
  Parts(const Options& options, const redis::Address& redis)
      : quest(rpc::Connect(options.quest_address)),
        inventory(rpc::Connect(options.inventory_address)),
        node(loop,
             {quest::v1::QuestService::NewStub(quest),
              inventory::v1::InventoryService::NewStub(inventory), options.tokens},
             {options.content, options.database_url, redis,
              static_cast<size_t>(options.max_players)}),
        sessions{loop, *options.tokens, node},
        client_content(*options.content),
        service(sessions, {options.public_grpc_address, options.public_websocket_url},
                client_content),
        support({options.database_url, redis, quest, inventory, options.tokens}),
        gateway({options.gateway, options.origins, options.tokens, quest, inventory,
                 rpc::Connect(GrpcAddress(options))}) {}

  void Route(HttpRequest request, HttpRespond respond) {
    if (absl::StartsWith(request.path, kGatewayPrefix)) {
      return gateway.Handle(std::move(request), std::move(respond));
    }
    respond(Answer(sessions.tokens, request));
  }

  const std::shared_ptr<grpc::Channel> quest;
  const std::shared_ptr<grpc::Channel> inventory;
  Loop loop;
  Node node;
  SessionContext sessions;
  ClientContent client_content;
  GrpcService service;
  support::Service support;
  Gateway gateway;
  std::unique_ptr<rpc::Server> grpc;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  if (options.max_players < 1 || options.max_players > kMostPlayers) {
    return Refuse(REASON_INVALID_ARGUMENT, "a room node holds from 1 to ", kMostPlayers,
                  " players");
  }
  ASSIGN_OR_RETURN(const redis::Address redis, redis::ParseAddress(options.redis_url));
  RETURN_IF_ERROR(migrations::CheckSchema(options.database_url));
  auto parts = std::make_unique<Parts>(options, redis);
  RETURN_IF_ERROR(ServeHttp(parts->sessions, options.host, options.http_port,
                            std::bind_front(&Parts::Route, parts.get())));
  ASSIGN_OR_RETURN(parts->grpc,
                   rpc::Server::Start(GrpcAddress(options), {&parts->service, &parts->support}));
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
