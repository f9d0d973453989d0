#include "cli/command.h"
#include "cli/operator.h"
#include "cli/remote.h"
#include "libs/base/status_macros.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(Any one service can list them all.

Example:
  madang nodes)";

absl::StatusOr<int> Nodes(const Remote& remote) {
  ASSIGN_OR_RETURN(const Operator stack, Operator::Connect(remote));
  return stack.PrintNodes() ? 0 : 1;
}

}  // namespace

Command NodesCommand() {
  const auto remote = std::make_shared<Remote>();
  return {.name = "nodes",
          .summary = "List the running nodes; exit with 1 if their content differs",
          .details = kDetails,
          .flags = remote->Flags({}),
          .run = [remote] { return remote->AdviseOnToken(Nodes(*remote)); }};
}

}  // namespace madang::cli
