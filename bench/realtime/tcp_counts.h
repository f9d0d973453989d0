// The kernel's counters of a TCP socket. Its header cannot share a file with Asio's.

#pragma once

#include <cstdint>

namespace madang::bench {

int64_t TcpBytesReceived(int socket);

}  // namespace madang::bench
