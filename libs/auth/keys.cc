#include "libs/auth/keys.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <system_error>

#include "libs/base/status_macros.h"
#include "libs/crypto/crypto.h"
#include "libs/process/system.h"

namespace madang::auth {
namespace {

namespace fs = std::filesystem;
using process::SystemError;

constexpr size_t kSecretBytes = 32;

// None for the folder's other files.
std::optional<uint32_t> IdOf(const fs::path& path) {
  uint32_t id = 0;
  if (!absl::SimpleAtoi(path.stem().string(), &id)) return std::nullopt;
  if (path.filename() != KeyPath({}, id) && path.filename() != IssuerPath({}, id)) {
    return std::nullopt;
  }
  return id;
}

absl::Status Damaged(const fs::path& path, absl::string_view cause) {
  return absl::FailedPreconditionError(absl::StrCat("cannot use ", path.string(), ": ", cause));
}

}  // namespace

fs::path KeyPath(const fs::path& folder, uint32_t id) { return folder / absl::StrCat(id, ".key"); }

fs::path IssuerPath(const fs::path& folder, uint32_t id) {
  return folder / absl::StrCat(id, ".issuer");
}

absl::StatusOr<KeyFiles> ReadKeyFiles(const fs::path& folder) try {
  KeyFiles files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!IdOf(entry.path())) continue;
    std::ifstream file(entry.path());
    if (!file && errno == ENOENT) continue;  // Retired since the folder was listed.
    if (!file) return SystemError("read the key " + entry.path().string(), errno);
    files[entry.path()].assign(std::istreambuf_iterator<char>(file), {});
  }
  return files;
} catch (const std::system_error& error) {
  return SystemError("read the keys in " + folder.string(), error.code().value());
}

absl::StatusOr<KeyRing> ParseKeyFiles(const KeyFiles& files) {
  KeyRing ring;
  for (const auto& [path, text] : files) {
    if (path.extension() == ".issuer") {
      absl::StatusOr<Issuer> issuer = Issuer::Parse(text);
      if (!issuer.ok()) return Damaged(path, issuer.status().message());
      ring.issuers.emplace(*IdOf(path), *std::move(issuer));
      continue;
    }
    const absl::string_view secret = absl::StripAsciiWhitespace(text);
    if (secret.size() < kSecretBytes) {
      return Damaged(path, absl::StrCat("it is shorter than ", kSecretBytes, " bytes"));
    }
    ring.keys.push_back({*IdOf(path), std::string(secret)});
  }
  if (ring.keys.empty()) return absl::NotFoundError("the keys folder has no signing key");
  std::ranges::sort(ring.keys, std::greater(), &Key::id);
  return ring;
}

absl::StatusOr<KeyRing> LoadKeys(const fs::path& folder) {
  ASSIGN_OR_RETURN(const KeyFiles files, ReadKeyFiles(folder));
  return ParseKeyFiles(files);
}

absl::StatusOr<KeyRing> LoadOrCreateKeys(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) return SystemError("make the keys folder " + folder.string(), error.value());
  ASSIGN_OR_RETURN(const KeyFiles files, ReadKeyFiles(folder));
  if (!files.empty()) return ParseKeyFiles(files);
  absl::Status written = WriteKeyFile(KeyPath(folder, 1), crypto::RandomSecret() + "\n");
  if (!written.ok() && !absl::IsAlreadyExists(written)) return written;
  return LoadKeys(folder);
}

// The text is written under another name. link() then lets exactly one of any racers win.
absl::Status WriteKeyFile(const fs::path& path, absl::string_view text) {
  const auto failure = [&] { return SystemError("write " + path.string(), errno); };
  const process::Descriptor folder(open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  struct stat owner{};
  if (!folder.valid() || fstat(folder.get(), &owner) != 0) return failure();
  std::string draft = path.parent_path() / "draft-XXXXXX";
  const process::Descriptor file(mkostemp(draft.data(), O_CLOEXEC));  // With mode 0600.
  if (!file.valid()) return failure();
  const absl::Cleanup remove_draft = [&] { unlink(draft.c_str()); };
  // A key that root keeps for itself would sign tokens that no service could verify.
  if (geteuid() == 0 && fchown(file.get(), owner.st_uid, owner.st_gid) != 0) return failure();
  if (write(file.get(), text.data(), text.size()) != std::ssize(text) || fsync(file.get()) != 0) {
    return failure();
  }
  if (link(draft.c_str(), path.c_str()) != 0) {
    return errno == EEXIST ? absl::AlreadyExistsError(path.string() + " exists") : failure();
  }
  return fsync(folder.get()) == 0 ? absl::OkStatus() : failure();
}

}  // namespace madang::auth
