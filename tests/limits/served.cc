#include "tests/limits/served.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <stdexcept>

#include "libs/base/periodic.h"
#include "libs/postgres/connection.h"
#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

// Resident memory, since a limit on address space would count stacks and arenas that go unused.
// A sanitizer multiplies it.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr int64_t kMemoryCapMiB = 4096;
#else
constexpr int64_t kMemoryCapMiB = 512;
#endif

void EnforceCap(pid_t pid) {
  int64_t all_pages = 0;
  int64_t resident_pages = 0;
  std::ifstream(absl::StrCat("/proc/", pid, "/statm")) >> all_pages >> resident_pages;
  if (resident_pages * getpagesize() <= kMemoryCapMiB << 20) return;
  ADD_FAILURE() << "a service passed its cap of " << kMemoryCapMiB << " MiB";
  kill(pid, SIGKILL);
}

std::vector<std::string> Joined(std::vector<std::string> first,
                                const std::vector<std::string>& then) {
  first.insert(first.end(), then.begin(), then.end());
  return first;
}

}  // namespace

local::Stack& Stores() {
  static const DataDir data;
  static const auto stack = StartStack({.data = data.path(), .services = {}});
  return *stack;
}

process::Command ServeCommand(Service service, int first_port,
                              const std::vector<std::string>& flags) {
  return MadangCommand(
      Joined({"serve", local::NameOf(service), "--port", absl::StrCat(first_port), "--database",
              Stores().postgres().address(), "--redis", Stores().redis().address(), "--keys",
              Stores().keys_folder(), "--content", SourceDir() / "tests/data/yard"},
             flags));
}

Served::Served(Service service, const std::vector<std::string>& flags, const std::string& host,
               int first_port)
    : first_port_(first_port != 0 ? first_port : Must(process::FindFreePorts(local::kPortCount))),
      metrics_port_(Must(process::FindFreePorts(1))),
      address_(absl::StrCat(host, ":", local::GrpcPort(first_port_, service))) {
  // An earlier test's room node was killed, and must not be sent this one's players.
  if (service == Service::kRoom) Stores().redis().Kill();
  Must(Stores().redis().Start());
  Must(Stores().postgres().Start());
  child_ = Must(process::Child::Start(ServeCommand(
      service, first_port_,
      Joined({"--host", host, "--metrics-port", absl::StrCat(metrics_port_)}, flags))));
  capping_ = RunEvery(absl::Milliseconds(20), [pid = child_->pid()] { EnforceCap(pid); });
  const auto is_ready = [&] {
    return local::CheckHealth(address_, absl::Seconds(5)).ok() && Get("/readyz").status == 200;
  };
  if (!Eventually([&] { return !child_->Running() || is_ready(); }) || !child_->Running()) {
    throw std::runtime_error("the service did not become ready:\n" + child_->err());
  }
}

HttpAnswer Served::Get(const std::string& path) const {
  HttpClient http(absl::StrCat(address_.substr(0, address_.find(':')), ":", metrics_port_));
  http.Send(http.Request("GET", path));
  return http.Receive();
}

double Served::Metric(const std::string& series) const {
  for (absl::string_view line : absl::StrSplit(Get("/metrics").body, '\n')) {
    if (absl::ConsumePrefix(&line, series + " ")) return std::stod(std::string(line));
  }
  return 0;
}

double Served::InUse(const std::string& resource) const {
  return Metric(absl::StrCat("madang_in_use{resource=\"", resource, "\"}"));
}

ServedGame::ServedGame(const std::vector<std::string>& flags)
    : service_token_(Must(Stores().ServiceToken())),
      inventory_(Service::kInventory, flags),
      quest_(Service::kQuest, Joined({"--inventory-address", inventory_.address()}, flags)),
      room_(Service::kRoom, Joined({"--inventory-address", inventory_.address(), "--quest-address",
                                    quest_.address(), "--gateway", "all"},
                                   flags)) {}

client::Client ServedGame::Connect(const std::string& token, client::Transport transport) const {
  return Must(client::Client::Connect(
      {.endpoint = client::Endpoint::Local(room_.first_port(), transport), .token = token}));
}

client::Client ServedGame::Enter(const std::string& player, client::Transport transport) const {
  client::Client client = Connect(TokenOf(player), transport);
  Must(client.Join());
  return client;
}

std::string ServedGame::TokenOf(const std::string& player) {
  return Stores().PlayerToken(PlayerId(player));
}

void WhileInventoriesAreLocked(const std::function<void()>& meanwhile) {
  postgres::Connection connection(Stores().postgres().address(), postgres::Workload::kBulk);
  Must(connection.InTransaction([&](postgres::Transaction& transaction) {
    Must(transaction.RunScript("LOCK TABLE inventory.players"));
    meanwhile();
    return absl::OkStatus();
  }));
}

}  // namespace madang::test
