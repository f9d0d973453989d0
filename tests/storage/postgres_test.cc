#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <limits>
#include <random>
#include <thread>

#include "libs/base/status_macros.h"
#include "libs/postgres/connection.h"
#include "libs/postgres/group_commit.h"
#include "migrations/migrations.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"

namespace madang::postgres {
namespace {

using test::IsRefused;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

class Postgres : public ::testing::Test {
 protected:
  Postgres() {
    Sql("CREATE TABLE numbers (n bigint CHECK (n >= 0));"
        "CREATE TABLE players (player_id text PRIMARY KEY, score bigint DEFAULT 0,"
        " version bigint DEFAULT 0)");
  }

  std::string Sql(const std::string& sql) { return Must(test::Sql(url_, sql)); }
  std::string Numbers() { return Sql("SELECT string_agg(n::text, ',' ORDER BY n) FROM numbers"); }

  absl::Status Insert(std::initializer_list<int> numbers, const absl::Status& verdict = {}) {
    return connection_.InTransaction([&](Transaction& transaction) {
      for (const int n : numbers) transaction.Execute("INSERT INTO numbers VALUES ($1)", {n});
      return verdict;
    });
  }

  const std::string url_ = test::NewDatabase();
  Connection connection_{url_};
};

TEST_F(Postgres, ACommitWaitsForTheDiskOnAServerThatWouldNot) {
  Sql(absl::StrCat("ALTER DATABASE ", Sql("SELECT current_database()"),
                   " SET synchronous_commit = off"));
  ASSERT_EQ(Sql("SHOW synchronous_commit"), "off");
  EXPECT_EQ(Must(connection_.Query("SHOW synchronous_commit"))[0].Get<std::string>(0), "on");
}

TEST_F(Postgres, EveryTypeComesBackAsItWasSent) {
  const absl::Time time = absl::FromUnixMicros(1'800'000'000'123'456);
  const int64_t lowest = std::numeric_limits<int64_t>::min();
  const std::string bytes("\0\xff\\x", 4);
  const Rows rows = Must(connection_.Query(
      "SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11",
      {true, ItemId(-7), lowest, "마당 '$1'", Bytes{bytes}, time, absl::InfiniteFuture(),
       absl::InfinitePast(), std::optional<int32_t>(), absl::UnixEpoch(), std::optional(5)}));
  using Time = absl::Time;
  using Maybe = std::optional<int32_t>;
  EXPECT_EQ((rows[0]
                 .As<bool, ItemId, int64_t, std::string, std::string, Time, Time, Time, Maybe, Time,
                     Maybe>()),
            std::tuple(true, ItemId(-7), lowest, "마당 '$1'", bytes, time, absl::InfiniteFuture(),
                       absl::InfinitePast(), std::nullopt, absl::UnixEpoch(), 5));
}

TEST_F(Postgres, ArraysCarryAnyTextAndAnyBytes) {
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  std::mt19937 random(seed);
  const std::vector<std::string> pieces = {"\"", "\\", "{", "}", ",", " ", "'", "NULL", "$1", "가"};
  std::vector<std::tuple<std::optional<std::string>, std::string>> sent(300);
  Columns columns;
  for (auto& [text, bytes] : sent) {
    if (random() % 10 != 0) text = "";
    for (size_t left = random() % 5; left > 0; --left) {
      if (text) *text += pieces[random() % pieces.size()];
      bytes += static_cast<char>(random());
    }
    columns.Add({text, Bytes{bytes}});
  }
  decltype(sent) received;
  for (const Row& row :
       Must(connection_.Query("SELECT * FROM unnest($1, $2)", std::move(columns).ToParams()))) {
    received.push_back(row.As<std::optional<std::string>, std::string>());
  }
  EXPECT_EQ(received, sent);
  EXPECT_TRUE(Must(connection_.Query("SELECT unnest($1)", {std::vector<PlayerId>()})).empty());
}

TEST_F(Postgres, TextWithNulIsRejectedRatherThanCutShort) {
  EXPECT_THAT(connection_.Query("SELECT $1", {std::string("a\0b", 3)}), IsRefused(REASON_INTERNAL));
}

TEST_F(Postgres, ARejectedStatementOrARefusalRollsEverythingBack) {
  EXPECT_THAT(Insert({1, -1, 2}), IsRefused(REASON_INTERNAL));
  EXPECT_THAT(Insert({3}, Refuse(REASON_BAG_FULL, "full")), IsRefused(REASON_BAG_FULL));
  EXPECT_OK(Insert({4, 5}));
  EXPECT_EQ(Numbers(), "4,5");
}

TEST_F(Postgres, WritesThatGoTogetherAreAllStoredOrNone) {
  const auto write = [&](int64_t number, bool with_player) {
    Columns players;
    Columns numbers;
    if (with_player) players.Add({absl::StrCat("p", number), number});
    for (const int64_t n : {number, number + 1}) numbers.Add({n});
    return connection_.InTransaction([&](Transaction& transaction) {
      transaction.WriteTogether({{"INSERT INTO players (player_id, score) $rows", players},
                                 {"INSERT INTO numbers $rows", numbers}});
      return absl::OkStatus();
    });
  };
  EXPECT_OK(write(1, true));
  EXPECT_OK(write(5, false));
  EXPECT_THAT(write(-1, true), IsRefused(REASON_INTERNAL));
  EXPECT_EQ(Numbers(), "1,2,5,6");
  EXPECT_EQ(Sql("SELECT string_agg(player_id || '=' || score, ',') FROM players"), "p1=1");
}

TEST_F(Postgres, AnyParameterOfAStatementMayBeNullAtAnyCall) {
  using Maybe = std::optional<int32_t>;
  for (const Maybe first : {Maybe(1), Maybe(), Maybe(2)}) {
    for (const Maybe second : {Maybe(), Maybe(3)}) {
      const Rows rows = Must(connection_.Query("SELECT $1, $2, $3, $1", {first, second, 4}));
      EXPECT_EQ((rows[0].As<Maybe, Maybe, int32_t, Maybe>()), std::tuple(first, second, 4, first));
    }
  }
}

TEST_F(Postgres, AFailureOutranksARefusalThatCameAfterIt) {
  EXPECT_THAT(Insert({-1}, Refuse(REASON_BAG_FULL, "full")), IsRefused(REASON_INTERNAL));
}

TEST_F(Postgres, OnlyACommandIsToldTheCauseOfAFailure) {
  const std::string absent = test::SharedPostgres().AddressOf("absent");
  EXPECT_THAT(Connection(absent, Workload::kBulk).Query("SELECT").status().ToString(),
              HasSubstr("absent"));
  EXPECT_THAT(Connection(absent).Query("SELECT").status().ToString(),
              ::testing::Not(HasSubstr("absent")));
}

TEST_F(Postgres, ACommitWithoutAnAnswerIsAnOutage) {
  Sql(R"(CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(30); RETURN NULL; END $$;
         CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON numbers INITIALLY DEFERRED
           FOR EACH ROW WHEN (new.n = 13) EXECUTE FUNCTION hang_up())");
  EXPECT_THAT(Insert({13}), IsRefused(REASON_UNAVAILABLE));
  EXPECT_OK(Insert({1}));
}

TEST_F(Postgres, AConnectionOutlivesARestart) {
  ASSERT_OK(Insert({1}));
  test::SharedPostgres().Stop();
  EXPECT_THAT(Insert({2}), IsRefused(REASON_UNAVAILABLE));
  ASSERT_OK(test::SharedPostgres().Start());
  EXPECT_OK(Insert({3}));
  test::SharedPostgres().Stop();
  ASSERT_OK(test::SharedPostgres().Start());
  EXPECT_OK(Insert({4})) << "a restart while idle costs no call";
  EXPECT_EQ(Numbers(), "1,3,4");
}

TEST_F(Postgres, AStatementThatTakesTooLongIsAnOutage) {
  Connection hasty(url_ + " options='-c statement_timeout=50'");
  EXPECT_THAT(hasty.Query("SELECT pg_sleep(60)"), IsRefused(REASON_UNAVAILABLE));
}

TEST_F(Postgres, ABackendThatHasFrozenIsAnOutageAndTheNextCallGetsAnother) {
  const auto backend = Must(connection_.Query("SELECT pg_backend_pid()"))[0].Get<int32_t>(0);
  ASSERT_EQ(kill(backend, SIGSTOP), 0);
  auto stuck =
      std::async(std::launch::async, [&] { return connection_.Query("SELECT 1").status(); });
  const bool ended = stuck.wait_for(std::chrono::seconds(60)) == std::future_status::ready;
  if (ended) EXPECT_OK(Insert({1}));
  kill(backend, SIGCONT);
  EXPECT_TRUE(ended);
  EXPECT_THAT(stuck.get(), IsRefused(REASON_UNAVAILABLE));
}

TEST_F(Postgres, AClientThatFallsSilentLosesItsLocksAndItsChanges) {
  Sql("INSERT INTO players VALUES ('ada', 0)");
  const absl::Status silent = connection_.InTransaction([&](Transaction& transaction) {
    transaction.Execute("UPDATE players SET score = score + 1");
    Sql("SET lock_timeout = '9s'; UPDATE players SET score = score + 10");
    return absl::OkStatus();
  });
  EXPECT_THAT(silent, IsRefused(REASON_UNAVAILABLE));
  EXPECT_EQ(Sql("SELECT score FROM players"), "10");
}

TEST_F(Postgres, BothFormsOfAddressGetTheTimeouts) {
  const std::string uri =
      Sql("SELECT format('postgresql:///%s?host=%s&port=%s&user=%s', current_database(),"
          " current_setting('unix_socket_directories'), current_setting('port'), current_user)");
  for (const std::string& url : {url_, uri}) {
    const Rows rows = Must(Connection(url).Query("SHOW statement_timeout"));
    EXPECT_EQ(rows[0].Get<std::string>(0), "5s") << url;
  }
}

TEST_F(Postgres, ASnapshotSeesOneInstantAndCannotWrite) {
  const auto body = [&](Transaction& transaction) {
    EXPECT_TRUE(Must(transaction.Query("SELECT n FROM numbers")).empty());
    Sql("INSERT INTO numbers VALUES (1)");
    EXPECT_TRUE(Must(transaction.Query("SELECT n FROM numbers")).empty());
    return transaction.Query("DELETE FROM numbers").status();
  };
  EXPECT_FALSE(connection_.InTransaction(body, Access::kSnapshot).ok());
  EXPECT_EQ(Numbers(), "1");
}

// Inserts each job's number, and records the groups that ran and how each job ended.
struct Inserter {
  explicit Inserter(const std::string& url)
      : commits(
            {.url = url},
            [this](Transaction& transaction, std::span<int> jobs) {
              group_sizes.push_back(jobs.size());
              for (const int n : jobs) transaction.Execute("INSERT INTO numbers VALUES ($1)", {n});
              return absl::OkStatus();
            },
            [this](std::span<int> jobs, const absl::Status& status) {
              for (const int n : jobs) ends.emplace_back(n, ReasonOf(status));
            }) {}

  std::vector<size_t> group_sizes;
  std::vector<std::pair<int, Reason>> ends;
  GroupCommit<int> commits;
};

TEST_F(Postgres, OneBadJobFailsAloneAndTheRestOfItsGroupCommits) {
  Inserter inserter(url_);
  inserter.commits.SubmitTogether(PlayerId("ada"), {1, -2, 3});
  inserter.commits.Stop();
  inserter.commits.Submit(PlayerId("ada"), 4);
  EXPECT_THAT(inserter.group_sizes, ElementsAre(3, 1, 1, 1));
  EXPECT_THAT(inserter.ends, ElementsAre(Pair(1, REASON_UNSPECIFIED), Pair(-2, REASON_INTERNAL),
                                         Pair(3, REASON_UNSPECIFIED), Pair(4, REASON_BUSY)));
  EXPECT_EQ(Numbers(), "1,3");
}

TEST_F(Postgres, AGroupIsNotRunAgainAfterAnOutage) {
  Sql(R"(CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(30); RETURN NULL; END $$;
         CREATE TRIGGER at_once AFTER INSERT ON numbers EXECUTE FUNCTION hang_up())");
  Inserter inserter(url_);
  inserter.commits.SubmitTogether(PlayerId("ada"), {1, 2});
  inserter.commits.Stop();
  EXPECT_THAT(inserter.group_sizes, ElementsAre(2));
  EXPECT_THAT(inserter.ends, ElementsAre(Pair(1, REASON_UNAVAILABLE), Pair(2, REASON_UNAVAILABLE)));
}

TEST_F(Postgres, AGroupThatLosesADeadlockRunsAgainJobByJob) {
  Sql(R"(CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN RAISE deadlock_detected; END $$;
         CREATE TRIGGER two AFTER INSERT ON numbers FOR EACH ROW WHEN (new.n = 2)
           EXECUTE FUNCTION lose())");
  Inserter inserter(url_);
  inserter.commits.SubmitTogether(PlayerId("ada"), {1, 2, 3});
  inserter.commits.Stop();
  EXPECT_THAT(inserter.ends, ElementsAre(Pair(1, REASON_UNSPECIFIED), Pair(2, REASON_BUSY),
                                         Pair(3, REASON_UNSPECIFIED)));
  EXPECT_EQ(Numbers(), "1,3");
}

TEST_F(Postgres, LockedPlayersLoseNoUpdateAndNeverDeadlock) {
  const auto play = [&](bool backwards) {
    Connection connection(url_);
    for (int round = 0; round < 40; ++round) {
      // One old player and two new ones, twice over, in opposite orders.
      std::vector<PlayerId> players = {PlayerId(absl::StrCat("a", round)), PlayerId("m"),
                                       PlayerId("m"), PlayerId(absl::StrCat("z", round))};
      if (backwards) std::ranges::reverse(players);
      EXPECT_OK(connection.InTransaction([&](Transaction& transaction) -> absl::Status {
        LockPlayers(transaction, "players", "score", players, [](const Row& row) {
          const auto [player, version, score] = row.As<PlayerId, int64_t, int64_t>();
          if (player == PlayerId("m")) EXPECT_EQ(version, score);
        });
        ASSIGN_OR_RETURN(const Rows rows,
                         transaction.Query("SELECT score FROM players WHERE player_id = 'm'"));
        transaction.Execute("UPDATE players SET score = $1 WHERE player_id = 'm'",
                            {rows[0].Get<int64_t>(0) + 1});
        return absl::OkStatus();
      }));
    }
  };
  {
    const std::jthread threads[] = {std::jthread(play, false), std::jthread(play, true),
                                    std::jthread(play, true)};
  }
  EXPECT_EQ(Sql("SELECT score FROM players WHERE player_id = 'm'"), "120");
}

TEST(Migrations, AreSafeAtOnceAndTwice) {
  const std::string url = test::NewDatabase();
  EXPECT_THAT(migrations::CheckSchema(url).ToString(), HasSubstr("madang migrate"));
  std::vector<std::future<absl::Status>> runs(4);
  for (auto& run : runs) run = std::async(std::launch::async, migrations::Migrate, url);
  for (auto& run : runs) EXPECT_OK(run.get());
  EXPECT_OK(migrations::Migrate(url));
  EXPECT_OK(migrations::CheckSchema(url));
}

TEST(Migrations, RefuseASchemaOfAnotherBuild) {
  const std::string url = test::NewDatabase();
  ASSERT_OK(migrations::Migrate(url));
  ASSERT_OK(test::Sql(url, "INSERT INTO madang.migrations VALUES ('9999_future', '')"));
  EXPECT_THAT(migrations::CheckSchema(url).ToString(), HasSubstr("9999_future"));
  EXPECT_THAT(migrations::Migrate(url).ToString(), HasSubstr("9999_future"));

  ASSERT_OK(test::Sql(url,
                      "DELETE FROM madang.migrations WHERE name = '9999_future';"
                      "UPDATE madang.migrations SET checksum = '' WHERE name = '0001_inventory'"));
  EXPECT_THAT(migrations::CheckSchema(url).ToString(), HasSubstr("0001_inventory differs"));
}

TEST(Migrations, KeepEveryQuestWhileTheyReplaceTheIndexOfClocks) {
  const std::string url = test::NewDatabase();
  ASSERT_OK(migrations::Migrate(url));
  ASSERT_OK(test::Sql(url, R"(
    DELETE FROM madang.migrations WHERE name = '0005_quest_clocks';
    DROP INDEX quest.running_clocks;
    CREATE INDEX running_clocks ON quest.quests (deadline)
      WHERE state = 'active' AND deadline IS NOT NULL;
    INSERT INTO quest.quests (player_id, quest_id, state, version, times_completed, attempt,
                              progress, accepted_at, deadline)
    SELECT 'ada', n, state, n, 0, 0, 'x', now(), now()
    FROM unnest('{active, claiming, failed}'::text[]) WITH ORDINALITY AS states (state, n))"));
  const std::string all = "SELECT array_agg(quests ORDER BY quest_id) FROM quest.quests";
  const std::string before = Must(test::Sql(url, all));
  ASSERT_OK(migrations::Migrate(url));
  EXPECT_EQ(Must(test::Sql(url, all)), before);
  EXPECT_THAT(Must(test::Sql(url, "SELECT pg_get_indexdef('quest.running_clocks'::regclass)")),
              HasSubstr("is_open"));
}

TEST(Migrations, ThatFailLeaveNothingBehind) {
  const std::string url = test::NewDatabase();
  ASSERT_OK(test::Sql(url, "CREATE SCHEMA inventory"));
  EXPECT_THAT(migrations::Migrate(url), IsRefused(REASON_INTERNAL));
  EXPECT_EQ(Must(test::Sql(url, "SELECT to_regnamespace('madang') IS NULL")), "t");
}

}  // namespace
}  // namespace madang::postgres
