// The benchmarks' side of WebSocket and HTTP, on loopback. Only wire.cc knows Beast.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "libs/process/descriptor.h"

namespace madang::bench {

// Many binary WebSockets on the caller's thread, numbered from 0 as they are opened.
class WebSockets {
 public:
  using Receiver = std::function<void(size_t socket, absl::string_view message)>;

  explicit WebSockets(Receiver receiver);
  ~WebSockets();

  // Opens one more, to /play.
  absl::Status Open(int port);
  void Send(size_t socket, std::string message);
  // Does what can be done without waiting. Fails once any connection has ended.
  absl::Status Poll();
  // By the kernel's count, so with WebSocket's framing and without TCP's.
  int64_t BytesReceived() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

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
