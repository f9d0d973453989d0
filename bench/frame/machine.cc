#include "bench/frame/machine.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <unistd.h>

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
  std::string line;
  if (!std::getline(std::ifstream(absl::StrCat("/proc/", process, "/stat")), line)) {
    return Refuse(REASON_UNAVAILABLE, "process ", process, " has ended");
  }
  // proc(5) numbers the fields from 1. The second is a name in brackets, which may hold spaces.
  const std::vector<std::string> fields = absl::StrSplit(line.substr(line.rfind(')') + 2), ' ');
  const auto field = [&](size_t number) { return std::stod(fields.at(number - 3)); };
  const auto system = [](int name) { return static_cast<double>(sysconf(name)); };
  return Usage{.cpu = absl::Seconds((field(14) + field(15)) / system(_SC_CLK_TCK)),
               .rss_mib = field(24) * system(_SC_PAGESIZE) / (1 << 20)};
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
