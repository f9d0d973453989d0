#include "libs/audit/audit.h"

#include <iostream>

#include "cli/command.h"
#include "cli/locator.h"
#include "libs/base/status_macros.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(It reads one snapshot, so play may go on, and exits with 1 if a rule is broken. Without --database,
it uses the data folder's, even while `madang dev` is stopped.

Examples:
  madang audit
  madang audit --database "host=db user=madang dbname=madang")";

absl::StatusOr<int> Audit(const Locator& stack) {
  ASSIGN_OR_RETURN(const Database database, stack.FindDatabase());
  ASSIGN_OR_RETURN(const std::vector<audit::Finding> findings, audit::Audit(database.address));
  size_t violations = 0;
  for (const audit::Finding& finding : findings) {
    std::cout << (finding.violations.empty() ? "ok      " : "FAILED  ") << finding.rule << " ("
              << finding.unit << ": " << finding.count << ")\n";
    for (const std::string& violation : finding.violations) {
      std::cout << "          " << violation << '\n';
    }
    violations += finding.violations.size();
  }
  if (violations > 0) {
    std::cout << "audit failed: " << violations << " violation(s)\n";
    return 1;
  }
  std::cout << "audit passed: the books balance, and every completed quest was paid once\n";
  return 0;
}

}  // namespace

Command AuditCommand() {
  const auto stack = std::make_shared<Locator>();
  return {.name = "audit",
          .summary = "Verify that the books balance and that each reward was paid once",
          .details = kDetails,
          .flags = {stack->DataFlag(), stack->DatabaseFlag()},
          .run = [stack] { return Audit(*stack); }};
}

}  // namespace madang::cli
