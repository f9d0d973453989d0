#include <future>

#include "tests/quest/replicas.h"

namespace madang::test {
namespace {

using ::testing::HasSubstr;

using QuestService = QuestReplicas;

TEST_F(QuestService, A5ProgressStaysUnderItsOwnGoalThroughARestartThatReordersThem) {
  ASSERT_OK(game_.Accept("ada", kExplore));
  ASSERT_OK(game_.Report({Kill("ada", kWolf, 2), Kill("ada", kBoar, 4), Enter("ada", kCave)}));
  EXPECT_EQ(RestartWith(QuestGame()).Log("ada"), "4 ACTIVE 2/5 4/6 1/1 0/1");
  const auto reordered =
      QuestGame({{R"({"monsterId": 0, "count": 5}, )", ""},
                 {R"({"placeId": 2}, {"placeId": 1})",
                  R"({"placeId": 1}, {"placeId": 2}, {"monsterId": 0, "count": 5})"}});
  EXPECT_EQ(RestartWith(reordered).Log("ada"), "4 ACTIVE 4/6 0/1 1/1 2/5");
}

TEST_F(QuestService, AQuestThatLeftTheContentIsListedReturnsWithItAndCanBeAbandoned) {
  ASSERT_OK(game_.Accept("ada", kExplore));
  ASSERT_OK(game_.Report({Kill("ada", kWolf, 2)}));
  const auto without = QuestGame({{R"({"id": 4,)", R"({"id": 44,)"}, {"3, 4, 5", "3, 5"}});
  game_ = RestartWith(without);
  EXPECT_EQ(game_.Log("ada"), "4 ACTIVE");
  EXPECT_THAT(game_.TurnIn("ada", kExplore), IsRefused(REASON_UNKNOWN_QUEST));
  EXPECT_EQ(RestartWith(QuestGame()).Log("ada"), "4 ACTIVE 2/5 0/6 0/1 0/1");
  EXPECT_EQ(Show(Must(RestartWith(without).Abandon("ada", kExplore)).quests()), "4 ABANDONED");
}

TEST_F(QuestService, EveryKindOfGoalIsStoredAndAReportShowsTheBagToo) {
  ASSERT_OK(game_.Accept("ada", kErrand));
  ASSERT_OK(bags_.Transact("ada", {.give = {{kHerbItem, 1}}}));
  ASSERT_OK(game_.Report({TalkTo("ada", kSmith), Custom("ada", "fish", 1)}));
  const auto report = Must(game_.Report({Custom("ada", "fish", 1)}));
  EXPECT_EQ(Show(report.changes(0).quests()), "5 READY 1/1 2/2 1/1");
  EXPECT_EQ(Show(Must(game_.Talk("ada", {.npc = kSmith})).dialogue()), "5 READY");
  EXPECT_OK(game_.TurnIn("ada", kErrand, {.npc = kSmith}));
  EXPECT_EQ(Must(bags_.Get("ada")).items_size(), 0);
}

TEST_F(QuestService, CommandsReplayTheirFirstAnswerAndAnIdServesOneRequest) {
  EXPECT_THAT(game_.Abandon("ada", kHunt, "early"), IsRefused(REASON_QUEST_NOT_ACTIVE));
  const std::string accepted = Must(game_.Accept("ada", kHunt, {.id = "a"})).DebugString();
  EXPECT_THAT(game_.Abandon("ada", kHunt, "early"), IsRefused(REASON_QUEST_NOT_ACTIVE));
  const std::string abandoned = Must(game_.Abandon("ada", kHunt, "b")).DebugString();

  EXPECT_EQ(Must(game_.Accept("ada", kHunt, {.id = "a"})).DebugString(), accepted);
  EXPECT_EQ(game_.Log("ada"), "1 ABANDONED 0/3");
  ASSERT_OK(game_.Accept("ada", kHunt));
  EXPECT_EQ(Must(game_.Abandon("ada", kHunt, "b")).DebugString(), abandoned);
  EXPECT_THAT(game_.Accept("ada", kPatrol, {.id = "a"}), IsRefused(REASON_REQUEST_ID_REUSED));
  EXPECT_EQ(game_.Log("ada"), "1 ACTIVE 0/3");
  EXPECT_OK(game_.Accept("bob", kPatrol, {.id = "a"}));
}

TEST_F(QuestService, OverlappingReportsOnTwoReplicasCountEachEventOnce) {
  options_.lanes = 3;
  const QuestClient other = StartReplica();
  std::vector<std::future<void>> callers;
  for (const char* player : {"ada", "bob"}) ASSERT_OK(game_.Accept(player, kExplore));
  for (int kill = 0; kill < 5; ++kill) {
    const auto ada = Kill("ada", kBoar);
    const auto bob = Kill("bob", kBoar);
    callers.push_back(
        std::async(std::launch::async, [=, this] { Must(game_.Report({ada, bob})); }));
    callers.push_back(
        std::async(std::launch::async, [=, &other] { Must(other.Report({bob, ada})); }));
  }
  for (auto& caller : callers) caller.get();
  for (const char* player : {"ada", "bob"})
    EXPECT_EQ(other.Log(player), "4 ACTIVE 0/5 5/6 0/1 0/1");
}

TEST_F(QuestService, AStalledInventoryHoldsUpOnlyTheCallsThatNeedIt) {
  MakeReady(kPatrol);
  const Gate gate;
  const auto stall = [gate](const auto& forward) { return gate.Wait(), forward(), true; };
  link_.OnPayments(stall);
  link_.OnReads(stall);
  auto paying = std::async(std::launch::async, [&] { return game_.TurnIn("ada", kPatrol); });
  auto reading = std::async(std::launch::async, [&] { return game_.Accept("ada", kHerbs); });
  ASSERT_TRUE(Eventually([&] { return link_.payments == 1 && link_.reads == 1; }));

  EXPECT_OK(game_.Accept("ada", kHunt));
  EXPECT_OK(game_.Report({Kill("ada", kWolf), Custom("ada", "fish", 1)}));
  EXPECT_OK(game_.Talk("ada", {.npc = kSmith}));
  EXPECT_EQ(game_.Log("ada"), "1 ACTIVE 1/3; 2 CLAIMING 1/1");
  EXPECT_OK(game_.Abandon("ada", kHunt));
  gate.Open();
  EXPECT_OK(paying.get());
  EXPECT_OK(reading.get());
}

TEST_F(QuestService, WithoutTheInventoryOnlyWatchersOfHoldGoalsWait) {
  options_.watch_poll_interval = absl::Milliseconds(50);
  game_ = StartReplica();
  ASSERT_OK(bags_.Transact("ada", {.give = {{kHerbItem, 2}}}));
  ASSERT_OK(game_.Accept("ada", kHerbs));
  link_.OnReads(InventoryLink::LoseRequest);
  EXPECT_THAT(game_.List("ada"), IsRefused(REASON_UNAVAILABLE));

  auto ada = game_.StartWatch("ada");
  auto bob = game_.StartWatch("bob");
  ASSERT_OK(game_.Accept("bob", kHunt));
  EXPECT_OK(bob.Until("1 ACTIVE 0/3"));
  link_.OnReads(InventoryLink::Pass);
  EXPECT_OK(ada.Until("3 ACTIVE 2/5"));
}

TEST_F(QuestService, AWatcherOnAnotherReplicaSeesEachChangeUnderTheAnswersVersion) {
  auto watch = StartReplica().StartWatch("ada");
  EXPECT_EQ(Must(watch.Until("")), 0);
  const int64_t accepted = Must(game_.Accept("ada", kHunt)).version();
  EXPECT_EQ(Must(watch.Until("1 ACTIVE 0/3")), accepted);
  const int64_t killed = Must(game_.Report({Kill("ada", kWolf, 3)})).changes(0).version();
  EXPECT_EQ(Must(watch.Until("1 READY 3/3")), killed);
  const int64_t paid = Must(game_.TurnIn("ada", kHunt)).version();
  EXPECT_EQ(Must(watch.Until("1 COMPLETED 3/3 x1")), paid);
  EXPECT_TRUE(0 < accepted && accepted < killed && killed < paid);
}

TEST_F(QuestService, WithoutRedisAWatcherStillSeesTheBagAndTheEndOfItsLastHoldGoal) {
  options_.member.redis_url = absl::StrCat("unix:", (keys_.path() / "nothing").string());
  options_.watch_poll_interval = absl::Milliseconds(50);
  auto watch = StartReplica().StartWatch("ada");
  ASSERT_OK(game_.Accept("ada", kHerbs));
  ASSERT_OK(watch.Until("3 ACTIVE 0/5"));
  for (int found = 1; found <= 3; ++found) {
    ASSERT_OK(bags_.Transact("ada", {.id = absl::StrCat(found), .give = {{kHerbItem, 1}}}));
    ASSERT_OK(watch.Until(absl::StrCat("3 ACTIVE ", found, "/5")));
  }
  ASSERT_OK(game_.Abandon("ada", kHerbs));
  EXPECT_OK(watch.Until("3 ABANDONED 0/5"));
}

TEST_F(QuestService, OnlyAFreshWritingTokenChangesAnything) {
  MakeReady(kHunt);
  const TempDir other_keys;
  const std::vector<std::pair<std::string, Reason>> cases = {
      {"", REASON_TOKEN_MISSING},
      {Must(tokens_->ForService({.name = "old", .expires = absl::Now()})), REASON_TOKEN_EXPIRED},
      {Must(Must(auth::Tokens::Open(other_keys.path()))->ForService({.name = "game"})),
       REASON_TOKEN_INVALID},
      {Must(tokens_->ForService({.name = "site", .read_only = true})), REASON_READ_ONLY_TOKEN},
      {tokens_->ForPlayer(PlayerId("ada")), REASON_SERVICE_TOKEN_REQUIRED}};
  for (const auto& [token, reason] : cases) {
    const QuestClient client = With(token);
    EXPECT_THAT(client.Accept("ada", kPatrol), IsRefused(reason));
    EXPECT_THAT(client.Report({Kill("ada", kWolf)}), IsRefused(reason));
    EXPECT_THAT(client.TurnIn("ada", kHunt), IsRefused(reason));
    EXPECT_THAT(client.Abandon("ada", kHunt), IsRefused(reason));
    EXPECT_THAT(client.Set("ada", "quests {quest_id: 1 state: QUEST_STATE_FAILED}"),
                IsRefused(reason));
    EXPECT_THAT(client.Erase("ada"), IsRefused(reason));
    EXPECT_EQ(ReasonOf(client.Actions("ada").status()),
              reason == REASON_READ_ONLY_TOKEN ? REASON_UNSPECIFIED : reason);
    const bool may_read =
        reason == REASON_READ_ONLY_TOKEN || reason == REASON_SERVICE_TOKEN_REQUIRED;
    const Reason on_read = may_read ? REASON_UNSPECIFIED : reason;
    EXPECT_EQ(ReasonOf(client.List("ada").status()), on_read);
    EXPECT_EQ(ReasonOf(client.Talk("ada").status()), on_read);
    EXPECT_EQ(ReasonOf(client.StartWatch("ada").Until("1 READY 3/3").status()), on_read);
  }
  EXPECT_EQ(game_.Log("ada"), "1 READY 3/3");
  EXPECT_EQ(Gold(), 0);
}

TEST_F(QuestService, TextStaysTextAndLimitsAreNamed) {
  const std::string player = R"(아다'); --{"\,} NULL)";
  ASSERT_OK(game_.Accept(player, kHunt, {.id = player}));
  EXPECT_OK(game_.Accept(player, kHunt, {.id = player}));
  EXPECT_EQ(game_.Log(player), "1 ACTIVE 0/3");
  EXPECT_THAT(game_.List(std::string("a\0b", 3)), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.Accept("ada", kHunt, {.id = std::string(129, 'x')}).status().message(),
              HasSubstr("request_id"));
  EXPECT_THAT(game_.Accept("ada", kHunt, {}, std::vector(65, kTown)),
              IsRefused(REASON_LIMIT_EXCEEDED));

  std::vector<quest::v1::Event> events;
  for (int index = 0; index < 1000; ++index) events.push_back(Kill(absl::StrCat(index), kWolf));
  EXPECT_OK(game_.Report(events));
  events.push_back(Kill("ada", kWolf));
  EXPECT_THAT(game_.Report(events), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_OK(game_.Report({}));
}

}  // namespace
}  // namespace madang::test
