#include "cli/command.h"
#include "cli/operator.h"
#include "cli/remote.h"
#include "libs/base/status_macros.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(If any node finds an error, nothing changes. Players stay connected.

Examples:
  madang reload --check
  madang reload)";

struct ReloadOptions {
  bool check = false;
  Remote remote;
};

absl::StatusOr<int> Reload(const ReloadOptions& options) {
  ASSIGN_OR_RETURN(const Operator stack, Operator::Connect(options.remote));
  ASSIGN_OR_RETURN(const bool well, options.check ? stack.Check() : stack.Reload());
  return well ? 0 : 1;
}

}  // namespace

Command ReloadCommand() {
  const auto options = std::make_shared<ReloadOptions>();
  return {.name = "reload",
          .summary = "Have every running node check its content files, and run them",
          .details = kDetails,
          .flags = options->remote.Flags(
              {{"--check", &options->check, "Only say what a reload would find"}}),
          .run = [options] { return options->remote.AdviseOnToken(Reload(*options)); }};
}

}  // namespace madang::cli
