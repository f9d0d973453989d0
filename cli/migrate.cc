#include "cli/command.h"
#include "cli/locator.h"
#include "libs/base/status_macros.h"
#include "migrations/migrations.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(All missing migrations are applied in one transaction. Without --database, it uses the data
folder's.

Example:
  madang migrate --database "host=db user=madang dbname=madang")";

absl::StatusOr<int> Migrate(const Locator& stack) {
  ASSIGN_OR_RETURN(const Database database, stack.FindDatabase());
  RETURN_IF_ERROR(migrations::Migrate(database.address));
  return 0;
}

}  // namespace

Command MigrateCommand() {
  const auto stack = std::make_shared<Locator>();
  return {.name = "migrate",
          .summary = "Bring the database's schema up to date; safe to run twice or at once",
          .details = kDetails,
          .flags = {stack->DataFlag(), stack->DatabaseFlag()},
          .run = [stack] { return Migrate(*stack); }};
}

}  // namespace madang::cli
