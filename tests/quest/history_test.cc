// What piles up over the years must not weigh on a call. Counted in rows and bytes, never in time.

#include "tests/quest/replicas.h"

namespace madang::test {
namespace {

// Ada is on the hunt, and has finished quests 1000 to 2999.
class LongHistory : public QuestReplicas {
 protected:
  LongHistory() {
    Must(game_.Accept("ada", kHunt));
    Sql("INSERT INTO quest.quests (player_id, quest_id, state, version, times_completed, attempt, "
        "progress, accepted_at) SELECT 'ada', n, 'completed', n, 1, 1, '', now() "
        "FROM generate_series(1000, 2999) n; UPDATE quest.players SET version = 2999");
  }

  // Of the quests table, by a new replica on which `play` runs.
  int RowsReadBy(absl::FunctionRef<void()> play) {
    const int before = StopAndCountRowsRead();
    game_ = StartReplica();
    play();
    return StopAndCountRowsRead() - before;
  }

 private:
  // A session hands in its statistics as it ends.
  int StopAndCountRowsRead() {
    servers_.clear();
    inventory_.reset();
    EXPECT_TRUE(Eventually([&] {
      return Sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
                 "AND application_name = 'madang'") == "0";
    }));
    return std::stoi(
        Sql("SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables "
            "WHERE relid = 'quest.quests'::regclass"));
  }
};

TEST_F(LongHistory, ACallReadsOnlyTheFinishedQuestsThatItNames) {
  const int rows = RowsReadBy([&] {
    ASSERT_OK(game_.Report({Kill("ada", kWolf)}));
    ASSERT_OK(game_.Accept("ada", kPatrol));
    ASSERT_OK(game_.Abandon("ada", kHunt));
    EXPECT_EQ(Show(Must(game_.List("ada", "only_open: true")).quests()), "2 ACTIVE 0/1");
    EXPECT_EQ(Must(game_.List("ada", "page_size: 5 page_token: '1500'")).quests_size(), 5);
  });
  EXPECT_TRUE(0 < rows && rows < 50) << rows;
}

TEST_F(LongHistory, AWatcherGetsItOnceAndThenOnlyWhatChanges) {
  ASSERT_OK(game_.Accept("ada", kExplore));
  const int rows = RowsReadBy([&] {
    auto watch = game_.StartWatch("ada");
    const auto first = watch.Next();
    EXPECT_TRUE(first.whole());
    EXPECT_EQ(first.quests_size(), 2002);
    for (int kills = 1; kills <= 3; ++kills) {
      ASSERT_OK(game_.Report({Kill("ada", kBoar)}));
      const auto news = watch.Next();
      EXPECT_FALSE(news.whole());
      EXPECT_EQ(Show(news.quests()), absl::StrCat("4 ACTIVE 0/5 ", kills, "/6 0/1 0/1"));
      EXPECT_LT(news.ByteSizeLong(), 100U);
    }
    ASSERT_OK(game_.Abandon("ada", kHunt));
    EXPECT_EQ(Show(watch.Next().quests()), "1 ABANDONED 0/3");
  });
  EXPECT_TRUE(2000 < rows && rows < 2100) << rows;
}

TEST_F(LongHistory, ASecondWatcherGetsTheWholeLogToo) {
  auto early = game_.StartWatch("ada");
  ASSERT_EQ(early.Next().quests_size(), 2001);
  auto late = game_.StartWatch("ada");
  EXPECT_EQ(late.Next().quests_size(), 2001);
  ASSERT_OK(game_.Report({Kill("ada", kWolf)}));
  for (auto* watch : {&early, &late}) EXPECT_EQ(Show(watch->Next().quests()), "1 ACTIVE 1/3");
}

TEST_F(LongHistory, PagesHoldEachQuestOnceInOrder) {
  std::vector<int> sizes;
  int32_t last = 0;
  std::string token;
  do {
    const auto page = Must(game_.List("ada", "page_token: '" + token + "'"));
    for (const auto& quest : page.quests()) {
      ASSERT_LT(std::exchange(last, quest.quest_id()), quest.quest_id());
    }
    sizes.push_back(page.quests_size());
    token = page.next_page_token();
  } while (!token.empty());
  EXPECT_THAT(sizes, ::testing::ElementsAre(500, 500, 500, 500, 1));
  EXPECT_EQ(Must(game_.List("ada", "page_size: 9 page_token: '2990'")).next_page_token(), "");
  EXPECT_THAT(game_.List("ada", "page_size: -1"), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(game_.List("ada", "page_size: 1001"), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(game_.List("ada", "page_token: 'x'"), IsRefused(REASON_INVALID_ARGUMENT));
}

using Pruning = QuestReplicas;

TEST_F(Pruning, RequestIdsGoAfter30DaysAndClaimsNever) {
  MakeReady(kPatrol);
  ASSERT_OK(game_.TurnIn("ada", kPatrol, {.id = "t"}));
  ASSERT_OK(game_.Accept("ada", kHunt));
  const auto recent = Kill("ada", kWolf);
  ASSERT_OK(game_.Report({recent}));
  // More than one statement's worth.
  Sql("INSERT INTO quest.receipts SELECT 'bob', n, '', '', '', '', 0, 0 "
      "FROM generate_series(1, 5000) n; "
      "UPDATE quest.claims SET claimed_at = now() - interval '900 days'; "
      "UPDATE quest.receipts SET created_at = now() - interval '30 days 1 hour'; "
      "UPDATE quest.receipts SET created_at = now() - interval '29 days 23 hours' "
      "WHERE request_id = '" +
      recent.request_id() + "'");
  game_ = RestartWith(QuestGame());
  EXPECT_TRUE(Eventually([&] { return Sql("SELECT count(*) FROM quest.receipts") == "1"; }));
  ASSERT_OK(game_.Report({recent}));
  EXPECT_THAT(game_.TurnIn("ada", kPatrol, {.id = "t"}), IsRefused(REASON_QUEST_ALREADY_COMPLETED));
  EXPECT_EQ(game_.Log("ada"), "1 ACTIVE 1/3; 2 COMPLETED 1/1 x1");
  EXPECT_EQ(Sql("SELECT outcome FROM quest.claims"), "paid");
}

}  // namespace
}  // namespace madang::test
