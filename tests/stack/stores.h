// A real PostgreSQL and Redis for a test binary. Each starts at first use and ends with the binary.

#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "libs/local/postgres.h"
#include "libs/local/redis.h"

namespace madang::test {

// A test that stops or kills one must Start() it again.
local::Postgres& SharedPostgres();
local::Redis& SharedRedis();

// The connection string of a new, empty database in SharedPostgres().
std::string NewDatabase();

// Runs `sql` with psql, behind the product's back. Rows come back one to a line, with `|` between
// the columns and no newline at the end.
absl::StatusOr<std::string> Sql(const std::string& database, const std::string& sql);

}  // namespace madang::test
