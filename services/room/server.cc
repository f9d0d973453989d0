#include "services/room/server.h"

#include <absl/strings/match.h>
#include <absl/synchronization/notification.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "libs/rpc/replicas.h"
#include "libs/telemetry/health.h"
#include "libs/telemetry/metrics.h"
#include "services/room/node.h"
#include "services/room/overview/service.h"
#include "services/room/pages/pages.h"
#include "services/room/support/service.h"
#include "services/room/transport/grpc_service.h"
#include "services/room/transport/http.h"
#include "services/room/transport/websockets.h"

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
          "This port serves the game at /, /console, the WebSocket /play, POST /v1/SERVICE/METHOD "
          "and GET /metrics.\n"};
}

operations::v1::Hosting HostingOf(const Options& options) {
  operations::v1::Hosting hosting;
  hosting.set_grpc_address(options.public_grpc_address);
  hosting.set_websocket_url(options.public_websocket_url);
  hosting.set_max_players(options.max_players);
  return hosting;
}

}  // namespace

// Each part uses those above it.
struct Server::Parts {
  Parts(const Options& options, std::unique_ptr<operations::Member> opened)
      : drain_limit(options.drain_limit),
        member(std::move(opened)),
        quest(std::make_shared<rpc::Replicas>(options.quest_address)),
        inventory(std::make_shared<rpc::Replicas>(options.inventory_address)),
        node(loop, member->roster(), {quest, inventory, options.member.tokens},
             {options.member.content, options.member.database_url, member->redis(),
              HostingOf(options), [this](absl::Time tick) { websockets.ReadAndHold(tick); },
              [this] { websockets.Release(); }}),
        sessions{loop, *options.member.tokens, node},
        websockets(sessions),
        client_content(*options.member.content),
        service(sessions, {options.public_grpc_address, options.public_websocket_url},
                client_content),
        support({options.member.database_url, member->redis(), quest, inventory,
                 options.member.tokens}),
        overview(loop, member->tokens(), member->roster(),
                 std::bind_front(&Lobby::ForEach, &node.lobby())),
        gateway({options.gateway, options.origins, options.member.tokens, quest, inventory,
                 rpc::Connect(options.member.listen_address), options.member.database_url}) {}

  // So that no player is placed on a node that could not load it.
  void ReportReach() {
    const bool whole =
        CheckOwnHealth(Probe::kReady).ok() && quest->reachable() && inventory->reachable();
    // The first look after a start comes before the connections are made.
    const bool cut_off = !std::exchange(was_whole, whole) && !whole;
    member->roster().Update([cut_off](roster::Node& self) {
      if (!self.draining()) self.mutable_hosting()->set_cut_off(cut_off);
    });
  }

  void Route(HttpRequest request, HttpRespond respond) {
    if (absl::StartsWith(request.path, kGatewayPrefix)) {
      return gateway.Handle(std::move(request), std::move(respond));
    }
    respond(Answer(sessions.tokens, request));
  }

  void ChangeContent(const content::ContentPtr& content) {
    // First, so that a client which is told of the new version can fetch it.
    client_content.Publish(*content);
    absl::Notification changed;
    loop.Post([&] {
      node.ChangeContent(content);
      changed.Notify();
    });
    changed.WaitForNotification();
  }

  bool was_whole = true;
  const absl::Duration drain_limit;
  const std::unique_ptr<operations::Member> member;
  const std::shared_ptr<const rpc::Replicas> quest;
  const std::shared_ptr<const rpc::Replicas> inventory;
  Loop loop;
  Node node;
  SessionContext sessions;
  WebSockets websockets;
  ClientContent client_content;
  GrpcService service;
  support::Service support;
  overview::Service overview;
  Gateway gateway;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  if (options.max_players < 1 || options.max_players > kMostPlayers) {
    return Refuse(REASON_INVALID_ARGUMENT, "a room node holds from 1 to ", kMostPlayers,
                  " players");
  }
  ASSIGN_OR_RETURN(auto member, operations::Member::Open("room", options.member));
  auto parts = std::make_unique<Parts>(options, std::move(member));
  RETURN_IF_ERROR(ServeHttp(parts->loop, parts->websockets, options.http_host, options.http_port,
                            std::bind_front(&Parts::Route, parts.get())));
  RETURN_IF_ERROR(parts->member->Serve({&parts->service, &parts->support, &parts->overview},
                                       std::bind_front(&Parts::ChangeContent, parts.get())));
  parts->loop.Every(absl::Milliseconds(500), std::bind_front(&Parts::ReportReach, parts.get()));
  parts->loop.Start();
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  parts_->member->Drain();
  // In a rolling restart, the node that is to take the players may have only just started.
  parts_->member->roster().Exchange().IgnoreError();
  absl::Notification drained;
  parts_->loop.Post([&] { parts_->node.Stop(parts_->drain_limit, [&] { drained.Notify(); }); });
  drained.WaitForNotification();
  // The loop finishes gRPC's calls, so it stops last.
  parts_->member->Stop();
  parts_->loop.Stop();
}

}  // namespace madang::room
