#include "bench/realtime/tcp_counts.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "libs/base/check.h"

namespace madang::bench {

int64_t TcpBytesReceived(int socket) {
  tcp_info info{};
  socklen_t size = sizeof info;
  CHECK(getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) == 0);
  return static_cast<int64_t>(info.tcpi_bytes_received);
}

}  // namespace madang::bench
