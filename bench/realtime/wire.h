// The benchmarks' side of the network, on loopback. Only wire.cc knows Beast.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "libs/process/descriptor.h"

namespace madang::bench {

// Many connections on the caller's thread, numbered from 0 as they are opened.
class Wires {
 public:
  using Receiver = std::function<void(size_t wire, absl::string_view message)>;

  virtual ~Wires() = default;

  virtual absl::Status Open(int port) = 0;
  virtual void Send(size_t wire, std::string message) = 0;
  // Does what can be done without waiting. Fails once any connection has ended.
  virtual absl::Status Poll() = 0;
  // By the kernel's count, so with WebSocket's or HTTP/2's framing and without TCP's.
  virtual int64_t BytesReceived() = 0;
};

// To /play.
std::unique_ptr<Wires> NewWebSockets(Wires::Receiver receiver, bool binary);

// Each has a TCP connection of its own, on which it first logs in as a new player.
std::unique_ptr<Wires> NewPlayStreams(Wires::Receiver receiver);

absl::StatusOr<process::Descriptor> Dial(int port);

// Answers the upgrade request on a blocking socket, and leaves the rest to the caller.
absl::Status AcceptWebSocket(const process::Descriptor& socket);

// One HTTP connection, which opens on first use. Any status but 200 is a failure.
class HttpClient {
 public:
  explicit HttpClient(int port);
  ~HttpClient();

  absl::StatusOr<std::string> Get(const std::string& path, const std::string& token);
  absl::StatusOr<std::string> Post(const std::string& path, const std::string& token,
                                   std::string body);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace madang::bench
