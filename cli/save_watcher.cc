#include "cli/save_watcher.h"

#include <sys/stat.h>

#include <iostream>
#include <utility>

#include "cli/operator.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::cli {
namespace {

absl::Status Reload(const Remote& remote) {
  ASSIGN_OR_RETURN(const Operator stack, Operator::Connect(remote));
  ASSIGN_OR_RETURN(const bool complete, stack.Reload());
  return complete ? absl::OkStatus() : Refuse(REASON_UNAVAILABLE, "a node was left out");
}

}  // namespace

SaveWatcher::SaveWatcher(content::LoadOptions files, const content::Loaded& running, Remote stack)
    : files_(std::move(files)),
      stack_(std::move(stack)),
      paths_(running.paths),
      version_(running.content->version()),
      faults_(running.diagnostics) {}

void SaveWatcher::Poll() {
  const Stamps stamps = ReadStamps();
  const bool settled = stamps == std::exchange(seen_, stamps);
  if (!settled || stamps == loaded_) return;
  const content::Loaded game = content::Load(files_);
  // A save is still going on.
  if (ReadStamps() != stamps) return;
  paths_ = game.paths;
  if (Apply(game)) loaded_ = stamps;
}

SaveWatcher::Stamps SaveWatcher::ReadStamps() const {
  Stamps stamps;
  for (const std::string& path : paths_) {
    struct stat file{};
    stat(path.c_str(), &file);
    stamps[path] = {file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
  }
  return stamps;
}

bool SaveWatcher::Apply(const content::Loaded& game) {
  const std::string version = game.content == nullptr ? "" : game.content->version();
  if (version == version_ && game.diagnostics == faults_ && failure_.ok()) return true;
  version_ = version;
  faults_ = game.diagnostics;
  if (game.content == nullptr) {
    for (const content::Diagnostic& fault : faults_) std::cout << fault.ToString() << '\n';
    std::cout << "the content has errors, so the version before keeps running" << std::endl;
    failure_ = absl::OkStatus();
    return true;
  }
  const absl::Status status = Reload(stack_);
  if (!status.ok() && status != failure_) {
    std::cout << "not reloaded yet: " << status.message() << std::endl;
  }
  failure_ = status;
  return status.ok();
}

}  // namespace madang::cli
