// A private PostgreSQL on a Unix socket, with fsync on. It has no TCP port, and shares nothing with
// the system's cluster but the programs.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "libs/local/folders.h"
#include "libs/local/part.h"

namespace madang::local {

// The path of `name`, such as "psql" or "pgbench": in Debian's newest PostgreSQL, or else as it is,
// for a search of PATH.
std::string PostgresProgram(const std::string& name);

// address() is a libpq connection string.
class Postgres final : public Part {
 public:
  // Starts the cluster in `data`/postgres, making it on first use. Root runs it as `postgres`; if
  // that user cannot reach `data`, the folder is a link into /var/lib/madang, and a log line says
  // so.
  static absl::StatusOr<std::unique_ptr<Postgres>> Open(const std::filesystem::path& data);

  ~Postgres() override { Stop(); }

  absl::Status Start() override;

  // The connection string of another database in this cluster.
  std::string AddressOf(absl::string_view database) const;

 private:
  Postgres(const std::filesystem::path& data, std::filesystem::path home,
           std::optional<process::User> user, std::unique_ptr<SocketFolder> sockets);

  process::Command CommandFor(std::vector<std::string> arguments, int lock) const;
  absl::Status MakeCluster(int lock) const;

  std::filesystem::path home_;
  std::optional<process::User> user_;
  std::unique_ptr<SocketFolder> sockets_;
};

}  // namespace madang::local
