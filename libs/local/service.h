// The three services, their ports, and one of them as a `madang serve` child process.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "libs/local/part.h"
#include "libs/telemetry/health.h"

namespace madang::local {

// Each value is the distance of the service's gRPC port from the first port.
enum class Service : uint8_t { kRoom = 0, kQuest = 1, kInventory = 2 };

inline constexpr int kDefaultFirstPort = 7400;
inline constexpr int kPortCount = 4;

constexpr int GrpcPort(int first_port, Service service) {
  return first_port + static_cast<int>(service);
}
// The room service's HTTP and WebSocket port.
constexpr int HttpPort(int first_port) { return first_port + 3; }

std::string LoopbackAddress(int port);

// "room", "quest" or "inventory", and back.
std::string NameOf(Service service);
absl::StatusOr<Service> ServiceNamed(absl::string_view name);

// OK if the standard gRPC health check at `address` answers SERVING within `limit`.
absl::Status CheckHealth(const std::string& address, absl::Duration limit,
                         Probe probe = Probe::kReady);

// address() is the host and port of its gRPC server.
class ServiceProcess final : public Part {
 public:
  ServiceProcess(const std::filesystem::path& program, Service service, int first_port,
                 const std::vector<std::string>& flags);
  ~ServiceProcess() override { Stop(); }

  absl::Status Start() override;

  int first_port() const { return first_port_; }

 private:
  int first_port_;
  process::Command command_;
};

}  // namespace madang::local
