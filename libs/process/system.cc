#include "libs/process/system.h"

#include <absl/time/clock.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <random>
#include <ranges>
#include <system_error>

#include "libs/base/check.h"
#include "libs/base/refusal.h"

namespace madang::process {
namespace {

std::atomic<bool> stop_signalled = false;

}  // namespace

absl::Status SystemError(absl::string_view action, int error_number) {
  return Refuse(REASON_UNAVAILABLE, "cannot ", action, ": ",
                std::generic_category().message(error_number));
}

bool WaitUntil(absl::FunctionRef<bool()> condition, absl::Duration limit) {
  const absl::Time deadline = absl::Now() + limit;
  absl::Duration pause = absl::Milliseconds(1);
  while (!condition()) {
    if (absl::Now() >= deadline) return false;
    absl::SleepFor(pause);
    pause = std::min(pause * 2, absl::Milliseconds(50));
  }
  return true;
}

void CatchStopSignals() {
  struct sigaction action{};
  action.sa_handler = [](int) { stop_signalled = true; };
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool WaitForStopSignal(absl::Duration limit) {
  return WaitUntil([] { return stop_signalled.load(); }, limit);
}

absl::StatusOr<Descriptor> LockFolder(const std::filesystem::path& folder,
                                      absl::Duration patience) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock.valid()) return SystemError("open " + folder.string(), errno);
  if (!WaitUntil([&] { return flock(lock.get(), LOCK_EX | LOCK_NB) == 0; }, patience)) {
    return Refuse(REASON_BUSY, folder.string(), " is in use by another process");
  }
  return lock;
}

bool IsPortFree(int port) {
  const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  // As servers do: the closed connections of an earlier run do not make a port busy.
  const int on = 1;
  setsockopt(probe.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<uint16_t>(port)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  return bind(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

absl::StatusOr<int> FindFreePorts(int count) {
  std::random_device random;
  for (int attempt = 0; attempt < 100; ++attempt) {
    const int first = std::uniform_int_distribution(10'000, 32'000)(random);
    if (std::ranges::all_of(std::views::iota(first, first + count), IsPortFree)) return first;
  }
  return Refuse(REASON_UNAVAILABLE, "cannot find ", count, " free ports in a row");
}

absl::Status RaiseOpenFilesLimit() {
  rlimit limit{};
  CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
  limit.rlim_cur = limit.rlim_max;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    return SystemError("raise the limit on open files", errno);
  }
  return absl::OkStatus();
}

void WakeWithoutInterrupting() {
  // Where a sandbox refuses this, only speed is lost.
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
}

std::filesystem::path ThisProgram() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace madang::process
