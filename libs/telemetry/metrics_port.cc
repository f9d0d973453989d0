#include "libs/telemetry/metrics_port.h"

#include <absl/strings/str_cat.h>
#include <civetweb.h>

#include <array>

#include "libs/telemetry/health.h"
#include "libs/telemetry/metrics.h"

namespace madang {
namespace {

int Send(mg_connection* connection, int status, const std::string& body) {
  const std::string answer = absl::StrCat(
      "HTTP/1.1 ", status, " ", mg_get_response_code_text(connection, status),
      "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: ", body.size(),
      "\r\nConnection: close\r\n\r\n", body);
  mg_write(connection, answer.data(), answer.size());
  return status;
}

int SendHealth(mg_connection* connection, Probe probe) {
  const absl::Status health = CheckOwnHealth(probe);
  return health.ok() ? Send(connection, 200, "ok\n")
                     : Send(connection, 503, absl::StrCat(health.message(), "\n"));
}

int Answer(mg_connection* connection) {
  const absl::string_view path =
      absl::NullSafeStringView(mg_get_request_info(connection)->local_uri);
  if (path == "/metrics") return Send(connection, 200, MetricsText());
  if (path == "/livez") return SendHealth(connection, Probe::kLive);
  if (path == "/readyz") return SendHealth(connection, Probe::kReady);
  return Send(connection, 404, "This port serves /metrics, /livez and /readyz.\n");
}

}  // namespace

absl::StatusOr<MetricsPort> OpenMetricsPort(const std::string& host, int port) {
  if (host.starts_with('[') && mg_check_feature(MG_FEATURES_IPV6) == 0) {
    return absl::FailedPreconditionError(
        "this system's civetweb has no IPv6: give an IPv4 --host, or no --metrics-port");
  }
  const std::string address = absl::StrCat(host, ":", port);
  std::array<const char*, 7> settings = {"listening_ports",    address.c_str(), "num_threads", "4",
                                         "request_timeout_ms", "2000",          nullptr};
  const mg_callbacks callbacks{.begin_request = Answer};
  mg_context* const server = mg_start(&callbacks, nullptr, settings.data());
  if (server != nullptr) return MetricsPort(server, mg_stop);
  return absl::FailedPreconditionError(
      absl::StrCat("cannot listen on ", address, ": choose another --metrics-port"));
}

}  // namespace madang
