#include "cli/command.h"
#include "cli/locator.h"
#include "libs/auth/keys.h"
#include "libs/base/status_macros.h"
#include "migrations/migrations.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(The database must exist. It is safe to run again. Whoever can read the keys can sign any token.

Example:
  madang init --database "host=db user=madang dbname=madang" --keys keys)";

absl::StatusOr<int> Init(const Locator& stack) {
  ASSIGN_OR_RETURN(const Database database, stack.FindDatabase());
  RETURN_IF_ERROR(migrations::Migrate(database.address));
  RETURN_IF_ERROR(auth::LoadOrCreateKeys(stack.FindKeys()).status());
  return 0;
}

}  // namespace

Command InitCommand() {
  const auto stack = std::make_shared<Locator>();
  return {.name = "init",
          .summary = "Prepare a deployment: migrate, and make a signing key if there is none",
          .details = kDetails,
          .flags = {stack->DataFlag(), stack->DatabaseFlag(), stack->KeysFlag()},
          .run = [stack] { return Init(*stack); }};
}

}  // namespace madang::cli
