#include <gmock/gmock.h>

#include <csignal>
#include <future>

#include "tests/inventory/client.h"
#include "tests/quest/client.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using local::Service;

// The sample game's first quest: 3 of monster 1, for 30 gold.
class QuestFaults : public ::testing::Test {
 protected:
  QuestFaults() {
    Must(Quests().Accept("ada", 1));
    Must(Quests().Report({Kill("ada", 1, 2)}));
  }

  QuestClient Quests() const { return {quest_.address(), token_}; }

  std::string StoredState() const {
    return Must(Sql(stack_->postgres().address(), "SELECT state FROM quest.quests"));
  }

  void ExpectPaidOnce() {
    EXPECT_TRUE(Eventually([&] { return StoredState() == "completed"; }));
    EXPECT_THAT(Quests().TurnIn("ada", 1), IsRefused(REASON_QUEST_ALREADY_COMPLETED));
    EXPECT_EQ(Must(InventoryClient(inventory_.address(), token_).Get("ada")).money(), 30);
    EXPECT_EQ(RunMadang({"audit", "--data", data_.path()}).exit_code, 0);
  }

  DataDir data_;
  std::unique_ptr<local::Stack> stack_ =
      StartStack({.data = data_.path(), .services = {Service::kQuest, Service::kInventory}});
  local::Part& quest_ = stack_->service(Service::kQuest);
  local::Part& inventory_ = stack_->service(Service::kInventory);
  std::string token_ = Must(stack_->ServiceToken());
};

TEST_F(QuestFaults, A9ProgressAndAClaimOutliveTheDeathOfEverything) {
  const std::vector<local::Part*> parts = {&stack_->postgres(), &stack_->redis(), &inventory_,
                                           &quest_};
  for (local::Part* part : parts) part->Kill();
  for (local::Part* part : parts) ASSERT_OK(part->Start());
  EXPECT_EQ(Quests().Log("ada"), "1 ACTIVE 2/3");

  ASSERT_OK(Quests().Report({Kill("ada", 1)}));
  inventory_.Signal(SIGSTOP);
  auto call = std::async(std::launch::async, [&] { return Quests().TurnIn("ada", 1); });
  ASSERT_TRUE(Eventually([&] { return StoredState() == "claiming"; }));
  for (local::Part* part : parts) part->Kill();
  EXPECT_THAT(call.get(), IsRefused(REASON_UNAVAILABLE));
  for (local::Part* part : parts) ASSERT_OK(part->Start());
  ExpectPaidOnce();
}

TEST_F(QuestFaults, A9ATurnInWhileTheInventoryIsDownIsPaidWhenItReturns) {
  ASSERT_OK(Quests().Report({Kill("ada", 1)}));
  inventory_.Kill();
  EXPECT_THAT(Quests().TurnIn("ada", 1), IsRefused(REASON_UNAVAILABLE));
  EXPECT_EQ(RunMadang({"audit", "--data", data_.path()}).exit_code, 0);
  ASSERT_OK(inventory_.Start());
  ExpectPaidOnce();
}

}  // namespace
}  // namespace madang::test
