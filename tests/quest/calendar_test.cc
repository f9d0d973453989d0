// Resets and time limits, on a clock that the tests set.

#include "services/quest/rules/calendar.h"

#include <random>

#include "tests/quest/replicas.h"

namespace madang::test {
namespace {

using ::testing::HasSubstr;

// The patrol repeats as `repeat` says.
content::ContentPtr Resetting(const std::string& repeat, const std::string& zone, int hour) {
  return QuestGame(
      {{R"("id": 2, "repeat": "AtOnce")", R"("id": 2, "repeat": ")" + repeat + '"'},
       {R"("maxActiveQuests": 3)", absl::StrCat(R"("resetWeekday": "Wednesday", "timeZone": ")",
                                                zone, R"(", "resetHour": )", hour)}});
}

class Resets : public QuestReplicas {
 protected:
  void PatrolAt(const std::string& time) {
    SetClock(time);
    MakeReady(kPatrol);
    Must(game_.TurnIn("ada", kPatrol));
  }

  // Shut to the last millisecond, and open from then on. Leaves the patrol abandoned.
  void ExpectToReopenAt(const std::string& time) {
    stopped_unix_ms_ = UnixMs(time) - 1;
    const absl::Status early = game_.Accept("ada", kPatrol).status();
    EXPECT_THAT(early, IsRefused(REASON_QUEST_NOT_DUE));
    EXPECT_THAT(std::string(early.message()), HasSubstr(time));
    EXPECT_EQ(PatrolOffer().locked_reason(), "QUEST_NOT_DUE");
    EXPECT_EQ(PatrolOffer().reopen_unix_ms(), UnixMs(time));
    SetClock(time);
    EXPECT_EQ(PatrolOffer().state(), quest::v1::OFFER_STATE_AVAILABLE);
    EXPECT_OK(game_.Accept("ada", kPatrol));
    EXPECT_OK(game_.Abandon("ada", kPatrol));
  }

  quest::v1::QuestOffer PatrolOffer() const {
    const auto offers = Must(game_.Talk("ada")).dialogue().offers();
    return *std::ranges::find(offers, kPatrol, &quest::v1::QuestOffer::quest_id);
  }
};

TEST_F(Resets, A11ARestartForgetsNeitherAOneTimeQuestNorADaily) {
  game_ = RestartWith(Resetting("Daily", "UTC", 0));
  PatrolAt("2026-05-01T10:00:00+00:00");
  MakeReady(kHunt);
  ASSERT_OK(game_.TurnIn("ada", kHunt));
  game_ = RestartWith(options_.member.content);
  ExpectToReopenAt("2026-05-02T00:00:00+00:00");
  EXPECT_THAT(game_.Accept("ada", kHunt), IsRefused(REASON_QUEST_ALREADY_COMPLETED));
}

TEST_F(Resets, A12DowntimeOverTheResetDoesNotMoveTheNextOne) {
  game_ = RestartWith(Resetting("Daily", "Asia/Seoul", 6));
  PatrolAt("2026-05-01T05:00:00+09:00");
  servers_.clear();
  SetClock("2026-05-01T07:00:00+09:00");
  game_ = StartReplica();
  PatrolAt("2026-05-01T07:00:00+09:00");
  ExpectToReopenAt("2026-05-02T06:00:00+09:00");
  EXPECT_EQ(Gold(), 20);
}

TEST_F(Resets, A13WinningAMatchDoesNotReopenADaily) {
  game_ = RestartWith(Resetting("Daily", "UTC", 0));
  PatrolAt("2026-05-01T10:00:00+00:00");
  ASSERT_OK(bags_.Transact("ada", {.give = {{kGold, 30}}, .exp = 50}));
  ASSERT_OK(game_.Report({Custom("ada", "match_won", 1), Kill("ada", kWolf)}));
  ExpectToReopenAt("2026-05-02T00:00:00+00:00");
}

TEST_F(Resets, AWeeklyWaitsForItsWeekday) {
  game_ = RestartWith(Resetting("Weekly", "Asia/Seoul", 6));
  PatrolAt("2026-05-06T05:59:00+09:00");
  ExpectToReopenAt("2026-05-06T06:00:00+09:00");
  PatrolAt("2026-05-06T06:00:00+09:00");
  EXPECT_EQ(Must(game_.List("ada")).quests(0).reopen_unix_ms(),
            UnixMs("2026-05-13T06:00:00+09:00"));
  ExpectToReopenAt("2026-05-13T06:00:00+09:00");
}

TEST_F(Resets, ADayOf23Or25HoursEndsAtTheSameLocalHour) {
  game_ = RestartWith(Resetting("Daily", "America/New_York", 6));
  PatrolAt("2026-03-07T06:00:00-05:00");
  ExpectToReopenAt("2026-03-08T06:00:00-04:00");
  PatrolAt("2026-10-31T06:00:00-04:00");
  ExpectToReopenAt("2026-11-01T06:00:00-05:00");
}

TEST_F(Resets, AnHourThatIsSkippedOrRepeatedResetsOnce) {
  game_ = RestartWith(Resetting("Daily", "Europe/Berlin", 2));
  PatrolAt("2026-03-28T12:00:00+01:00");
  ExpectToReopenAt("2026-03-29T03:00:00+02:00");
  PatrolAt("2026-10-24T12:00:00+02:00");
  ExpectToReopenAt("2026-10-25T02:00:00+02:00");
  PatrolAt("2026-10-25T02:30:00+02:00");
  ExpectToReopenAt("2026-10-26T02:00:00+01:00");
}

TEST(Calendar, AYearOfPlayingAtEveryResetHasOneADay) {
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  std::mt19937 random(seed);
  for (const char* zone : {"America/Santiago", "Australia/Lord_Howe", "Europe/London"}) {
    const auto game = Resetting("Daily", zone, static_cast<int>(random() % 4));
    const auto next = [&](absl::Time completed) {
      return *quest::ReopensAt(*game, *game->FindQuest(QuestId(kPatrol)),
                               {.completed_at = completed});
    };
    absl::Time reset = next(absl::FromUnixSeconds(1'600'000'000 + random() % 100'000'000));
    for (int day = 0; day < 366; ++day) {
      const absl::Time following = next(reset);
      ASSERT_EQ(absl::ToCivilDay(following, game->time_zone()),
                absl::ToCivilDay(reset, game->time_zone()) + 1);
      ASSERT_EQ(next(reset + (following - reset) * (random() % 1000) / 1000), following);
      reset = following;
    }
  }
}

// The hunt and the herbs must be turned in within a minute, from noon.
class TimeLimits : public QuestReplicas {
 protected:
  TimeLimits() {
    SetClock("2026-05-01T12:00:00Z");
    game_ = RestartWith(QuestGame({{R"("title": "Hunt")", R"("timeLimitSeconds": 60)"},
                                   {R"({"id": 3,)", R"({"id": 3, "timeLimitSeconds": 60,)"}}));
  }

  const std::string kDeadline = "2026-05-01T12:01:00Z";
};

TEST_F(TimeLimits, AQuestFailsAtItsDeadlineAndCanBeTakenAgain) {
  EXPECT_EQ(Must(game_.Talk("ada")).dialogue().offers(0).time_limit_seconds(), 60);
  EXPECT_EQ(Must(game_.Accept("ada", kHunt)).quests(0).deadline_unix_ms(), UnixMs(kDeadline));
  SetClock("2026-05-01T12:00:59.999Z");
  const int64_t version = Must(game_.Report({Kill("ada", kWolf, 2)})).changes(0).version();
  SetClock(kDeadline);
  EXPECT_EQ(game_.Log("ada"), "1 FAILED 2/3");
  EXPECT_EQ(Must(game_.List("ada")).version(), version);
  EXPECT_EQ(Must(game_.Report({Kill("ada", kWolf)})).changes_size(), 0);
  EXPECT_THAT(game_.TurnIn("ada", kHunt), IsRefused(REASON_QUEST_EXPIRED));

  MakeReady(kHunt);
  EXPECT_EQ(Must(game_.List("ada")).quests(0).deadline_unix_ms(), UnixMs(kDeadline) + 60'000);
  ASSERT_OK(game_.TurnIn("ada", kHunt));
  SetClock("2026-06-01T00:00:00Z");
  EXPECT_EQ(game_.Log("ada"), "1 COMPLETED 3/3 x1");
}

TEST_F(TimeLimits, AReadyQuestFailsWhileTheServiceIsDownAndTheLimitLeavesTheContent) {
  MakeReady(kHunt);
  servers_.clear();
  SetClock(kDeadline);
  EXPECT_THAT(RestartWith(QuestGame()).TurnIn("ada", kHunt), IsRefused(REASON_QUEST_EXPIRED));
  EXPECT_EQ(Gold(), 0);
}

TEST_F(TimeLimits, AWatcherIsToldOfTheFailureWithoutAnyCall) {
  options_.sweep_interval = absl::Milliseconds(20);
  game_ = RestartWith(options_.member.content);
  ASSERT_OK(game_.Accept("ada", kHunt));
  auto watch = game_.StartWatch("ada");
  ASSERT_OK(watch.Until("1 ACTIVE 0/3"));
  SetClock(kDeadline);
  EXPECT_OK(watch.Until("1 FAILED 0/3"));
  EXPECT_EQ(Sql("SELECT state FROM quest.quests"), "failed");
}

TEST_F(TimeLimits, Guard4AClaimingQuestDoesNotExpire) {
  Strand(kHunt);
  SetClock(kDeadline);
  EXPECT_THAT(game_.Accept("ada", kHunt), IsRefused(REASON_QUEST_CLAIMING));
  EXPECT_EQ(game_.Log("ada"), "1 CLAIMING 3/3");
  link_.OnPayments(InventoryLink::Pass);
  EXPECT_TRUE(Becomes("1 COMPLETED 3/3 x1"));
  EXPECT_EQ(Gold(), 100);
}

TEST_F(TimeLimits, AClaimThatIsRefusedAfterTheDeadlineFailsTheQuest) {
  ASSERT_OK(bags_.Transact("ada", {.id = "find", .give = {{kHerbItem, 5}}}));
  ASSERT_OK(game_.Accept("ada", kHerbs));
  link_.OnPayments([this](const auto& forward) {
    EXPECT_OK(bags_.Transact("ada", {.id = "eat", .take = {{kHerbItem, 1}}}));
    SetClock(kDeadline);
    return forward(), true;
  });
  EXPECT_THAT(game_.TurnIn("ada", kHerbs), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  EXPECT_EQ(game_.Log("ada"), "3 FAILED 0/5");
}

}  // namespace
}  // namespace madang::test
