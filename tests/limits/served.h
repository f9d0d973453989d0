// Real `madang serve` processes that have a metrics port, a log to read and a cap on their memory.

#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "clients/cpp/client.h"
#include "libs/local/stack.h"
#include "libs/process/child.h"
#include "tests/stack/http.h"

namespace madang::test {

using local::Service;

// The PostgreSQL, Redis and keys that these tests share. It runs no service.
local::Stack& Stores();

// Serves tests/data/yard on Stores(). Later flags override earlier ones.
process::Command ServeCommand(Service service, int first_port,
                              const std::vector<std::string>& flags);

class Served {
 public:
  // Returns once it is ready. It is killed, and the test fails, if it ever passes the cap.
  explicit Served(Service service, const std::vector<std::string>& flags = {},
                  const std::string& host = "127.0.0.1", int first_port = 0);

  int first_port() const { return first_port_; }
  const std::string& address() const { return address_; }
  std::string http_address() const { return local::LoopbackAddress(local::HttpPort(first_port_)); }
  process::Child& process() { return *child_; }

  // From the metrics port.
  HttpAnswer Get(const std::string& path) const;
  // The value of one series, or 0 where there is none.
  double Metric(const std::string& series) const;
  double InUse(const std::string& resource) const;

 private:
  const int first_port_;
  const int metrics_port_;
  const std::string address_;
  std::unique_ptr<process::Child> child_;
  std::jthread capping_;
};

// One of each service.
class ServedGame : public testing::Test {
 protected:
  explicit ServedGame(const std::vector<std::string>& flags = {"--log-level", "error"});

  client::Client Connect(const std::string& token,
                         client::Transport transport = client::Transport::kBinaryWebSocket) const;
  client::Client Enter(const std::string& player,
                       client::Transport transport = client::Transport::kBinaryWebSocket) const;
  static std::string TokenOf(const std::string& player);

  const std::string service_token_;
  Served inventory_;
  Served quest_;
  Served room_;
};

// Runs `meanwhile` while every statement about a player's inventory has to wait.
void WhileInventoriesAreLocked(const std::function<void()>& meanwhile);

}  // namespace madang::test
