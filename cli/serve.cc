#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include "cli/command.h"
#include "cli/locator.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/local/service.h"
#include "libs/postgres/readiness.h"
#include "libs/process/system.h"
#include "libs/telemetry/health.h"
#include "libs/telemetry/log.h"
#include "libs/telemetry/metrics_port.h"
#include "services/inventory/server.h"
#include "services/quest/server.h"
#include "services/room/server.h"

namespace madang::cli {
namespace {

using local::Service;

constexpr char kDetails[] =
    R"(Run `madang init` once, and then each of the three services with the same database, Redis, keys and
content. They speak no TLS, so keep their ports private or behind a proxy.

Example:
  export MADANG_DATABASE="host=db user=madang dbname=madang" MADANG_KEYS=keys
  madang init
  madang serve inventory --redis redis://cache:6379 --content my-game)";

struct ServeOptions {
  std::string service;
  std::string host = "127.0.0.1";
  std::string peer_address;
  std::string redis;
  std::string quest_address;
  std::string inventory_address;
  std::string public_address;
  std::string public_url;
  std::string gateway = "players";
  std::string origins;
  int drain_seconds = 150;
  std::string log_level = "info";
  std::optional<int> metrics_port;
  Locator stack;
};

std::string Or(const std::string& given, const std::string& otherwise) {
  return given.empty() ? otherwise : given;
}

// An IPv6 address needs brackets there.
std::string HostBeforePort(const std::string& host) {
  return absl::StrContains(host, ':') ? absl::StrCat("[", host, "]") : host;
}

// What every service starts from.
struct Setup {
  const ServeOptions& options;
  content::ContentPtr content;
  content::Settings settings;
  std::shared_ptr<const auth::Tokens> tokens;
  int first_port = 0;
  // Outlives the server, so that a drain never waits for a probe to end.
  std::jthread probing;

  // Hands the content over, so that nothing here keeps it after a reload.
  operations::MemberOptions TakeMember(Service service) {
    return {.listen_address = absl::StrCat(HostBeforePort(options.host), ":",
                                           local::GrpcPort(first_port, service)),
            .peer_address = options.peer_address,
            .database_url = options.stack.database,
            .redis_url = options.redis,
            .content = std::move(content),
            .content_files = options.stack.content,
            .tokens = tokens};
  }

  // Where this process calls the quest or the inventory service.
  std::string AddressOf(Service service) const {
    const std::string& given =
        service == Service::kQuest ? options.quest_address : options.inventory_address;
    return Or(given, local::LoopbackAddress(local::GrpcPort(first_port, service)));
  }
};

template <typename Server>
absl::StatusOr<int> RunUntilStopped(Setup& setup, absl::StatusOr<std::unique_ptr<Server>> server) {
  RETURN_IF_ERROR(server.status());
  setup.probing = postgres::KeepProbing(setup.options.stack.database);
  Log(LogLevel::kInfo, "serving", {{"service", setup.options.service}});
  SetPhase(Phase::kServing);
  process::WaitForStopSignal();
  SetPhase(Phase::kStopping);
  return 0;
}

absl::StatusOr<int> ServeInventory(Setup& setup) {
  auto server = inventory::Server::Start({.member = setup.TakeMember(Service::kInventory)});
  return RunUntilStopped(setup, std::move(server));
}

absl::StatusOr<int> ServeQuest(Setup& setup) {
  auto server = quest::Server::Start({.member = setup.TakeMember(Service::kQuest),
                                      .inventory_address = setup.AddressOf(Service::kInventory)});
  return RunUntilStopped(setup, std::move(server));
}

absl::StatusOr<int> ServeRoom(Setup& setup) {
  RETURN_IF_ERROR(process::RaiseOpenFilesLimit());
  const ServeOptions& options = setup.options;
  ASSIGN_OR_RETURN(const room::GatewayMode gateway, room::GatewayModeNamed(options.gateway));
  ASSIGN_OR_RETURN(const room::Origins origins, room::Origins::Parse(options.origins));
  const int grpc_port = local::GrpcPort(setup.first_port, Service::kRoom);
  const int http_port = local::HttpPort(setup.first_port);
  auto server = room::Server::Start({
      .member = setup.TakeMember(Service::kRoom),
      .http_host = options.host,
      .http_port = http_port,
      .public_grpc_address = Or(options.public_address, local::LoopbackAddress(grpc_port)),
      .public_websocket_url =
          Or(options.public_url, absl::StrCat("ws://", local::LoopbackAddress(http_port), "/play")),
      .quest_address = setup.AddressOf(Service::kQuest),
      .inventory_address = setup.AddressOf(Service::kInventory),
      .max_players = setup.settings.max_players.value_or(room::kDefaultMaxPlayers),
      .drain_limit = absl::Seconds(options.drain_seconds),
      .gateway = gateway,
      .origins = origins,
  });
  return RunUntilStopped(setup, std::move(server));
}

absl::StatusOr<LogLevel> LogLevelNamed(const std::string& name) {
  if (name == "debug") return LogLevel::kDebug;
  if (name == "info") return LogLevel::kInfo;
  if (name == "warning") return LogLevel::kWarning;
  if (name == "error") return LogLevel::kError;
  return Refuse(REASON_INVALID_ARGUMENT, "there is no log level named \"", name,
                "\": choose debug, info, warning or error");
}

absl::StatusOr<int> Serve(ServeOptions options) {
  options.host = absl::StrReplaceAll(options.host, {{"[", ""}, {"]", ""}});
  ASSIGN_OR_RETURN(const Service service, local::ServiceNamed(options.service));
  ASSIGN_OR_RETURN(const LogLevel level, LogLevelNamed(options.log_level));
  SetLogLevel(level);
  // Otherwise each call interrupts the group that is being answered, and the groups stay small.
  if (service != Service::kRoom) process::WakeWithoutInterrupting();

  content::Loaded game = content::Load(options.stack.content);
  RETURN_IF_ERROR(game.status());
  Setup setup{.options = options, .content = std::move(game.content), .settings = game.settings};
  ASSIGN_OR_RETURN(setup.first_port, ChoosePort(options.stack.port, setup.settings.port));
  ASSIGN_OR_RETURN(setup.tokens, options.stack.OpenTokens());

  SetPhase(Phase::kStarting);
  MetricsPort metrics;
  if (options.metrics_port) {
    ASSIGN_OR_RETURN(metrics, OpenMetricsPort(HostBeforePort(options.host), *options.metrics_port));
  }

  process::CatchStopSignals();
  if (service == Service::kInventory) return ServeInventory(setup);
  if (service == Service::kQuest) return ServeQuest(setup);
  return ServeRoom(setup);
}

Flag Required(Flag flag) {
  flag.required = true;
  return flag;
}

}  // namespace

Command ServeCommand() {
  const auto options = std::make_shared<ServeOptions>();
  return {
      .name = "serve",
      .summary = "Run one service",
      .details = kDetails,
      .flags =
          {
              Required({"service", &options->service, "room, quest or inventory"}),
              Required(options->stack.DatabaseFlag()),
              Required({"--redis", &options->redis, "redis://[:password@]host:port or unix:/path"}),
              Required(options->stack.KeysFlag()),
              options->stack.ContentFlag(),
              options->stack.ConfigFlag(),
              {"--host", &options->host, "The address to listen on"},
              options->stack.PortFlag(),
              {"--peer-address", &options->peer_address,
               "The host:port at which the other nodes reach this one (default: --host, or for "
               "0.0.0.0 this machine's address)"},
              {"--quest-address", &options->quest_address,
               "The quest service's host:port (default: its port on this machine)"},
              {"--inventory-address", &options->inventory_address,
               "The inventory service's host:port (default: its port on this machine)"},
              {"--public-address", &options->public_address,
               "The host:port at which players reach this room node by gRPC (default: loopback)"},
              {"--public-url", &options->public_url,
               "The URL at which players reach its WebSocket (default: loopback)"},
              {"--drain-seconds", &options->drain_seconds,
               "How long a room node that is told to stop lets rounds play on"},
              {"--gateway", &options->gateway,
               "Whose tokens the JSON gateway takes: players, all or off"},
              {"--origins", &options->origins,
               "Other sites whose pages may call the gateway, with commas between"},
              {"--metrics-port", &options->metrics_port,
               "A private port for /metrics, /livez and /readyz (default: none)"},
              {"--log-level", &options->log_level, "debug, info, warning or error"},
          },
      .run = [options] { return Serve(*options); }};
}

}  // namespace madang::cli
