#include "clients/cpp/endpoint.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

namespace madang::client {

std::ostream& operator<<(std::ostream& out, Transport transport) {
  constexpr const char* kNames[] = {"BinaryWebSocket", "JsonWebSocket", "Grpc"};
  return out << kNames[static_cast<int>(transport)];
}

Endpoint Endpoint::Local(int first_port, Transport transport) {
  constexpr int kHttpOffset = 3;
  return {.transport = transport,
          .port = first_port + (transport == Transport::kGrpc ? 0 : kHttpOffset)};
}

absl::StatusOr<Endpoint> Endpoint::Of(const room::v1::Redirect& redirect, Transport transport) {
  const bool grpc = transport == Transport::kGrpc;
  absl::string_view address = grpc ? redirect.grpc_address() : redirect.websocket_url();
  absl::Status unusable = absl::InvalidArgumentError(
      absl::StrCat("cannot follow a redirect to \"", address, "\": this client needs ",
                   grpc ? "HOST:PORT" : "ws://HOST[:PORT]/PATH"));
  Endpoint endpoint = {.transport = transport};
  if (!grpc) {
    if (!absl::ConsumePrefix(&address, "ws://")) return unusable;
    const size_t slash = address.find('/');
    if (slash == absl::string_view::npos) return unusable;
    endpoint.path = std::string(address.substr(slash));
    endpoint.port = 80;
    address = address.substr(0, slash);
  }
  if (const size_t colon = address.rfind(':'); colon != absl::string_view::npos) {
    if (!absl::SimpleAtoi(address.substr(colon + 1), &endpoint.port)) return unusable;
    address = address.substr(0, colon);
  }
  if (address.empty() || endpoint.port < 1 || endpoint.port > 65535) return unusable;
  endpoint.host = std::string(address);
  return endpoint;
}

std::string Endpoint::Address() const { return absl::StrCat(host, ":", port); }

}  // namespace madang::client
