// The database's schema: the numbered SQL files of this folder, compiled in. Each service has a
// PostgreSQL schema of its own. Migrations only go forward.

#pragma once

#include <absl/status/status.h>

#include <string>

namespace madang::migrations {

// Applies the migrations that the database lacks, all or none. Safe to run twice or at once.
// Changes nothing where the database has a migration that this build does not know.
absl::Status Migrate(const std::string& database_url);

// OK only where the database has exactly this build's migrations. A service calls it before it
// starts. REASON_UNAVAILABLE means that the database could not be asked.
absl::Status CheckSchema(const std::string& database_url);

}  // namespace madang::migrations
