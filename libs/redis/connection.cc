#include "libs/redis/connection.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <hiredis/hiredis.h>
#include <poll.h>
#include <sys/un.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::redis {
namespace {

constexpr timeval kTimeout{.tv_sec = 1};
constexpr int kDefaultPort = 6379;

// Errors that tell of the server's state and not of the command. After a failover, only a new
// connection leads away from the old primary.
constexpr absl::string_view kOutageErrors[] = {"READONLY ", "MASTERDOWN ", "LOADING ",   "BUSY ",
                                               "OOM ",      "MISCONF ",    "NOREPLICAS "};

bool IsOutage(absl::string_view error) {
  return std::ranges::any_of(
      kOutageErrors, [error](absl::string_view code) { return absl::StartsWith(error, code); });
}

Reply Convert(const redisReply& raw) {
  Reply reply;
  if (raw.type == REDIS_REPLY_INTEGER) reply.integer = raw.integer;
  if (raw.str != nullptr) reply.text.emplace(raw.str, raw.len);
  for (size_t index = 0; index < raw.elements; ++index) {
    reply.elements.push_back(Convert(*raw.element[index]));
  }
  return reply;
}

}  // namespace

absl::StatusOr<Address> ParseAddress(absl::string_view url) {
  // The URL is not quoted, since it may hold a password.
  absl::Status malformed = Refuse(
      REASON_INVALID_ARGUMENT, "a Redis address is unix:/path or redis://[:password@]host[:port]");
  if (absl::ConsumePrefix(&url, "unix:")) {
    if (url.empty()) return malformed;
    // hiredis would cut it short in silence.
    if (url.size() >= sizeof(sockaddr_un::sun_path)) {
      return Refuse(REASON_INVALID_ARGUMENT, "the path of Redis's socket is too long");
    }
    return Address{.socket_path = std::string(url)};
  }
  if (!absl::ConsumePrefix(&url, "redis://")) return malformed;

  Address address{.port = kDefaultPort};
  if (const size_t at = url.rfind('@'); at != absl::string_view::npos) {
    if (url.front() != ':') return malformed;
    address.password = std::string(url.substr(1, at - 1));
    url.remove_prefix(at + 1);
  }
  if (const size_t colon = url.rfind(':'); colon != absl::string_view::npos && url.back() != ']') {
    if (!absl::SimpleAtoi(url.substr(colon + 1), &address.port)) return malformed;
    url = url.substr(0, colon);
  }
  // hiredis takes an IPv6 address without its brackets.
  if (absl::ConsumePrefix(&url, "[") && !absl::ConsumeSuffix(&url, "]")) return malformed;
  if (url.empty() || absl::StrContains(url, '/') || address.port < 1 || address.port > UINT16_MAX) {
    return malformed;
  }
  address.host = std::string(url);
  return address;
}

Connection::Connection(Address address)
    : address_(std::move(address)), context_(nullptr, redisFree) {
  // hiredis writes without MSG_NOSIGNAL, so a closed socket would end the process.
  std::signal(SIGPIPE, SIG_IGN);
}

absl::StatusOr<Reply> Connection::Command(const std::vector<absl::string_view>& arguments) {
  // Between commands there is nothing to read, unless the server has hung up.
  if (context_ == nullptr || Readable(absl::ZeroDuration())) RETURN_IF_ERROR(Open());
  return Exchange(arguments);
}

absl::StatusOr<std::optional<Reply>> Connection::Receive(absl::Duration wait) {
  if (context_ == nullptr) return Refuse(REASON_UNAVAILABLE, "Redis is not connected");
  void* raw = nullptr;
  if (redisGetReplyFromReader(context_.get(), &raw) != REDIS_OK) return Discard();
  if (raw == nullptr) {
    if (!Readable(wait)) return std::nullopt;
    if (redisGetReply(context_.get(), &raw) != REDIS_OK) return Discard();
  }
  ASSIGN_OR_RETURN(Reply reply, Take(raw));
  return reply;
}

absl::Status Connection::Open() {
  context_.reset(address_.socket_path.empty()
                     ? redisConnectWithTimeout(address_.host.c_str(), address_.port, kTimeout)
                     : redisConnectUnixWithTimeout(address_.socket_path.c_str(), kTimeout));
  if (context_ == nullptr || context_->err != 0 ||
      redisSetTimeout(context_.get(), kTimeout) != REDIS_OK) {
    return Discard();
  }
  if (address_.password.empty()) return absl::OkStatus();
  absl::Status status = Exchange({"AUTH", address_.password}).status();
  if (!status.ok()) context_.reset();
  // Redis's own words may repeat the password.
  return absl::IsInternal(status) ? Refuse(REASON_INTERNAL, "Redis refused the password") : status;
}

absl::StatusOr<Reply> Connection::Exchange(const std::vector<absl::string_view>& arguments) {
  std::vector<const char*> values;
  std::vector<size_t> sizes;
  for (const absl::string_view argument : arguments) {
    values.push_back(argument.data());
    sizes.push_back(argument.size());
  }
  return Take(redisCommandArgv(context_.get(), static_cast<int>(sizes.size()), values.data(),
                               sizes.data()));
}

absl::StatusOr<Reply> Connection::Take(void* raw_reply) {
  if (raw_reply == nullptr) return Discard();
  const std::unique_ptr<redisReply, void (*)(void*)> raw(static_cast<redisReply*>(raw_reply),
                                                         freeReplyObject);
  if (raw->type != REDIS_REPLY_ERROR) return Convert(*raw);
  if (!IsOutage(raw->str)) return Refuse(REASON_INTERNAL, "Redis answered: ", raw->str);
  context_.reset();
  return Refuse(REASON_UNAVAILABLE, "Redis is unavailable: ", raw->str);
}

bool Connection::Readable(absl::Duration wait) const {
  pollfd socket{.fd = context_->fd, .events = POLLIN};
  return poll(&socket, 1, static_cast<int>(absl::ToInt64Milliseconds(wait))) > 0;
}

absl::Status Connection::Discard() {
  absl::Status status =
      Refuse(REASON_UNAVAILABLE,
             "Redis is unavailable: ", context_ == nullptr ? "out of memory" : context_->errstr);
  context_.reset();
  return status;
}

}  // namespace madang::redis
