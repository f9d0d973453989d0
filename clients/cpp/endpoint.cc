#include "clients/cpp/endpoint.h"

#include <absl/strings/str_cat.h>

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

std::string Endpoint::Address() const { return absl::StrCat(host, ":", port); }

}  // namespace madang::client
