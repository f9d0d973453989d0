#include "migrations/migrations.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/string_view.h>

#include <algorithm>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/connection.h"
#include "libs/postgres/settings.h"
#include "libs/telemetry/log.h"

namespace madang::migrations {
namespace {

struct Migration {
  absl::string_view name;
  absl::string_view checksum;
  absl::string_view sql;
};

// In name order.
constexpr Migration kMigrations[] = {
#include "migrations/scripts.inc"
};

constexpr char kCreateHistory[] = R"(
  CREATE SCHEMA IF NOT EXISTS madang;
  CREATE TABLE IF NOT EXISTS madang.migrations (
    name text PRIMARY KEY,
    checksum text NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now()
  ))";

// Fails where the database has a migration that this build lacks, or has in another form.
absl::StatusOr<std::vector<Migration>> FindMissing(postgres::Transaction& transaction) {
  std::vector<Migration> missing(std::begin(kMigrations), std::end(kMigrations));
  ASSIGN_OR_RETURN(const postgres::Rows has_history,
                   transaction.Query("SELECT to_regclass('madang.migrations') IS NOT NULL"));
  if (!has_history[0].Get<bool>(0)) return missing;

  ASSIGN_OR_RETURN(const postgres::Rows applied,
                   transaction.Query("SELECT name, checksum FROM madang.migrations"));
  for (const postgres::Row& row : applied) {
    const auto [name, checksum] = row.As<std::string, std::string>();
    const auto known = std::ranges::find(missing, absl::string_view(name), &Migration::name);
    if (known == missing.end()) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the database has migration ", name, ", which this build lacks; run a newer madang"));
    }
    if (known->checksum != checksum) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the database's migration ", name,
          " differs from this build's; use the build that made it, or a new database"));
    }
    missing.erase(known);
  }
  return missing;
}

absl::Status ApplyMissing(postgres::Transaction& transaction) {
  // Whoever comes second waits here, and then finds nothing missing.
  transaction.Execute("SELECT pg_advisory_xact_lock(hashtext('madang.migrations'))");
  RETURN_IF_ERROR(transaction.RunScript(kCreateHistory));
  ASSIGN_OR_RETURN(const std::vector<Migration> missing, FindMissing(transaction));
  for (const Migration& migration : missing) {
    Log(LogLevel::kInfo, "applying a migration", {{"name", migration.name}});
    RETURN_IF_ERROR(transaction.RunScript(std::string(migration.sql)));
    transaction.Execute("INSERT INTO madang.migrations (name, checksum) VALUES ($1, $2)",
                        {migration.name, migration.checksum});
  }
  return absl::OkStatus();
}

absl::Status CheckNoneMissing(postgres::Transaction& transaction) {
  ASSIGN_OR_RETURN(const std::vector<Migration> missing, FindMissing(transaction));
  if (missing.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the database lacks migration ", missing.front().name, "; run `madang migrate`"));
}

// These are the first statements of every command, so a wrong address shows here.
absl::Status WithAdvice(const absl::Status& status) {
  if (!absl::IsUnavailable(status)) return status;
  return Refuse(REASON_UNAVAILABLE, status.message(),
                "; check that it runs and has that database, or correct --database");
}

}  // namespace

absl::Status Migrate(const std::string& database_url) {
  RETURN_IF_ERROR(WithAdvice(postgres::CheckServer(database_url)));
  return WithAdvice(
      postgres::Connection(database_url, postgres::Workload::kBulk).InTransaction(ApplyMissing));
}

absl::Status CheckSchema(const std::string& database_url) {
  RETURN_IF_ERROR(WithAdvice(postgres::CheckServer(database_url)));
  return WithAdvice(postgres::Connection(database_url, postgres::Workload::kBulk)
                        .InTransaction(CheckNoneMissing, postgres::Access::kSnapshot));
}

}  // namespace madang::migrations
