// Blocking access to Redis, for worker threads. Redis holds nothing that cannot be lost, so callers
// carry on without it.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct redisContext;

namespace madang::redis {

struct Address {
  // A Unix socket where this is not empty, and otherwise host and port.
  std::string socket_path;
  std::string host;
  int port = 0;
  std::string password;
};

// Reads `unix:/path` or `redis://[:password@]host[:port]`. The password is taken as written.
absl::StatusOr<Address> ParseAddress(absl::string_view url);

// A nil reply has none of these.
struct Reply {
  std::optional<std::string> text;
  std::optional<int64_t> integer;
  std::vector<Reply> elements;
};

// Connects on first use, and again after a failure. Connecting and each command time out after a
// second. An outage is REASON_UNAVAILABLE, and an error reply REASON_INTERNAL. For one thread at a
// time.
class Connection {
 public:
  explicit Connection(Address address);

  // Command({"SET", key, value}). Arguments may hold any bytes.
  absl::StatusOr<Reply> Command(const std::vector<absl::string_view>& arguments);

  // After SUBSCRIBE: the next message, or nothing if none begins within `wait`. Never reconnects.
  absl::StatusOr<std::optional<Reply>> Receive(absl::Duration wait);

 private:
  absl::Status Open();
  absl::StatusOr<Reply> Exchange(const std::vector<absl::string_view>& arguments);
  absl::StatusOr<Reply> Take(void* raw_reply);
  bool Readable(absl::Duration wait) const;
  absl::Status Discard();

  Address address_;
  std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

}  // namespace madang::redis
