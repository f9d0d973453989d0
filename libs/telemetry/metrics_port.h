// A private HTTP port with GET /metrics, /livez and /readyz. It has threads of its own, so it still
// answers when the service is stuck.

#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>

struct mg_context;

namespace madang {

using MetricsPort = std::shared_ptr<mg_context>;

// Serves until the result is destroyed.
absl::StatusOr<MetricsPort> OpenMetricsPort(const std::string& host, int port);

}  // namespace madang
