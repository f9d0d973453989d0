#include "libs/local/postgres.h"

#include <absl/strings/numbers.h>
#include <postgresql/libpq-fe.h>

#include <fstream>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"
#include "libs/telemetry/log.h"

namespace madang::local {
namespace {

namespace fs = std::filesystem;
using process::User;

constexpr char kDebianVersions[] = "/usr/lib/postgresql";
constexpr char kFallbackParent[] = "/var/lib/madang";

std::string ConnectionString(const fs::path& sockets, absl::string_view database) {
  return absl::StrCat("host=", sockets.string(), " port=5432 user=madang dbname=", database);
}

// PostgreSQL refuses to run as root.
absl::StatusOr<std::optional<User>> ChooseUser() {
  if (geteuid() != 0) return std::nullopt;
  if (const std::optional<User> user = process::FindUser("postgres")) return user;
  return Refuse(REASON_UNAVAILABLE,
                "PostgreSQL cannot run as root and there is no user named postgres: install the "
                "postgresql package, or run as another user");
}

bool CanEnter(User user, const fs::path& folder) {
  return process::Run({.arguments = {"true"}, .folder = folder, .user = user}).ok();
}

absl::Status MakeHome(const fs::path& home, std::optional<User> user) {
  if (!user || CanEnter(*user, home.parent_path())) {
    RETURN_IF_ERROR(MakeFolder(home, 0700));
    return GiveTo(home, user);
  }
  RETURN_IF_ERROR(MakeFolder(kFallbackParent, 0711));
  ASSIGN_OR_RETURN(const fs::path elsewhere, MakeUniqueFolder(kFallbackParent, user));
  if (symlink(elsewhere.c_str(), home.c_str()) == 0) return absl::OkStatus();
  return process::SystemError("make the link " + home.string(), errno);
}

absl::StatusOr<fs::path> FindHome(const fs::path& data, std::optional<User> user) {
  const fs::path home = data / "postgres";
  std::error_code error;
  if (!fs::exists(fs::symlink_status(home, error))) RETURN_IF_ERROR(MakeHome(home, user));
  fs::path real = fs::canonical(home, error);
  if (error) return process::SystemError("follow the link " + home.string(), error.value());
  if (real != home) {
    Log(LogLevel::kInfo,
        "the database is kept outside the data folder, where its user can reach it",
        {{"folder", real.string()}});
  }
  if (user && !CanEnter(*user, real)) {
    return Refuse(REASON_UNAVAILABLE, "the user postgres cannot enter ", real.string(),
                  ": run as the user who made it, or move it to where postgres can reach it");
  }
  return real;
}

// After an upgrade of Debian, the newest PostgreSQL cannot open a cluster that an older one made.
std::string ServerOf(const fs::path& cluster) {
  std::string version;
  std::ifstream(cluster / "PG_VERSION") >> version;
  const fs::path same = fs::path(kDebianVersions) / version / "bin/postgres";
  std::error_code absent;
  return fs::exists(same, absent) ? same.string() : PostgresProgram("postgres");
}

}  // namespace

std::string PostgresProgram(const std::string& name) {
  std::string program = name;
  int newest = 0;
  std::error_code absent;
  for (const fs::path& folder : fs::directory_iterator(kDebianVersions, absent)) {
    int version = 0;
    if (absl::SimpleAtoi(folder.filename().string(), &version) && version > newest &&
        fs::exists(folder / "bin/postgres", absent)) {
      newest = version;
      program = folder / "bin" / name;
    }
  }
  return program;
}

absl::StatusOr<std::unique_ptr<Postgres>> Postgres::Open(const fs::path& data) {
  ASSIGN_OR_RETURN(const std::optional<User> user, ChooseUser());
  RETURN_IF_ERROR(MakeFolder(data, 0711));
  ASSIGN_OR_RETURN(const fs::path home, FindHome(fs::canonical(data), user));
  ASSIGN_OR_RETURN(auto sockets, SocketFolder::Choose(home, user));
  std::unique_ptr<Postgres> postgres(new Postgres(data, home, user, std::move(sockets)));
  RETURN_IF_ERROR(postgres->Start());
  return postgres;
}

Postgres::Postgres(const fs::path& data, fs::path home, std::optional<User> user,
                   std::unique_ptr<SocketFolder> sockets)
    // SIGINT is PostgreSQL's fast shutdown, which does not wait for clients to leave.
    : Part("PostgreSQL", ConnectionString(sockets->path(), "postgres"), data / "postgres.log",
           SIGINT),
      home_(std::move(home)),
      user_(user),
      sockets_(std::move(sockets)) {}

std::string Postgres::AddressOf(absl::string_view database) const {
  return ConnectionString(sockets_->path(), database);
}

absl::Status Postgres::Start() {
  if (Running()) return absl::OkStatus();
  // Every PostgreSQL process inherits this lock. Getting it proves that those of an earlier run
  // have all ended, which their pid files cannot: a killed process keeps its pid until it is
  // reaped.
  ASSIGN_OR_RETURN(const process::Descriptor lock, process::LockFolder(home_, absl::Minutes(1)));
  const fs::path cluster = home_ / "cluster";
  std::error_code absent;
  if (!fs::exists(cluster, absent)) RETURN_IF_ERROR(MakeCluster(lock.get()));
  fs::remove(cluster / "postmaster.pid", absent);
  fs::remove(sockets_->path() / ".s.PGSQL.5432.lock", absent);

  return Launch(CommandFor({ServerOf(cluster), "-D", cluster, "-k", sockets_->path(), "--port=5432",
                            "--listen_addresses=", "--fsync=on", "--synchronous_commit=on",
                            "--max_connections=200"},
                           lock.get()),
                [this] { return PQping(address().c_str()) == PQPING_OK; });
}

process::Command Postgres::CommandFor(std::vector<std::string> arguments, int lock) const {
  // On SIGQUIT the server ends all its processes at once, and recovers at the next start.
  return {.arguments = std::move(arguments),
          .folder = home_,
          .user = user_,
          .death_signal = SIGQUIT,
          .inherit = lock};
}

absl::Status Postgres::MakeCluster(int lock) const {
  // Made under another name, so that an interrupted first start leaves no half of a cluster.
  const fs::path draft = home_ / "cluster.new";
  std::error_code error;
  fs::remove_all(draft, error);
  // No password is needed: only the owner can enter the socket's folder.
  RETURN_IF_ERROR(
      process::OutputOf(CommandFor({PostgresProgram("initdb"), "-D", draft, "--username=madang",
                                    "--auth=trust", "--encoding=UTF8", "--locale=C"},
                                   lock))
          .status());
  fs::rename(draft, home_ / "cluster", error);
  return error ? process::SystemError("rename " + draft.string(), error.value()) : absl::OkStatus();
}

}  // namespace madang::local
