#include <gmock/gmock.h>

#include "libs/watch/hub.h"
#include "libs/watch/stream.h"
#include "tests/inventory/replicas.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string Describe(const inventory::v1::WatchResponse& response) {
  return absl::StrCat(response.player_id(), " has ", response.inventory().money());
}

class InventoryWatch : public InventoryReplicas {
 protected:
  // Unless a test brings it back, the poll cannot hide a notice that went missing.
  InventoryWatch() { options_.watch_poll_interval = absl::Hours(1); }

  void PollOften() { options_.watch_poll_interval = absl::Milliseconds(50); }
  InventoryClient NewReplica() { return {StartReplica(), GameToken()}; }
  static std::string Next(InventoryClient::Watch& watch) { return Describe(Must(watch.Next())); }

  void Pay(const InventoryClient& client, const std::string& player) {
    Must(client.Transact(player, {.id = absl::StrCat(++payments_), .give = {{kGold, 1}}}));
  }

  int payments_ = 0;
};

TEST_F(InventoryWatch, FollowsAChangingSetOfPlayers) {
  const InventoryClient client = NewReplica();
  Pay(client, "bob");
  const auto watch = client.StartWatch({"ada"});
  EXPECT_EQ(Next(*watch), "ada has 0");
  Pay(client, "ada");
  EXPECT_EQ(Next(*watch), "ada has 1");
  watch->Change({"bob"}, {"ada"});
  EXPECT_EQ(Next(*watch), "bob has 1");
  watch->Change({"bob"});
  EXPECT_EQ(Next(*watch), "bob has 1");
  watch->SayNoMore();
  Pay(client, "ada");
  Pay(client, "bob");
  EXPECT_EQ(Next(*watch), "bob has 2");
}

TEST_F(InventoryWatch, HearsOfAnotherReplicasCommitThroughRedis) {
  const InventoryClient here = NewReplica();
  const InventoryClient there = NewReplica();
  const auto watch = here.StartWatch({"ada"});
  EXPECT_EQ(Next(*watch), "ada has 0");
  for (int round = 1; round <= 3; ++round) {
    Pay(there, "ada");
    EXPECT_EQ(Next(*watch), absl::StrCat("ada has ", round));
  }
}

TEST_F(InventoryWatch, WithoutRedisSeesItsOwnCommitsAndCatchesUpWhenRedisReturns) {
  SharedRedis().Kill();
  const InventoryClient here = NewReplica();
  const auto watch = here.StartWatch({"ada"});
  EXPECT_EQ(Next(*watch), "ada has 0");
  Pay(here, "ada");
  EXPECT_EQ(Next(*watch), "ada has 1");
  Pay(NewReplica(), "ada");
  servers_.pop_back();  // With its notice, which was never sent.
  ASSERT_OK(SharedRedis().Start());
  EXPECT_EQ(Next(*watch), "ada has 2");
}

TEST_F(InventoryWatch, WithoutRedisThePollFindsAnotherReplicasCommit) {
  PollOften();
  const InventoryClient here = NewReplica();
  const auto watch = here.StartWatch({"ada"});
  EXPECT_EQ(Next(*watch), "ada has 0");
  SharedRedis().Kill();
  Pay(NewReplica(), "ada");
  EXPECT_EQ(Next(*watch), "ada has 1");
  ASSERT_OK(SharedRedis().Start());
}

TEST_F(InventoryWatch, AFlushOrAMeaninglessNoticeChangesNothing) {
  const InventoryClient here = NewReplica();
  const auto watch = here.StartWatch({"ada"});
  EXPECT_EQ(Next(*watch), "ada has 0");
  redis::Connection redis(Must(redis::ParseAddress(options_.member.redis_url)));
  ASSERT_OK(redis.Command({"FLUSHALL"}));
  for (const char* notice : {"", "\n", "x\nada", "x\n\xff"}) {
    ASSERT_OK(redis.Command({"PUBLISH", watch::kInventoryChannel, notice}));
  }
  Pay(NewReplica(), "ada");
  EXPECT_EQ(Next(*watch), "ada has 1");
}

TEST_F(InventoryWatch, StaysOpenWhileTheDatabaseRestarts) {
  const InventoryClient client = NewReplica();
  Pay(client, "ada");
  SharedPostgres().Stop();
  const auto watch = client.StartWatch({"ada"});
  ASSERT_OK(SharedPostgres().Start());
  EXPECT_EQ(Next(*watch), "ada has 1");
}

TEST_F(InventoryWatch, ServesTenThousandPlayersAndNoMore) {
  std::vector<std::string> players;
  for (int n = 0; n < 10'000; ++n) players.push_back(absl::StrCat("p", n));
  const InventoryClient client = NewReplica();
  const auto watch = client.StartWatch(players);
  std::set<std::string> seen;
  while (seen.size() < players.size()) {
    ASSERT_TRUE(seen.insert(Must(watch->Next()).player_id()).second);
  }
  watch->Change({"one too many"});
  EXPECT_THAT(watch->Next(), IsRefused(REASON_LIMIT_EXCEEDED));
}

TEST_F(InventoryWatch, EndsWhenItsTokenExpires) {
  PollOften();
  const InventoryClient client(
      StartReplica(),
      options_.member.tokens->ForPlayer(PlayerId("ada"), absl::Now() + absl::Seconds(2)));
  EXPECT_THAT(client.StartWatch({})->Next(), IsRefused(REASON_TOKEN_EXPIRED));
}

TEST_F(InventoryWatch, EndsWhenTheServerStops) {
  const InventoryClient client = NewReplica();
  const auto watch = client.StartWatch({"ada"});
  EXPECT_EQ(Next(*watch), "ada has 0");
  const std::jthread stop([this] { servers_.clear(); });
  EXPECT_THAT(watch->Next(), IsRefused(REASON_SHUTTING_DOWN));
}

// A call whose reader takes a message only when the test says so.
struct SlowCall : watch::Stream {
  SlowCall() : Stream(absl::InfiniteFuture()) {}

  void Offer(const std::string& player, int64_t version, uint64_t read = 0) {
    const auto response = std::make_shared<inventory::v1::WatchResponse>();
    response->set_player_id(player);
    response->mutable_inventory()->set_money(version);
    Stream::Offer(PlayerId(player), {version, response}, read);
  }

  absl::Status VerifyAgain() const override { return absl::OkStatus(); }
  void ReadFromCall() override {}
  void WriteToCall(const google::protobuf::Message& response) override {
    acts.push_back(Describe(dynamic_cast<const inventory::v1::WatchResponse&>(response)));
  }
  void FinishCall(const absl::Status& /*status*/) override { acts.emplace_back("finish"); }
  void CancelCall() override { acts.emplace_back("cancel"); }

  std::vector<std::string> acts;
};

TEST(WatchStream, ASlowReaderGetsOnlyTheLatestOfEachPlayerInTurn) {
  SlowCall call;
  call.Add(PlayerId("ada"), 0);
  call.Add(PlayerId("bob"), 0);
  for (int version = 1; version <= 1000; ++version) call.Offer("ada", version);
  call.Offer("ada", 7);
  call.Offer("bob", 1);
  for (int write = 0; write < 3; ++write) call.OnWritten(true);
  EXPECT_THAT(call.acts, ElementsAre("ada has 1", "bob has 1", "ada has 1000"));
}

TEST(WatchStream, AReadThatBeganBeforeThePlayerWasAddedIsNotSent) {
  SlowCall call;
  call.Add(PlayerId("ada"), /*first_read=*/5);
  call.Offer("ada", 1, /*read=*/4);
  EXPECT_THAT(call.acts, IsEmpty());
  call.Offer("ada", 1, /*read=*/5);
  EXPECT_THAT(call.acts, ElementsAre("ada has 1"));
}

TEST(WatchStream, AStalledReaderIsCancelledRatherThanWaitedFor) {
  SlowCall call;
  call.Add(PlayerId("ada"), 0);
  call.Offer("ada", 1);
  call.End(Refuse(REASON_TOKEN_EXPIRED, "expired"));
  call.Sweep();
  call.OnWritten(false);
  call.Sweep();
  EXPECT_THAT(call.acts, ElementsAre("ada has 1", "cancel", "finish"));
}

}  // namespace
}  // namespace madang::test
