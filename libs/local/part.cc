#include "libs/local/part.h"

#include <fcntl.h>

#include <fstream>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::local {
namespace {

// Long enough for PostgreSQL to recover from a crash on a busy machine.
constexpr absl::Duration kStartLimit = absl::Minutes(3);

std::string LastWords(const std::filesystem::path& log) {
  if (log.empty()) return "";
  std::string last;
  std::ifstream lines(log);
  for (std::string line; std::getline(lines, line);) last = line;
  return absl::StrCat("; ", log.string(), " ends with: ", last);
}

}  // namespace

Part::Part(std::string name, std::string address, std::filesystem::path log, int stop_signal)
    : name_(std::move(name)),
      address_(std::move(address)),
      log_(std::move(log)),
      stop_signal_(stop_signal) {}

void Part::Stop() {
  if (child_ != nullptr) child_->Stop(stop_signal_);
}

void Part::Kill() {
  if (child_ != nullptr) child_->Stop(SIGKILL);
}

void Part::Signal(int signal) {
  if (child_ != nullptr) child_->Signal(signal);
}

absl::Status Part::Launch(process::Command command, absl::FunctionRef<bool()> answers) {
  process::Descriptor log;
  if (!log_.empty()) {
    log = process::Descriptor(open(log_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    if (!log.valid()) return process::SystemError("write " + log_.string(), errno);
    command.output = log.get();
  }
  ASSIGN_OR_RETURN(child_, process::Child::Start(command));
  if (!process::WaitUntil([&] { return !Running() || answers(); }, kStartLimit)) {
    child_->Stop(command.death_signal);
    return Refuse(REASON_UNAVAILABLE, name_, " did not answer within ",
                  absl::FormatDuration(kStartLimit), LastWords(log_));
  }
  if (!Running()) return Refuse(REASON_UNAVAILABLE, name_, " ended as it started", LastWords(log_));
  return absl::OkStatus();
}

}  // namespace madang::local
