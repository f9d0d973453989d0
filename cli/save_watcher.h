// Reloads a running stack whenever its content is saved.

#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "cli/remote.h"
#include "libs/content/loader/load.h"

namespace madang::cli {

// It compares files' times and sizes, which unlike change events also works on shared and network
// folders. A folder's own time shows files that are added, removed or saved by renaming.
class SaveWatcher {
 public:
  // `running` is what the stack was started with.
  SaveWatcher(content::LoadOptions files, const content::Loaded& running, Remote stack);

  // Call a few times a second. Once the files have changed and then stayed as they are from one
  // call to the next, it prints their errors or reloads them.
  void Poll();

 private:
  // The inode, the size and the time of the last change; zeros for what is missing.
  using Stamp = std::tuple<uint64_t, int64_t, int64_t, int64_t>;
  using Stamps = std::map<std::string, Stamp>;

  Stamps ReadStamps() const;
  // Returns false if it should be tried again.
  bool Apply(const content::Loaded& game);

  const content::LoadOptions files_;
  const Remote stack_;
  std::vector<std::string> paths_;
  Stamps seen_;
  Stamps loaded_;
  // The last outcome that was printed. Nothing is said twice in a row.
  std::string version_;
  std::vector<content::Diagnostic> faults_;
  absl::Status failure_;
};

}  // namespace madang::cli
