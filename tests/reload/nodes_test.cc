// A reload across nodes that differ, die, go missing, or are asked twice at once.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <future>

#include "libs/operations/peer_address.h"
#include "libs/redis/connection.h"
#include "tests/reload/live_game.h"
#include "tests/stack/must.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace v1 = operations::v1;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::SizeIs;

class Nodes : public LiveGame {
 protected:
  std::string IdOf(const local::Part& node) const {
    const v1::ListNodesResponse listed = Must(operations_.List());
    return std::ranges::find(listed.nodes(), node.address(), &v1::Node::address)->id();
  }
};

TEST_F(Nodes, WhoseFilesDifferSwapNothingAndShowItOnceOneRestarts) {
  Save({.crows = 6});
  site().private_folder.Write("QuestData.json", R"({"quests": [{"id": 11, "questTitle": "?"}]})");
  const absl::Status refusal = operations_.Reload().status();
  EXPECT_THAT(refusal, IsRefused(REASON_CONTENT_MISMATCH));
  EXPECT_THAT(refusal.ToString(), HasSubstr("quest at " + second(Service::kQuest).address()));
  EXPECT_THAT(RunningVersions(), Each(first_version_));
  EXPECT_EQ(Madang({"reload", "--check"}).exit_code, 1);
  EXPECT_EQ(Madang({"nodes"}).exit_code, 0);

  second(Service::kQuest).Stop();
  ASSERT_OK(second(Service::kQuest).Start());
  ASSERT_TRUE(Eventually([&] { return Must(operations_.List()).content_mismatch(); }));
  const process::Finished nodes = Madang({"nodes"});
  EXPECT_EQ(nodes.exit_code, 1);
  EXPECT_THAT(nodes.out, HasSubstr("different versions"));
}

TEST_F(Nodes, ListEveryErrorOfOneNodeThoughAStatusHoldsFew) {
  std::string quests;
  for (int id = 100; id < 400; ++id) {
    absl::StrAppend(&quests, R"({"id": )", id, R"(, "goals": [{"enemyId": 77, "count": 1}]},)",
                    "\n");
  }
  site().private_folder.Write("QuestData.json", absl::StrCat(R"({"quests": [)", quests, "]}"));
  const absl::Status refusal = operations_.Reload().status();
  EXPECT_THAT(refusal, IsRefused(REASON_CONTENT_BROKEN));
  EXPECT_THAT(refusal.ToString(), HasSubstr("300 errors"));
  const std::vector<std::string> parts = absl::StrSplit(Madang({"reload"}).out, ": error: ");
  EXPECT_THAT(parts, SizeIs(301));
}

TEST_F(Nodes, CheckShowsTheVersionOnDiskAndTheQuestGraphAndChangesNothing) {
  Save({.crows = 6});
  const v1::CheckContentResponse found = Must(operations_.Check());
  EXPECT_EQ(found.running_version(), first_version_);
  EXPECT_THAT(found.nodes(), SizeIs(6));
  ASSERT_THAT(found.quests(), SizeIs(5));
  EXPECT_EQ(found.quests(4).givers(0).npc_id(), kElder);
  EXPECT_THAT(RunningVersions(), Each(first_version_));
  EXPECT_EQ(Madang({"reload", "--check"}).exit_code, 0);
  EXPECT_EQ(Publish({.crows = 6}), found.disk_version());
}

TEST_F(Nodes, AllAskedAtOnceTakeTurnsAndChangeOnce) {
  StartBots();
  Save({.crows = 6});
  std::vector<std::future<absl::StatusOr<v1::ReloadContentResponse>>> calls;
  for (const Service service : {Service::kRoom, Service::kQuest, Service::kInventory}) {
    for (const local::Part* node : {&first(service), &second(service)}) {
      calls.push_back(std::async(std::launch::async, [=, this] { return At(*node).Reload(); }));
    }
  }
  int changes = 0;
  for (auto& call : calls) {
    const v1::ReloadContentResponse done = Must(call.get());
    EXPECT_TRUE(done.complete());
    changes += done.changed();
  }
  EXPECT_EQ(changes, 1);
}

TEST_F(Nodes, ACoordinatorThatDiesMidwayHoldsNobodyAndItsVersionNeverRuns) {
  local::Part& holder = first(Service::kInventory);
  local::Part& coordinator = second(Service::kQuest);
  v1::PrepareContentRequest prepare;
  prepare.set_node_id(IdOf(holder));
  prepare.set_coordinator_id(IdOf(coordinator));
  Save({.crows = 6});
  v1::FinishContentRequest finish;
  finish.set_node_id(prepare.node_id());
  finish.set_coordinator_id(prepare.coordinator_id());
  finish.set_version(
      Must(At(holder).Call(&OperationsClient::Stub::PrepareContent, prepare)).version());
  prepare.set_coordinator_id(IdOf(first(Service::kRoom)));
  EXPECT_THAT(At(holder).Call(&OperationsClient::Stub::PrepareContent, prepare),
              IsRefused(REASON_BUSY));

  coordinator.Kill();
  const std::string version = Publish({.crows = 7});
  EXPECT_THAT(At(holder).Call(&OperationsClient::Stub::FinishContent, finish),
              IsRefused(REASON_CONTENT_MISMATCH));
  EXPECT_THAT(RunningVersions(), AllOf(SizeIs(5), Each(version)));
}

TEST_F(Nodes, NoneIsLeftOutJustAfterRedisLosesTheRoster) {
  redis::Connection redis(Must(redis::ParseAddress(site().stack->redis().address())));
  Save({.crows = 6});
  ASSERT_OK(redis.Command({"FLUSHALL"}));
  const v1::ReloadContentResponse done = Must(operations_.Reload());
  EXPECT_THAT(RunningVersions(), AllOf(SizeIs(6), Each(done.version())));
}

TEST_F(Nodes, WithoutRedisSaySoAndCanStillCheckTheirOwnFiles) {
  site().stack->redis().Kill();
  EXPECT_THAT(operations_.Reload(), IsRefused(REASON_UNAVAILABLE));
  const process::Finished nodes = Madang({"nodes"});
  EXPECT_EQ(nodes.exit_code, 1);
  EXPECT_THAT(nodes.err, HasSubstr("Redis"));
  EXPECT_THAT(Must(operations_.Check()).nodes(), SizeIs(1));
}

TEST_F(Nodes, ReloadWithNoRoomService) {
  first(Service::kRoom).Stop();
  second(Service::kRoom).Stop();
  Save({.crows = 6});
  const process::Finished reload = Madang({"reload"});
  EXPECT_EQ(reload.exit_code, 0) << reload.err;
  EXPECT_THAT(reload.out, HasSubstr(" is live"));
  EXPECT_EQ(Show(Must(quests_.Accept(ada_, kCrows, {.npc = kElder})).quests()), "11 ACTIVE 0/6");
}

TEST(PeerAddress, IsTheListeningHostUnlessThatMeansEveryAddress) {
  EXPECT_EQ(operations::PeerAddress("127.0.0.1:0", 7401), "127.0.0.1:7401");
  EXPECT_EQ(operations::PeerAddress("[::1]:7401", 7401), "[::1]:7401");
  EXPECT_THAT(operations::PeerAddress("0.0.0.0:7401", 7401),
              AllOf(testing::Not(HasSubstr("0.0.0.0:")), testing::EndsWith(":7401")));
  // This lists the machine's addresses other than loopback.
  if (absl::StrContains(Must(process::OutputOf({.arguments = {"hostname", "-I"}})), '.')) {
    EXPECT_THAT(operations::PeerAddress("0.0.0.0:7401", 7401),
                testing::Not(testing::StartsWith("127.")));
  }
  EXPECT_THAT(operations::CheckPeerAddress("quest-1"), IsRefused(REASON_INVALID_ARGUMENT));
}

}  // namespace
}  // namespace madang::test
