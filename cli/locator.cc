#include "cli/locator.h"

#include <pwd.h>
#include <unistd.h>

#include "libs/auth/keys.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/local/record.h"
#include "libs/local/service.h"
#include "libs/process/system.h"

namespace madang::cli {

std::filesystem::path DefaultDataFolder() {
  constexpr char kName[] = ".madang";
  const char* const home = std::getenv("HOME");
  if (access(kName, F_OK) == 0 || access(".", W_OK) == 0 || home == nullptr) return kName;
  return std::filesystem::path(home) / kName;
}

Flag Locator::DataFlag() { return {"--data", &data, "The data folder of `madang dev`"}; }

Flag Locator::PortFlag() {
  return {"--port", &port, "The first of four ports: room, quest, inventory, HTTP (default 7400)"};
}

Flag Locator::DatabaseFlag() {
  return {"--database", &database, "PostgreSQL's connection string or URI"};
}

Flag Locator::KeysFlag() { return {"--keys", &keys, "The folder of the keys that sign tokens"}; }

Flag Locator::ContentFlag() {
  return {"--content", &content.folders,
          "A folder of game files (default: the sample game); repeat it to lay one over another"};
}

Flag Locator::ConfigFlag() {
  return {"--config", &content.config, "The settings file (default: config.json, if there is one)"};
}

Flag Locator::ActorFlag() {
  return {"--by", &actor, "Your name, for the record (default: your login name)"};
}

absl::StatusOr<int> Locator::FindPort() const {
  const absl::StatusOr<local::Record> record = local::ReadRecord(data);
  return ChoosePort(port, record.ok() ? std::optional(record->port) : std::nullopt);
}

absl::StatusOr<Database> Locator::FindDatabase() const {
  if (!database.empty()) return Database{.address = database};
  ASSIGN_OR_RETURN(const local::Record record, local::ReadRecord(data));
  absl::StatusOr<process::Descriptor> lock = process::LockFolder(data, absl::ZeroDuration());
  if (!lock.ok()) return Database{.address = record.database};
  ASSIGN_OR_RETURN(auto server, local::Postgres::Open(data));
  return Database{
      .address = server->address(), .lock = *std::move(lock), .server = std::move(server)};
}

std::filesystem::path Locator::FindKeys() const {
  return keys.empty() ? local::KeysFolder(data) : keys;
}

absl::StatusOr<std::shared_ptr<const auth::Tokens>> Locator::OpenTokens() const {
  const std::filesystem::path folder = FindKeys();
  const absl::StatusOr<auth::KeyFiles> files = auth::ReadKeyFiles(folder);
  std::error_code error;
  if (files.ok() ? files->empty() : !std::filesystem::exists(folder, error) && !error) {
    return Refuse(
        REASON_INVALID_ARGUMENT, "there are no keys in ", folder.string(),
        ": run `madang dev` or `madang init` first, or name the folder with --data or --keys");
  }
  return auth::Tokens::Open(folder);
}

content::LoadOptions Locator::FindContent() const {
  const absl::StatusOr<local::Record> record = local::ReadRecord(data);
  if (!content.folders.empty() || !content.config.empty() || !record.ok()) return content;
  return {.folders = record->content, .config = record->config};
}

std::string Locator::FindActor() const {
  if (!actor.empty()) return actor;
  const passwd* const user = getpwuid(getuid());
  return user != nullptr ? user->pw_name : absl::StrCat("user ", getuid());
}

absl::Status Locator::AdviseOnKeys(const absl::Status& status) const {
  if (ReasonOf(status) != REASON_TOKEN_INVALID) return status;
  return Refuse(REASON_TOKEN_INVALID, "the stack does not trust the keys in ", FindKeys().string(),
                ": name its own with --data or --keys");
}

absl::StatusOr<int> ChoosePort(std::optional<int> flag, std::optional<int> other) {
  constexpr int kHighest = 65536 - local::kPortCount;
  const int port = flag.value_or(other.value_or(local::kDefaultFirstPort));
  if (port < 1 || port > kHighest) {
    return Refuse(REASON_INVALID_ARGUMENT, "the first port must be from 1 to ", kHighest, ", not ",
                  port);
  }
  return port;
}

}  // namespace madang::cli
