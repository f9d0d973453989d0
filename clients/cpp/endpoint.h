// Where a room server is, and how to speak to it.

#pragma once

#include <ostream>
#include <string>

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

  // On loopback, for a stack whose ports count from `first_port`.
  static Endpoint Local(int first_port, Transport transport = Transport::kBinaryWebSocket);

  // "host:port"
  std::string Address() const;
};

}  // namespace madang::client
