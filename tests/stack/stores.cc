#include "tests/stack/stores.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <atomic>

#include "libs/base/status_macros.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/must.h"

namespace madang::test {

local::Postgres& SharedPostgres() {
  static const DataDir data;
  static const auto postgres = Must(local::Postgres::Open(data.path()));
  return *postgres;
}

local::Redis& SharedRedis() {
  static const DataDir data;
  static const auto redis = Must(local::Redis::Open(data.path()));
  return *redis;
}

std::string NewDatabase() {
  static std::atomic<int> count = 0;
  const std::string name = absl::StrCat("test_", ++count);
  Must(Sql(SharedPostgres().address(), "CREATE DATABASE " + name));
  return SharedPostgres().AddressOf(name);
}

absl::StatusOr<std::string> Sql(const std::string& database, const std::string& sql) {
  ASSIGN_OR_RETURN(std::string rows,
                   process::OutputOf({.arguments = {local::PostgresProgram("psql"), "--no-psqlrc",
                                                    "--quiet", "--no-align", "--tuples-only",
                                                    "--dbname", database, "--command", sql}}));
  absl::StripTrailingAsciiWhitespace(&rows);
  return rows;
}

}  // namespace madang::test
