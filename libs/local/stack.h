// All of Madang on loopback, for `madang dev`, tests and benchmarks: a private PostgreSQL and
// Redis, and each service as its own `madang serve` process.
//
//   ASSIGN_OR_RETURN(auto stack, Stack::Start({.program = madang, .data = folder}));
//   stack->service(Service::kQuest).Kill();
//   RETURN_IF_ERROR(stack->service(Service::kQuest).Start());
//
// A part that ends stays down until it is started again. All parts stop with the Stack, and die
// with this process. The services print to this process's streams. Not thread-safe.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libs/auth/tokens.h"
#include "libs/local/postgres.h"
#include "libs/local/redis.h"
#include "libs/local/service.h"

namespace madang::local {

struct StackOptions {
  // The `madang` command.
  std::filesystem::path program;
  // Made if it is missing, and locked. A later stack finds its database and keys there.
  std::filesystem::path data;
  // The first of kPortCount ports. With none, free ones are found.
  std::optional<int> port;
  // As --content and --config. With neither, the sample game runs.
  std::vector<std::filesystem::path> content;
  std::filesystem::path config;
  // Those to start now. The others can be started later.
  std::set<Service> services = {Service::kRoom, Service::kQuest, Service::kInventory};
  // More flags for every `madang serve`, such as {"--log-level", "warning"}.
  std::vector<std::string> flags;
};

class Stack {
 public:
  // Returns once the schema is current and every chosen service reports that it is healthy.
  static absl::StatusOr<std::unique_ptr<Stack>> Start(StackOptions options);

  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack();

  Postgres& postgres() { return *postgres_; }
  Redis& redis() { return *redis_; }
  // The first replica, which is the one that other services call.
  ServiceProcess& service(Service service) { return *replicas_.at(service).front(); }

  // Starts one more process of `service` on free ports. `flags` override the stack's own.
  absl::StatusOr<ServiceProcess*> AddReplica(Service service,
                                             const std::vector<std::string>& flags = {});

  // Every part, each after those that it calls.
  std::vector<Part*> parts();

  int port() const { return port_; }
  // The host and port of the first room node's HTTP and WebSocket server.
  std::string http_address() const { return LoopbackAddress(HttpPort(port_)); }
  const std::filesystem::path& data() const { return options_.data; }
  std::filesystem::path keys_folder() const;

  const auth::Tokens& tokens() const { return *tokens_; }
  absl::StatusOr<std::string> ServiceToken() const;
  std::string PlayerToken(const PlayerId& player) const;

 private:
  explicit Stack(StackOptions options) : options_(std::move(options)) {}

  absl::Status Claim();
  absl::Status StartStores();
  absl::Status StartServices();
  ServiceProcess& AddProcess(Service service, int port, const std::vector<std::string>& flags);

  StackOptions options_;
  int port_ = 0;
  process::Descriptor lock_;
  std::unique_ptr<Postgres> postgres_;
  std::unique_ptr<Redis> redis_;
  std::shared_ptr<const auth::Tokens> tokens_;
  // Callees first.
  std::map<Service, std::vector<std::unique_ptr<ServiceProcess>>, std::greater<>> replicas_;
};

}  // namespace madang::local
