#include "libs/local/redis.h"

#include <hiredis/hiredis.h>

#include "libs/base/status_macros.h"

namespace madang::local {
namespace {

namespace fs = std::filesystem;

constexpr char kSocketName[] = "redis.sock";

bool Accepts(const fs::path& socket) {
  const std::unique_ptr<redisContext, decltype(&redisFree)> context(
      redisConnectUnix(socket.c_str()), redisFree);
  return context != nullptr && context->err == 0;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Redis>> Redis::Open(const fs::path& data) {
  RETURN_IF_ERROR(MakeFolder(data, 0711));
  RETURN_IF_ERROR(MakeFolder(data / "redis", 0700));
  ASSIGN_OR_RETURN(auto sockets, SocketFolder::Choose(fs::canonical(data / "redis"), std::nullopt));
  std::unique_ptr<Redis> redis(new Redis(data, std::move(sockets)));
  RETURN_IF_ERROR(redis->Start());
  return redis;
}

Redis::Redis(const fs::path& data, std::unique_ptr<SocketFolder> sockets)
    : Part("Redis", "unix:" + (sockets->path() / kSocketName).string(), data / "redis.log",
           SIGTERM),
      sockets_(std::move(sockets)) {}

fs::path Redis::socket() const { return sockets_->path() / kSocketName; }

absl::Status Redis::Start() {
  if (Running()) return absl::OkStatus();
  // Otherwise a Redis that is still dying could be taken for the new one.
  std::error_code absent;
  fs::remove(socket(), absent);
  return Launch({.arguments = {"redis-server", "--port", "0", "--unixsocket", socket(),
                               "--unixsocketperm", "700", "--save", "", "--appendonly", "no"},
                 .folder = sockets_->path()},
                [this] { return Accepts(socket()); });
}

}  // namespace madang::local
