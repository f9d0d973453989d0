#include "libs/operations/peer_address.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "libs/base/refusal.h"

namespace madang::operations {
namespace {

// A pod's name means nothing to other pods, so it is looked up here.
std::string OwnHost(int family) {
  std::array<char, NI_MAXHOST> host{};
  gethostname(host.data(), host.size() - 1);
  const addrinfo wanted{.ai_family = family};
  addrinfo* found = nullptr;
  if (getaddrinfo(host.data(), nullptr, &wanted, &found) != 0) return host.data();
  getnameinfo(found->ai_addr, found->ai_addrlen, host.data(), host.size(), nullptr, 0,
              NI_NUMERICHOST);
  const bool is_ipv6 = found->ai_family == AF_INET6;
  freeaddrinfo(found);
  return is_ipv6 ? absl::StrCat("[", host.data(), "]") : host.data();
}

// The IPv4 address of the first interface that leads to other machines.
std::optional<std::string> OutwardHost() {
  ifaddrs* all = nullptr;
  if (getifaddrs(&all) != 0) return std::nullopt;
  std::optional<std::string> found;
  for (const ifaddrs* each = all; each != nullptr && !found; each = each->ifa_next) {
    std::array<char, NI_MAXHOST> host{};
    if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
        each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET &&
        getnameinfo(each->ifa_addr, sizeof(sockaddr_in), host.data(), host.size(), nullptr, 0,
                    NI_NUMERICHOST) == 0) {
      found = host.data();
    }
  }
  freeifaddrs(all);
  return found;
}

// Debian gives every machine's own name the address 127.0.1.1. Nodes that shared an address would
// call themselves, and strike each other off the roster.
std::string ReachableHost(int family) {
  const std::string host = OwnHost(family);
  const bool loopback = absl::StartsWith(host, "127.") || host == "[::1]";
  return loopback ? OutwardHost().value_or(host) : host;
}

}  // namespace

std::string PeerAddress(const std::string& listen_address, int port) {
  std::string host = listen_address.substr(0, listen_address.rfind(':'));
  if (host == "0.0.0.0") host = ReachableHost(AF_INET);
  if (host == "[::]") host = ReachableHost(AF_UNSPEC);
  return absl::StrCat(host, ":", port);
}

absl::Status CheckPeerAddress(const std::string& address) {
  const size_t colon = address.rfind(':');
  int port = 0;
  const bool has_both = colon != std::string::npos && colon > 0 &&
                        absl::SimpleAtoi(address.substr(colon + 1), &port) && port > 0 &&
                        port < 65536;
  if (address.empty() || has_both) return absl::OkStatus();
  return Refuse(REASON_INVALID_ARGUMENT, "the peer address must be host:port, not \"", address,
                "\"");
}

}  // namespace madang::operations
