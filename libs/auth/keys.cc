#include "libs/auth/keys.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <openssl/rand.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "libs/base/check.h"
#include "libs/base/status_macros.h"

namespace madang::auth {
namespace {

namespace fs = std::filesystem;

constexpr size_t kSecretBytes = 32;

absl::Status Failure(absl::string_view action, const fs::path& path, int error = errno) {
  return absl::FailedPreconditionError(absl::StrCat("cannot ", action, " ", path.string(), ": ",
                                                    std::generic_category().message(error)));
}

absl::StatusOr<Key> ReadKey(uint32_t id, const fs::path& path) {
  std::ifstream file(path);
  if (!file) return Failure("read the key", path);
  Key key{.id = id};
  std::getline(file, key.secret);
  absl::StripAsciiWhitespace(&key.secret);
  return key;
}

absl::StatusOr<std::vector<Key>> LoadKeys(const fs::path& folder) {
  std::error_code error;
  std::vector<Key> keys;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const fs::path& path = entry.path();
    uint32_t id = 0;
    if (path.extension() != ".key" || !absl::SimpleAtoi(path.stem().string(), &id)) continue;
    ASSIGN_OR_RETURN(keys.emplace_back(), ReadKey(id, path));
    if (keys.back().secret.size() < kSecretBytes) {
      return absl::FailedPreconditionError(
          absl::StrCat("the key ", path.string(), " is shorter than ", kSecretBytes, " bytes"));
    }
  }
  if (error) return Failure("read the keys folder", folder, error.value());
  std::ranges::sort(keys, std::greater(), &Key::id);
  return keys;
}

std::string RandomSecret() {
  std::string bytes(kSecretBytes, '\0');
  CHECK(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), kSecretBytes) == 1);
  return absl::BytesToHexString(bytes);
}

// The key is written whole under another name. link() then lets exactly one of the racers win.
absl::Status CreateFirstKey(const fs::path& folder) {
  std::string draft = folder / "draft-XXXXXX";
  const int file = mkostemp(draft.data(), O_CLOEXEC);  // With mode 0600.
  if (file < 0) return Failure("write a key in", folder);
  const absl::Cleanup remove_draft = [&] {
    close(file);
    unlink(draft.c_str());
  };
  const std::string line = RandomSecret() + "\n";
  if (write(file, line.data(), line.size()) != std::ssize(line) || fsync(file) != 0 ||
      (link(draft.c_str(), (folder / "1.key").c_str()) != 0 && errno != EEXIST)) {
    return Failure("write a key in", folder);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Key>> LoadOrCreateKeys(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) return Failure("make the keys folder", folder, error.value());
  ASSIGN_OR_RETURN(std::vector<Key> keys, LoadKeys(folder));
  if (!keys.empty()) return keys;
  RETURN_IF_ERROR(CreateFirstKey(folder));
  return LoadKeys(folder);
}

}  // namespace madang::auth
