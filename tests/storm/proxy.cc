#include "tests/storm/proxy.h"

#include <absl/time/clock.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>

#include "libs/base/check.h"
#include "libs/local/service.h"

namespace madang::storm {
namespace {

// HTTP/2's pings and window updates are shorter.
constexpr ssize_t kShortestReplyBytes = 64;
// Meanwhile more requests arrive and are committed.
constexpr absl::Duration kSilence = absl::Milliseconds(30);

process::Descriptor NewSocket() {
  process::Descriptor descriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int on = 1;
  CHECK(setsockopt(descriptor.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on)) == 0);
  return descriptor;
}

// Calls bind or connect.
bool AtLoopback(decltype(&connect) call, int socket, int port) {
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  return call(socket, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
}

}  // namespace

Proxy::Proxy(int server_port) : server_port_(server_port), listener_(NewSocket()) {
  CHECK(AtLoopback(bind, listener_.get(), 0) && listen(listener_.get(), SOMAXCONN) == 0);
  acceptor_ = std::jthread(&Proxy::Accept, this);
}

Proxy::~Proxy() { shutdown(listener_.get(), SHUT_RDWR); }

std::string Proxy::address() const {
  sockaddr_in address{};
  socklen_t size = sizeof(address);
  CHECK(getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  return local::LoopbackAddress(ntohs(address.sin_port));
}

void Proxy::Link::Cut() const {
  shutdown(client.get(), SHUT_RDWR);
  shutdown(server.get(), SHUT_RDWR);
}

void Proxy::Accept() {
  while (true) {
    process::Descriptor client(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!client.valid() && errno == EINVAL) return;
    process::Descriptor server = NewSocket();
    if (!client.valid() || !AtLoopback(connect, server.get(), server_port_)) continue;
    links_.remove_if([](const Link& link) { return link.ended.load(); });
    Link& link = links_.emplace_back();
    link.client = std::move(client);
    link.server = std::move(server);
    link.requests = std::jthread([&] { Copy(link, link.client.get(), link.server.get()); });
    link.replies = std::jthread([&] { Copy(link, link.server.get(), link.client.get()); });
  }
}

void Proxy::Copy(Link& link, int from, int to) {
  std::array<char, 16384> buffer{};
  while (true) {
    const ssize_t size = recv(from, buffer.data(), buffer.size(), 0);
    if (from == link.server.get() && size >= kShortestReplyBytes && TakeLoss()) {
      absl::SleepFor(kSilence);
      break;
    }
    if (size <= 0 || send(to, buffer.data(), size, MSG_NOSIGNAL) != size) break;
  }
  link.Cut();
  link.ended = true;
}

bool Proxy::TakeLoss() {
  int due = losses_due_;
  return due > 0 && losses_due_.compare_exchange_strong(due, due - 1);
}

}  // namespace madang::storm
