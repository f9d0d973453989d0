#include "cli/command.h"
#include "cli/locator.h"
#include "libs/base/status_macros.h"
#include "libs/local/service.h"

namespace madang::cli {
namespace {

constexpr char kDetails[] =
    R"(It prints nothing when all is well.

Example:
  madang health quest)";

struct HealthOptions {
  std::string service;
  bool live = false;
  Locator stack;
};

absl::StatusOr<int> Health(const HealthOptions& options) {
  ASSIGN_OR_RETURN(const local::Service service, local::ServiceNamed(options.service));
  ASSIGN_OR_RETURN(const int port, options.stack.FindPort());
  const std::string address = local::LoopbackAddress(local::GrpcPort(port, service));
  RETURN_IF_ERROR(
      local::CheckHealth(address, absl::Seconds(5), options.live ? Probe::kLive : Probe::kReady));
  return 0;
}

}  // namespace

Command HealthCommand() {
  const auto options = std::make_shared<HealthOptions>();
  return {.name = "health",
          .summary = "Exit with 0 if a service on this machine is ready",
          .details = kDetails,
          .flags = {{"service", &options->service, "room, quest or inventory", /*required=*/true},
                    {"--live", &options->live, "Ask only whether it is alive"},
                    options->stack.DataFlag(),
                    options->stack.PortFlag()},
          .run = [options] { return Health(*options); }};
}

}  // namespace madang::cli
