// One connection that carries whole messages, whichever the transport. For Client's use.

#pragma once

#include <absl/status/statusor.h>
#include <absl/synchronization/mutex.h>
#include <absl/time/time.h>

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "clients/cpp/endpoint.h"
#include "madang/room/v1/room.pb.h"

namespace madang::client {

// A link reads on a thread of its own, so a client whose owner is busy elsewhere is not a slow one.
// Its methods are for one thread at a time. The destructor cuts the connection without a goodbye.
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  // Returns once the message is on its way; false if the connection ends or `deadline` passes.
  virtual bool Write(std::string message, absl::Time deadline) = 0;

  // The next message, nothing if none came before `deadline`, or, after the last one, why the
  // connection ended.
  absl::StatusOr<std::optional<std::string>> Read(absl::Time deadline);

  // A link that is not reading takes at most one more message from the network.
  void SetReading(bool reading);

 protected:
  // Begins to read one message, and later calls Received or Ended, from any thread.
  virtual void StartReading() = 0;
  void Received(std::string message);
  void Ended(absl::Status why);

 private:
  absl::Mutex mutex_;
  std::deque<std::string> inbox_;
  absl::Status ended_;
  bool reading_ = true;
  bool stalled_ = false;
};

struct LinkOptions {
  Endpoint endpoint;
  // For gRPC's metadata; may be empty.
  std::string token;
  // For WebSocket: the smallest receive buffer that the system allows.
  bool small_buffers = false;
  absl::Duration patience;
};

absl::StatusOr<std::unique_ptr<Link>> OpenWebSocket(const LinkOptions& options);
absl::StatusOr<std::unique_ptr<Link>> OpenGrpcStream(const LinkOptions& options);

absl::StatusOr<room::v1::LoginResponse> LoginByGrpc(const LinkOptions& options,
                                                    const room::v1::LoginRequest& request);

}  // namespace madang::client
