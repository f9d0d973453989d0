#include "libs/auth/key_changes.h"

#include <absl/functional/function_ref.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/time/clock.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "libs/auth/keys.h"
#include "libs/auth/tokens.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "libs/crypto/crypto.h"
#include "libs/process/system.h"

namespace madang::auth {
namespace {

namespace fs = std::filesystem;

// One change a line, with tabs between the fields. An actor holds no control character.
constexpr const char* kHistoryFile = "history";
const absl::Duration kTimeToSwitchKeys = 3 * kKeyPollPeriod;

// Runs `change` under the folder's lock, and records it under the id that it returns.
absl::StatusOr<uint32_t> Change(
    const fs::path& folder, const std::string& actor, absl::string_view action,
    absl::FunctionRef<absl::StatusOr<uint32_t>(const KeyRing&)> change) {
  RETURN_IF_ERROR(CheckIdText("the name of who makes the change", actor));
  ASSIGN_OR_RETURN(const process::Descriptor lock, process::LockFolder(folder, absl::Seconds(30)));
  ASSIGN_OR_RETURN(const KeyRing ring, LoadKeys(folder));
  // Opened first, so that a change that cannot be recorded is not made.
  const fs::path path = folder / kHistoryFile;
  if (!fs::exists(path)) RETURN_IF_ERROR(WriteKeyFile(path, ""));
  const process::Descriptor history(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!history.valid()) return process::SystemError("write " + path.string(), errno);

  ASSIGN_OR_RETURN(const uint32_t id, change(ring));
  const std::string line =
      absl::StrCat(SpellTime(absl::Now()), "\t", actor, "\t", action, "\t", id, "\n");
  if (write(history.get(), line.data(), line.size()) != std::ssize(line) ||
      fsync(history.get()) != 0) {
    return process::SystemError("record the change, which is made, in " + path.string(), errno);
  }
  return id;
}

uint32_t NextId(const fs::path& folder, const KeyRing& ring) {
  uint32_t highest = ring.keys.front().id;
  for (const auto& [id, issuer] : ring.issuers) highest = std::max(highest, id);
  for (const KeyChange& change : ReadKeyHistory(folder)) highest = std::max(highest, change.id);
  return highest + 1;
}

void WaitUntilServicesSignWith(const fs::path& key) {
  const absl::Duration age =
      absl::FromChrono(fs::file_time_type::clock::now() - fs::last_write_time(key));
  absl::SleepFor(kTimeToSwitchKeys - std::max(age, absl::ZeroDuration()));
}

}  // namespace

absl::StatusOr<uint32_t> RotateKey(const fs::path& folder, const std::string& actor) {
  return Change(folder, actor, "rotate", [&](const KeyRing& ring) -> absl::StatusOr<uint32_t> {
    const uint32_t id = NextId(folder, ring);
    RETURN_IF_ERROR(WriteKeyFile(KeyPath(folder, id), crypto::RandomSecret() + "\n"));
    return id;
  });
}

absl::StatusOr<uint32_t> TrustIssuer(const fs::path& folder, const Issuer& issuer,
                                     const std::string& actor) {
  return Change(folder, actor, "trust", [&](const KeyRing& ring) -> absl::StatusOr<uint32_t> {
    const uint32_t id = NextId(folder, ring);
    RETURN_IF_ERROR(WriteKeyFile(IssuerPath(folder, id), issuer.Serialize()));
    return id;
  });
}

absl::Status RetireKey(const fs::path& folder, uint32_t id, const std::string& actor) {
  const auto retire = [&](const KeyRing& ring) -> absl::StatusOr<uint32_t> {
    const uint32_t signing = ring.keys.front().id;
    if (id == signing) {
      return Refuse(REASON_INVALID_ARGUMENT, "key ", id, " signs every new token: rotate first");
    }
    const bool outside = ring.issuers.contains(id);
    const fs::path path = outside ? IssuerPath(folder, id) : KeyPath(folder, id);
    if (!fs::exists(path))
      return Refuse(REASON_INVALID_ARGUMENT, "there is no key ", id,
                    ": `madang keys list` shows them");
    if (!outside) WaitUntilServicesSignWith(KeyPath(folder, signing));
    if (unlink(path.c_str()) != 0) return process::SystemError("delete " + path.string(), errno);
    return id;
  };
  return Change(folder, actor, "retire", retire).status();
}

std::vector<KeyChange> ReadKeyHistory(const fs::path& folder) {
  std::vector<KeyChange> changes;
  std::ifstream file(folder / kHistoryFile);
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    uint32_t id = 0;
    // A crash can leave a line unfinished.
    if (fields.size() != 4 || !absl::SimpleAtoi(fields[3], &id)) continue;
    changes.push_back({fields[0], fields[1], fields[2], id});
  }
  return changes;
}

}  // namespace madang::auth
