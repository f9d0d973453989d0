#include "libs/postgres/deadline.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <mutex>
#include <thread>
#include <vector>

#include "libs/base/periodic.h"

namespace madang::postgres {
namespace {

struct Watchdog {
  std::mutex mutex;
  std::vector<const SocketDeadline*> deadlines;
  std::jthread thread = RunEvery(absl::Milliseconds(500), [this] {
    const std::lock_guard lock(mutex);
    for (const SocketDeadline* deadline : deadlines) deadline->Enforce();
  });
};

Watchdog& TheWatchdog() {
  // Never destroyed: other threads may still run statements while the process exits.
  static auto* const watchdog = new Watchdog;
  return *watchdog;
}

}  // namespace

SocketDeadline::SocketDeadline(int socket, absl::Duration limit)
    : socket_(fcntl(socket, F_DUPFD_CLOEXEC, 0)),
      end_(std::chrono::steady_clock::now() + absl::ToChronoNanoseconds(limit)) {
  const std::lock_guard lock(TheWatchdog().mutex);
  TheWatchdog().deadlines.push_back(this);
}

SocketDeadline::~SocketDeadline() {
  const std::lock_guard lock(TheWatchdog().mutex);
  std::erase(TheWatchdog().deadlines, this);
  if (socket_ >= 0) close(socket_);
}

void SocketDeadline::Enforce() const {
  if (std::chrono::steady_clock::now() >= end_) shutdown(socket_, SHUT_RDWR);
}

}  // namespace madang::postgres
