#include "bench/frame/machine.h"

#include <absl/strings/str_cat.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <fstream>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::bench {
namespace {

absl::Status Pin(pid_t thread, int core) {
  cpu_set_t only{};
  CPU_SET(core, &only);
  // A thread may end between being listed and being pinned.
  if (sched_setaffinity(thread, sizeof only, &only) != 0 && errno != ESRCH) {
    return process::SystemError("pin a thread", errno);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Usage> UsageOf(pid_t process) {
  clockid_t clock = 0;
  timespec cpu{};
  std::ifstream memory(absl::StrCat("/proc/", process, "/statm"));
  double all_pages = 0;
  double resident_pages = 0;
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &cpu) != 0 ||
      !(memory >> all_pages >> resident_pages)) {
    return Refuse(REASON_UNAVAILABLE, "process ", process, " has ended");
  }
  return Usage{.cpu = absl::DurationFromTimespec(cpu),
               .rss_mib = resident_pages * getpagesize() / (1 << 20)};
}

CorePair::CorePair() { CHECK(sched_getaffinity(0, sizeof allowed_, &allowed_) == 0); }

CorePair::~CorePair() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

absl::Status CorePair::Split(pid_t server) {
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed_)) cores.push_back(core);
  }
  if (cores.size() < 2) return Refuse(REASON_INVALID_ARGUMENT, "this workload needs two cores");
  const std::string threads = absl::StrCat("/proc/", server, "/task");
  for (const auto& thread : std::filesystem::directory_iterator(threads)) {
    RETURN_IF_ERROR(Pin(std::stoi(thread.path().filename()), cores[0]));
  }
  return Pin(0, cores[1]);
}

}  // namespace madang::bench
