// The five guards of docs/quests.md, each under the fault that it is there for.

#include <future>

#include "tests/quest/replicas.h"

namespace madang::test {
namespace {

using Forward = std::function<void()>;

using TurnIn = QuestReplicas;

TEST_F(TurnIn, Guard1A8TwentyAtOnceOnTwoReplicasWithASlowInventoryPayOnce) {
  const QuestClient other = StartReplica();
  MakeReady(kHunt);
  // Slow writes keep each replica's transaction open while the other's begins.
  Sql("CREATE FUNCTION slow() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(0.2); RETURN NEW; END' "
      "LANGUAGE plpgsql; "
      "CREATE TRIGGER slow AFTER INSERT ON quest.claims FOR EACH ROW EXECUTE FUNCTION slow()");
  const Gate gate;
  link_.OnPayments([gate](const Forward& forward) { return gate.Wait(), forward(), true; });

  std::atomic<int> ended = 0;
  std::vector<std::future<absl::StatusOr<quest::v1::TurnInQuestResponse>>> calls;
  for (int call = 0; call < 20; ++call) {
    calls.push_back(std::async(std::launch::async, [&, call] {
      // Each of the four ids goes five times to one replica.
      auto answer =
          (call % 2 == 0 ? game_ : other).TurnIn("ada", kHunt, {.id = absl::StrCat("t", call % 4)});
      ++ended;
      return answer;
    }));
  }
  EXPECT_TRUE(Eventually([&] { return ended == 15; }));
  gate.Open();

  std::vector<std::string> wins;
  for (auto& call : calls) {
    const auto answer = call.get();
    if (answer.ok()) {
      wins.push_back(answer->ShortDebugString());
    } else {
      EXPECT_THAT(answer, IsRefused(REASON_QUEST_CLAIMING));
    }
  }
  ASSERT_EQ(wins.size(), 5U);
  EXPECT_THAT(wins, ::testing::Each(wins.front()));
  EXPECT_EQ(Gold(), 100);
  EXPECT_EQ(game_.Log("ada"), "1 COMPLETED 3/3 x1");
}

TEST_F(TurnIn, Guard1AClaimPaysWhatItPromisedAfterTheContentChanged) {
  Strand(kHunt);
  game_ = RestartWith(QuestGame({{R"("money": 100)", R"("money": 999)"}}));
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Becomes("1 COMPLETED 3/3 x1"));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, Guard1EachAttemptIsNewAfterARefusalAnAbandonOrACompletion) {
  ASSERT_OK(bags_.Transact("ada", {.id = "find", .give = {{kHerbItem, 5}}}));
  ASSERT_OK(game_.Accept("ada", kHerbs));
  link_.OnPayments([this](const Forward& forward) {
    EXPECT_OK(bags_.Transact("ada", {.id = "eat", .take = {{kHerbItem, 1}}}));
    return forward(), true;
  });
  EXPECT_THAT(game_.TurnIn("ada", kHerbs, {.id = "first"}), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_EQ(game_.Log("ada"), "3 ACTIVE 4/5");

  ASSERT_OK(game_.Abandon("ada", kHerbs));
  ASSERT_OK(bags_.Transact("ada", {.id = "find more", .give = {{kHerbItem, 6}}}));
  for (int round = 0; round < 2; ++round) {
    ASSERT_OK(game_.Accept("ada", kHerbs));
    ASSERT_OK(game_.TurnIn("ada", kHerbs));
  }
  EXPECT_THAT(game_.TurnIn("ada", kHerbs, {.id = "first"}), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_EQ(Gold(), 14);
  EXPECT_EQ(CountsOf(Must(bags_.Get("ada")).items()), (Counts{{1, 4}}));
}

TEST_F(TurnIn, Guard2NothingIsSentWhenTheCommitFailsOrIsInDoubt) {
  MakeReady(kHunt);
  Sql("CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE ''no''; END' LANGUAGE plpgsql; "
      "CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON quest.claims INITIALLY DEFERRED "
      "FOR EACH ROW EXECUTE FUNCTION fail()");
  EXPECT_THAT(game_.TurnIn("ada", kHunt), IsRefused(REASON_INTERNAL));
  Sql("CREATE OR REPLACE FUNCTION fail() RETURNS trigger AS "
      "'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); RETURN NEW; END' "
      "LANGUAGE plpgsql");
  EXPECT_THAT(game_.TurnIn("ada", kHunt), IsRefused(REASON_UNAVAILABLE));

  // Stopping sends whatever is queued.
  game_ = RestartWith(QuestGame());
  EXPECT_EQ(link_.payments, 0);
  EXPECT_EQ(game_.Log("ada"), "1 READY 3/3");
  Sql("DROP TRIGGER fail ON quest.claims");
  EXPECT_OK(game_.TurnIn("ada", kHunt));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, Guard2NoOtherCallerCanTakeAClaimsRequestId) {
  MakeReady(kHunt);
  EXPECT_THAT(bags_.Transact("ada", {.id = "claim:1:1", .give = {{kGold, 1}}}),
              IsRefused(REASON_REQUEST_ID_RESERVED));
  EXPECT_OK(game_.TurnIn("ada", kHunt));
  EXPECT_EQ(Sql("SELECT request_id FROM inventory.outcomes"), "claim:1:1");
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, Guard3ATimeoutAfterThePaymentIsNotARefusal) {
  MakeReady(kHunt);
  options_.inventory_timeout = absl::Seconds(1);
  const QuestClient impatient = StartReplica();
  const Gate gate;
  link_.OnPayments([gate](const Forward& forward) { return forward(), gate.Wait(), false; });
  EXPECT_THAT(impatient.TurnIn("ada", kHunt), IsRefused(REASON_UNAVAILABLE));
  gate.Open();
  EXPECT_THAT(game_.TurnIn("ada", kHunt), IsRefused(REASON_QUEST_CLAIMING));

  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Becomes("1 COMPLETED 3/3 x1"));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, Guard3AnInventoryThatCannotStoreHasNotRefused) {
  MakeReady(kHunt);
  Sql("ALTER TABLE inventory.outcomes ADD CONSTRAINT broken CHECK (false)");
  EXPECT_THAT(game_.TurnIn("ada", kHunt), IsRefused(REASON_UNAVAILABLE));
  EXPECT_EQ(game_.Log("ada"), "1 CLAIMING 3/3");
  Sql("ALTER TABLE inventory.outcomes DROP CONSTRAINT broken");
  EXPECT_TRUE(Becomes("1 COMPLETED 3/3 x1"));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, Guard3ALateAnswerToAnEarlierAttemptDoesNotEndThePresentOne) {
  const QuestClient slow = StartReplica();
  MakeReady(kPatrol);
  const Gate gate;
  link_.OnPayments([gate](const Forward& forward) { return forward(), gate.Wait(), true; });
  auto first = std::async(std::launch::async, [&] { return slow.TurnIn("ada", kPatrol); });
  ASSERT_TRUE(Eventually([&] { return link_.payments == 1; }));
  link_.OnPayments(InventoryLink::Pass);
  ASSERT_TRUE(Becomes("2 COMPLETED 1/1 x1"));

  Strand(kPatrol);
  gate.Open();
  EXPECT_EQ(Show(Must(first.get()).quests()), "2 COMPLETED 1/1 x1");
  EXPECT_EQ(game_.Log("ada"), "2 CLAIMING 1/1 x1");
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Becomes("2 COMPLETED 1/1 x2"));
  EXPECT_EQ(Gold(), 20);
}

TEST_F(TurnIn, Guard4AClaimingQuestCannotBeAcceptedAbandonedOrClaimedAgain) {
  Strand(kPatrol);
  EXPECT_THAT(game_.Accept("ada", kPatrol), IsRefused(REASON_QUEST_CLAIMING));
  EXPECT_THAT(game_.Abandon("ada", kPatrol), IsRefused(REASON_QUEST_CLAIMING));
  EXPECT_THAT(game_.TurnIn("ada", kPatrol), IsRefused(REASON_QUEST_CLAIMING));
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Becomes("2 COMPLETED 1/1 x1"));
  EXPECT_EQ(Gold(), 10);
}

TEST_F(TurnIn, Guard5AnotherReplicaFinishesAStrandedClaimAtThePlayersNextCall) {
  Strand(kHunt);
  game_ = RestartWith(QuestGame());
  link_.OnPayments(InventoryLink::Pass);
  ASSERT_OK(game_.Report({Kill("ada", kBoar)}));
  EXPECT_TRUE(Eventually([&] { return Sql("SELECT state FROM quest.quests") == "completed"; }));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, Guard5TheSweepFinishesTheClaimOfAPlayerWhoNeverReturns) {
  Strand(kHunt);
  options_.sweep_interval = absl::Milliseconds(20);
  game_ = RestartWith(QuestGame());
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Eventually([&] { return Sql("SELECT state FROM quest.quests") == "completed"; }));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TurnIn, TheChosenItemIsPaidOnceAndNoOtherChoiceIs) {
  game_ = RestartWith(QuestGame({{R"("money": 100})", R"("money": 100,
      "choices": [{"itemId": 1}, {"itemId": 20, "count": 4}]})"}}));
  EXPECT_EQ(Must(game_.Talk("ada")).dialogue().offers(0).reward().ShortDebugString(),
            "exp: 50 money: 100 choices { item_id: 1 count: 1 } choices { item_id: 20 count: 4 }");
  ASSERT_OK(game_.Accept("ada", kPatrol));
  MakeReady(kHunt);
  EXPECT_THAT(game_.TurnIn("ada", kHunt), IsRefused(REASON_WRONG_CHOICE));
  EXPECT_THAT(game_.TurnIn("ada", kHunt, {}, 0), IsRefused(REASON_WRONG_CHOICE));
  EXPECT_THAT(game_.TurnIn("ada", kPatrol, {}, kHerbItem), IsRefused(REASON_WRONG_CHOICE));
  EXPECT_EQ(game_.Log("ada"), "1 READY 3/3; 2 READY 1/1");

  link_.OnPayments(InventoryLink::LoseRequest);
  EXPECT_THAT(game_.TurnIn("ada", kHunt, {.id = "t"}, kHerbItem), IsRefused(REASON_UNAVAILABLE));
  EXPECT_THAT(game_.TurnIn("ada", kHunt, {.id = "t"}, 1), IsRefused(REASON_REQUEST_ID_REUSED));
  EXPECT_THAT(game_.TurnIn("ada", kHunt, {}, 1), IsRefused(REASON_QUEST_CLAIMING));
  game_ = RestartWith(QuestGame());
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_EQ(Must(game_.TurnIn("ada", kHunt, {.id = "t"}, kHerbItem)).reward().ShortDebugString(),
            "exp: 50 money: 100 items { item_id: 20 count: 4 }");
  EXPECT_EQ(CountsOf(Must(bags_.Get("ada")).items()), (Counts{{kHerbItem, 4}}));
}

TEST_F(TurnIn, ARepeatAfterALostAnswerGetsTheRewardAndNeverAnotherOne) {
  MakeReady(kPatrol);
  link_.OnPayments(InventoryLink::LoseAnswer);
  EXPECT_THAT(game_.TurnIn("ada", kPatrol, {.id = "t"}), IsRefused(REASON_UNAVAILABLE));
  link_.OnPayments(InventoryLink::Pass);
  const auto first = Must(game_.TurnIn("ada", kPatrol, {.id = "t"}));
  EXPECT_EQ(first.reward().money(), 10);

  MakeReady(kPatrol);
  EXPECT_EQ(Must(game_.TurnIn("ada", kPatrol, {.id = "t"})).DebugString(), first.DebugString());
  EXPECT_EQ(game_.Log("ada"), "2 READY 1/1 x1");
  EXPECT_EQ(Gold(), 10);
}

}  // namespace
}  // namespace madang::test
