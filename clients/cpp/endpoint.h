// Where a room server is, and how to speak to it.

#pragma once

#include <absl/status/statusor.h>

#include <ostream>
#include <string>

#include "madang/room/v1/room.pb.h"

namespace madang::client {

enum class Transport { kBinaryWebSocket, kJsonWebSocket, kGrpc };

inline constexpr Transport kTransports[] = {Transport::kBinaryWebSocket, Transport::kJsonWebSocket,
                                            Transport::kGrpc};

// One word, so that it can name a parameterised test.
std::ostream& operator<<(std::ostream& out, Transport transport);

struct Endpoint {
  Transport transport = Transport::kBinaryWebSocket;
  std::string host = "127.0.0.1";
  // The room's gRPC port, or its HTTP port for WebSocket.
  int port = 0;
  // For WebSocket.
  std::string path = "/play";

  // On loopback, for a stack whose ports count from `first_port`.
  static Endpoint Local(int first_port, Transport transport = Transport::kBinaryWebSocket);
  // Where `redirect` leads over `transport`. A wss:// URL is an error: this client has no TLS.
  static absl::StatusOr<Endpoint> Of(const room::v1::Redirect& redirect, Transport transport);

  // "host:port"
  std::string Address() const;
};

}  // namespace madang::client
