// How a command finds the stack that it acts on. Each setting comes from its flag, or else its
// variable, or else what `madang dev` recorded in the data folder.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "libs/auth/tokens.h"
#include "libs/content/loader/load.h"
#include "libs/local/postgres.h"

namespace madang::cli {

struct Database {
  std::string address;
  // Where the data folder's stack was not running, its PostgreSQL runs for as long as these live.
  process::Descriptor lock;
  std::unique_ptr<local::Postgres> server;
};

// .madang in the working folder, or in the home folder where it could not be made.
std::filesystem::path DefaultDataFolder();

// A command lists the flags of the settings that it uses.
struct Locator {
  Flag DataFlag();
  Flag PortFlag();
  Flag DatabaseFlag();
  Flag KeysFlag();
  Flag ContentFlag();
  Flag ConfigFlag();
  Flag ActorFlag();

  // The first port, or 7400 if nothing names one.
  absl::StatusOr<int> FindPort() const;
  absl::StatusOr<Database> FindDatabase() const;
  std::filesystem::path FindKeys() const;
  // Never makes a key: no stack would accept its tokens.
  absl::StatusOr<std::shared_ptr<const auth::Tokens>> OpenTokens() const;
  content::LoadOptions FindContent() const;
  // Who is acting, for the record: the user's login name unless another is given.
  std::string FindActor() const;

  // Says what to do if `status` refuses a token that was signed here. Any other passes unchanged.
  absl::Status AdviseOnKeys(const absl::Status& status) const;

  std::filesystem::path data = DefaultDataFolder();
  std::optional<int> port;
  std::string database;
  std::filesystem::path keys;
  content::LoadOptions content;
  std::string actor;
};

// The first port: `flag`, or else `other`, or else 7400. Refuses one that leaves no room for four.
absl::StatusOr<int> ChoosePort(std::optional<int> flag, std::optional<int> other);

}  // namespace madang::cli
