#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "tests/inventory/client.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using ::testing::HasSubstr;

class InventoryFaults : public ::testing::Test {
 protected:
  void Start() {
    stack_ = StartStack({.data = data_.path(), .services = {local::Service::kInventory}});
  }
  InventoryClient Client() {
    return {stack_->service(local::Service::kInventory).address(), Must(stack_->ServiceToken())};
  }
  process::Finished Audit() { return RunMadang({"audit", "--data", data_.path()}); }

  TempDir data_;
  std::unique_ptr<local::Stack> stack_;
};

TEST_F(InventoryFaults, C2ACrashOfEverythingUndoesNothingThatWasAcknowledged) {
  Start();
  const auto wage = [](int n) { return Deal{.id = absl::StrCat(n), .give = {{kGold, 1}}}; };
  std::atomic<int> told = 0;
  {
    const std::jthread earner([&, client = Client()] {
      while (client.Transact("ada", wage(told)).ok()) ++told;
    });
    EXPECT_TRUE(Eventually([&] { return told >= 100; }));
    for (local::Part* part : stack_->parts()) part->Kill();
  }
  stack_.reset();
  Start();

  const InventoryClient client = Client();
  EXPECT_GE(Must(client.Get("ada")).money(), told);
  // The call that was cut off may or may not have been applied; a repeat settles it.
  EXPECT_EQ(Must(client.Transact("ada", wage(told))).inventory().money(), told + 1);
  const process::Finished audit = Audit();
  EXPECT_EQ(audit.exit_code, 0) << audit.out << audit.err;
}

TEST_F(InventoryFaults, TheAuditCommandFailsOnMoneyFromNowhere) {
  Start();
  ASSERT_OK(Client().Transact("ada", {.give = {{kGold, 5}}}));
  ASSERT_EQ(Audit().exit_code, 0);
  ASSERT_OK(Sql(stack_->postgres().address(),
                "UPDATE inventory.balances SET count = 500 WHERE item_id = 1000"));
  const process::Finished audit = Audit();
  EXPECT_EQ(audit.exit_code, 1);
  EXPECT_THAT(audit.out, HasSubstr("ada: bag item 1000 is 500 and its entries add up to 5"));
}

}  // namespace
}  // namespace madang::test
