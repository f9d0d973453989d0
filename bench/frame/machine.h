// What a benchmark asks of Linux: a process's use of the machine, cores and open files.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>
#include <sched.h>
#include <sys/types.h>

namespace madang::bench {

struct Usage {
  // User and system time, of all its threads.
  absl::Duration cpu;
  double rss_mib = 0;
};

absl::StatusOr<Usage> UsageOf(pid_t process);

// Keeps a server and its load apart. While it lives, the calling thread has the second of the cores
// that it may use; every thread of `server` stays on the first for good.
class CorePair {
 public:
  CorePair();
  CorePair(const CorePair&) = delete;
  CorePair& operator=(const CorePair&) = delete;
  ~CorePair();

  absl::Status Split(pid_t server);

 private:
  cpu_set_t allowed_{};
};

}  // namespace madang::bench
