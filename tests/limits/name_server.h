// A DNS server on loopback that gives every name the same IPv4 addresses, as Compose or a headless
// service would for one name. With no address, the name does not exist.

#pragma once

#include <absl/strings/str_cat.h>
#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "libs/base/check.h"
#include "libs/process/descriptor.h"

namespace madang::test {

class NameServer {
 public:
  NameServer() {
    socklen_t size = sizeof address_;
    auto* const address = reinterpret_cast<sockaddr*>(&address_);
    CHECK(bind(socket_.get(), address, size) == 0 &&
          getsockname(socket_.get(), address, &size) == 0);
    thread_ = std::jthread([this] { Serve(); });
  }
  ~NameServer() { shutdown(socket_.get(), SHUT_RD); }

  // What gRPC takes in place of "host:port" to ask this server.
  std::string Target(int port) const {
    return absl::StrCat("dns://127.0.0.1:", ntohs(address_.sin_port), "/replicas.test:", port);
  }

  void List(std::vector<std::string> hosts) {
    const std::lock_guard lock(mutex_);
    hosts_ = std::move(hosts);
  }

 private:
  void Serve() {
    std::array<char, 512> query{};
    sockaddr asker{};
    socklen_t asker_size = sizeof asker;
    ssize_t size = 0;
    while ((size = recvfrom(socket_.get(), query.data(), query.size(), 0, &asker, &asker_size)) >
           0) {
      const std::string answer = Answer(std::string(query.data(), size));
      sendto(socket_.get(), answer.data(), answer.size(), 0, &asker, asker_size);
    }
  }

  // RFC 1035: the query with other flags and counts, and then the records.
  std::string Answer(std::string message) {
    using std::string_literals::operator""s;
    constexpr size_t kHeaderBytes = 12;
    message.resize(message.find('\0', kHeaderBytes) + 5);
    const bool asks_for_ipv4 = message[message.size() - 3] == 1;
    const std::lock_guard lock(mutex_);
    message.replace(2, 10, "\x81\x80\0\1\0\0\0\0\0\0"s);
    if (hosts_.empty()) message[3] = '\x83';
    if (!asks_for_ipv4) return message;
    message[7] = static_cast<char>(hosts_.size());
    for (const std::string& host : hosts_) {
      const in_addr_t address = inet_addr(host.c_str());
      message += "\xc0\x0c\0\1\0\1\0\0\0\0\0\4"s;
      message.append(reinterpret_cast<const char*>(&address), sizeof address);
    }
    return message;
  }

  const process::Descriptor socket_{socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
  sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  std::mutex mutex_;
  std::vector<std::string> hosts_;
  std::jthread thread_;
};

}  // namespace madang::test
