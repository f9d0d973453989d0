// Setting quests by hand and erasing players. The audit must pass after each test.

#include <future>

#include "libs/audit/audit.h"
#include "tests/quest/replicas.h"

namespace madang::test {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string Setting(int32_t quest, const std::string& state, const std::string& more = "") {
  return absl::StrCat("quests {quest_id: ", quest, " state: QUEST_STATE_", state, " ", more, "} ");
}

class Support : public QuestReplicas {
 protected:
  void TearDown() override {
    for (const audit::Finding& finding : Must(audit::Audit(database_))) {
      EXPECT_THAT(finding.violations, IsEmpty()) << finding.rule;
    }
  }
};

TEST_F(Support, AnImportedPlayerIsPaidNothingAndPlaysOn) {
  auto watch = game_.StartWatch("ada");
  ASSERT_OK(watch.Until(""));
  const std::string log = "1 COMPLETED 3/3 x1; 2 COMPLETED 1/1 x40; 4 ACTIVE 2/5 6/6 1/1 0/1";
  EXPECT_EQ(Show(Must(game_.Set("ada", Setting(kHunt, "COMPLETED") +
                                           Setting(kPatrol, "COMPLETED", "times_completed: 40") +
                                           Setting(kExplore, "ACTIVE", "goal_counts: [2,6,1,0]")))
                     .quests()),
            log);
  EXPECT_OK(watch.Until(log));
  EXPECT_EQ(Gold(), 0);

  ASSERT_OK(bags_.Transact("ada", {.exp = 50}));
  EXPECT_OK(game_.Accept("ada", kVeteran));
  EXPECT_THAT(game_.Accept("ada", kHunt), IsRefused(REASON_QUEST_ALREADY_COMPLETED));
  MakeReady(kPatrol);
  EXPECT_EQ(Show(Must(game_.TurnIn("ada", kPatrol)).quests()), "2 COMPLETED 1/1 x41");
}

TEST_F(Support, AOneTimeQuestPaysAgainOnlyOnceItsHistoryIsCleared) {
  MakeReady(kHunt);
  ASSERT_OK(game_.TurnIn("ada", kHunt));
  for (const char* state : {"READY", "ACTIVE"}) {
    EXPECT_THAT(game_.Set("ada", Setting(kHunt, state)), IsRefused(REASON_QUEST_ALREADY_COMPLETED));
  }
  ASSERT_OK(game_.Set("ada", Setting(kHunt, "ABANDONED", "times_completed: 0")));
  ASSERT_OK(game_.Accept("ada", kHunt));
  EXPECT_EQ(Show(Must(game_.Set("ada", Setting(kHunt, "READY"))).quests()), "1 READY 3/3");
  ASSERT_OK(game_.TurnIn("ada", kHunt));
  EXPECT_EQ(game_.Log("ada"), "1 COMPLETED 3/3 x1");
  EXPECT_EQ(Gold(), 200);
}

TEST_F(Support, ADailyIsShutFromTheCompletionThatWasSet) {
  game_ =
      RestartWith(QuestGame({{R"("id": 2, "repeat": "AtOnce")", R"("id": 2, "repeat": "Daily")"}}));
  SetClock("2026-05-01T12:00:00Z");
  ASSERT_OK(game_.Set("ada", Setting(kPatrol, "COMPLETED")));
  EXPECT_THAT(game_.Accept("ada", kPatrol), IsRefused(REASON_QUEST_NOT_DUE));
  ASSERT_OK(game_.Set("ada", Setting(kPatrol, "COMPLETED", "completed_time {seconds: 5}")));
  EXPECT_EQ(Show(Must(game_.Accept("ada", kPatrol)).quests()), "2 ACTIVE 0/1 x1");
  // A new date for a completion is not another completion.
  ASSERT_OK(game_.Set("ada", Setting(kPatrol, "COMPLETED", "completed_time {seconds: 6}")));
  EXPECT_EQ(game_.Log("ada"), "2 COMPLETED 1/1 x1");
}

TEST_F(Support, OneBadSettingIsNamedAndNoneIsMade) {
  Strand(kPatrol);
  const std::vector<std::pair<std::string, Reason>> cases = {
      {Setting(kPatrol, "ABANDONED"), REASON_QUEST_CLAIMING},
      {Setting(99, "ACTIVE"), REASON_UNKNOWN_QUEST},
      {Setting(kHerbs, "ACTIVE"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "CLAIMING"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "UNSPECIFIED"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "ACTIVE", "goal_counts: 4"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "ACTIVE", "goal_counts: -1"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "ACTIVE", "goal_counts: [1, 1]"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "FAILED", "goal_counts: 1"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "COMPLETED", "times_completed: 0"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "COMPLETED", "times_completed: 2147483647"), REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "COMPLETED", "completed_time {seconds: 99999999999}"),
       REASON_INVALID_ARGUMENT},
      {Setting(kHunt, "ACTIVE", "completed_time {seconds: 5}"), REASON_INVALID_ARGUMENT}};
  for (const auto& [bad, reason] : cases) {
    const absl::Status status = game_.Set("ada", Setting(kHerbs, "ACTIVE") + bad).status();
    EXPECT_THAT(status, IsRefused(reason)) << bad;
    EXPECT_THAT(std::string(status.message()), HasSubstr("quests[1]: ")) << bad;
  }
  EXPECT_THAT(game_.Set("ada", Setting(1, "ACTIVE") + Setting(3, "ACTIVE") + Setting(4, "READY")),
              IsRefused(REASON_QUEST_LOG_FULL));
  EXPECT_THAT(game_.Set("ada", ""), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.Set("ada", absl::StrJoin(std::vector(1001, Setting(1, "ACTIVE")), "")),
              IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(Must(game_.Actions("ada")).actions(), IsEmpty());
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Becomes("2 COMPLETED 1/1 x1"));
}

TEST_F(Support, EachSettingIsOnRecordOnceWithWhoAndWhy) {
  const QuestClient desk = With(Must(tokens_->ForService({.name = "desk"})));
  ASSERT_OK(game_.Set("ada", Setting(kHunt, "ACTIVE", "goal_counts: 1")));
  const std::string fix = Setting(kHunt, "READY") + "reason: 'ticket 7' request_id: 'fix'";
  const std::string first = Must(desk.Set("ada", fix)).DebugString();
  ASSERT_OK(game_.TurnIn("ada", kHunt));
  EXPECT_EQ(Must(desk.Set("ada", fix)).DebugString(), first);
  EXPECT_THAT(desk.Set("ada", Setting(kHunt, "FAILED") + "request_id: 'fix'"),
              IsRefused(REASON_REQUEST_ID_REUSED));
  EXPECT_EQ(game_.Log("ada"), "1 COMPLETED 3/3 x1");

  const auto newest = Must(game_.Actions("ada", "page_size: 1"));
  ASSERT_EQ(newest.actions_size(), 1);
  const quest::v1::QuestAction& action = newest.actions(0);
  EXPECT_EQ(action.actor() + ", " + action.reason(), "desk, ticket 7");
  EXPECT_EQ(action.before().goals(0).count(), 1);
  EXPECT_EQ(action.after().state(), quest::v1::QUEST_STATE_READY);
  const auto rest = Must(game_.Actions("ada", "page_token: '" + newest.next_page_token() + "'"));
  ASSERT_EQ(rest.actions_size(), 1);
  EXPECT_EQ(rest.actions(0).actor(), "game");
  EXPECT_EQ(rest.next_page_token(), "");
}

TEST_F(Support, NothingBringsAnErasedPlayerBack) {
  MakeReady(kHunt);
  ASSERT_OK(game_.TurnIn("ada", kHunt, {.id = "t"}));
  ASSERT_OK(game_.Set("ada", Setting(kPatrol, "ACTIVE")));
  ASSERT_OK(game_.Accept("bob", kHunt));
  auto watch = game_.StartWatch("ada");
  ASSERT_OK(watch.Until("1 COMPLETED 3/3 x1; 2 ACTIVE 0/1"));

  const auto erased = Must(With(Must(tokens_->ForService({.name = "desk"}))).Erase("ada"));
  EXPECT_EQ(erased.actor(), "desk");
  EXPECT_EQ(Must(game_.Erase("ada")).DebugString(), erased.DebugString());
  EXPECT_OK(watch.Until(""));
  EXPECT_THAT(game_.Talk("ada"), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_THAT(game_.Accept("ada", kHunt, {.id = "a"}), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_THAT(game_.TurnIn("ada", kHunt, {.id = "t"}), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_THAT(game_.Set("ada", Setting(kHunt, "ACTIVE")), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_OK(game_.Report({Kill("ada", kWolf), Kill("bob", kWolf)}));
  EXPECT_EQ(game_.Log("ada"), "");
  EXPECT_EQ(game_.Log("bob"), "1 ACTIVE 1/3");
}

TEST_F(Support, AClaimInFlightEndsWithItsErasedPlayer) {
  MakeReady(kHunt);
  const Gate gate;
  link_.OnPayments([gate](const auto& forward) { return gate.Wait(), forward(), true; });
  auto call = std::async(std::launch::async, [&] { return game_.TurnIn("ada", kHunt); });
  ASSERT_TRUE(Eventually([&] { return link_.payments == 1; }));
  ASSERT_OK(bags_.Erase("ada"));
  ASSERT_OK(game_.Erase("ada"));
  gate.Open();
  EXPECT_THAT(call.get(), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_EQ(game_.Log("ada"), "");
}

}  // namespace
}  // namespace madang::test
