#include "cli/command.h"
#include "cli/locator.h"
#include "libs/base/status_macros.h"
#include "libs/local/service.h"

namespace madang::cli {
namespace {

struct HealthOptions {
  std::string service;
  Locator stack;
};

absl::StatusOr<int> Health(const HealthOptions& options) {
  ASSIGN_OR_RETURN(const local::Service service, local::ServiceNamed(options.service));
  ASSIGN_OR_RETURN(const int port, options.stack.FindPort());
  const std::string address = local::LoopbackAddress(local::GrpcPort(port, service));
  RETURN_IF_ERROR(local::CheckHealth(address, absl::Seconds(5)));
  return 0;
}

}  // namespace

Command HealthCommand() {
  const auto options = std::make_shared<HealthOptions>();
  return {.name = "health",
          .summary = "Exit with 0 if a service on this machine is healthy",
          .flags = {{"service", &options->service, "room, quest or inventory", /*required=*/true},
                    options->stack.DataFlag(),
                    options->stack.PortFlag()},
          .run = [options] { return Health(*options); }};
}

}  // namespace madang::cli
