#include "tests/integration/deployment.h"

#include <gmock/gmock.h>

#include "libs/local/service.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

TEST(Deployment, EveryServiceIsHealthyAtItsPublicAddress) {
  const Deployment& deployment = TheDeployment();
  for (const std::string& address : {deployment.room, deployment.quest, deployment.inventory}) {
    EXPECT_OK(local::CheckHealth(address, absl::Seconds(30)));
  }
}

TEST(Deployment, MigratingUnderRunningServicesIsHarmless) {
  const process::Finished migrate = TheDeployment().Run({"migrate"});
  EXPECT_EQ(migrate.exit_code, 0) << migrate.err;
}

}  // namespace
}  // namespace madang::test
