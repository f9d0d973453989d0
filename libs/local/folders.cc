#include "libs/local/folders.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>

#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::local {
namespace {

namespace fs = std::filesystem;

bool SuitsSockets(const std::string& folder) {
  // Counts the closing NUL too.
  constexpr size_t kLongestName = sizeof "/.s.PGSQL.5432";
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("/._-", c);
  };
  return folder.size() + kLongestName <= sizeof sockaddr_un::sun_path &&
         std::ranges::all_of(folder, is_plain);
}

}  // namespace

absl::Status MakeFolder(const fs::path& folder, mode_t mode) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms{mode}, error);
  return error ? process::SystemError("make " + folder.string(), error.value()) : absl::OkStatus();
}

absl::StatusOr<fs::path> MakeUniqueFolder(const fs::path& parent,
                                          std::optional<process::User> owner) {
  std::string folder = parent / "madang-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return process::SystemError("make a folder in " + parent.string(), errno);
  }
  RETURN_IF_ERROR(GiveTo(folder, owner));
  return folder;
}

absl::Status GiveTo(const fs::path& path, std::optional<process::User> owner) {
  if (!owner || lchown(path.c_str(), owner->uid, owner->gid) == 0) return absl::OkStatus();
  return process::SystemError("change the owner of " + path.string(), errno);
}

absl::StatusOr<std::unique_ptr<SocketFolder>> SocketFolder::Choose(
    const fs::path& wanted, std::optional<process::User> owner) {
  if (SuitsSockets(wanted)) return std::make_unique<SocketFolder>(wanted, false);
  // Not TMPDIR, which may be just as long.
  ASSIGN_OR_RETURN(fs::path folder, MakeUniqueFolder("/tmp", owner));
  return std::make_unique<SocketFolder>(std::move(folder), true);
}

SocketFolder::~SocketFolder() {
  std::error_code ignored;
  if (temporary_) fs::remove_all(path_, ignored);
}

}  // namespace madang::local
