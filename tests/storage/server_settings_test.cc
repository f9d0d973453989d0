// An operator's PostgreSQL, set up otherwise than the one that `madang dev` makes.

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include <fstream>
#include <future>

#include "libs/postgres/connection.h"
#include "libs/postgres/settings.h"
#include "migrations/migrations.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::postgres {
namespace {

using test::Eventually;
using test::IsRefused;
using test::Must;
using ::testing::HasSubstr;

std::string Ask(const std::string& url, const std::string& sql) {
  return Must(Connection(url).Query(sql))[0].Get<std::string>(0);
}

class ServerSettings : public ::testing::Test {
 protected:
  std::string Sql(const std::string& sql) { return Must(test::Sql(url_, sql)); }

  void SetDefault(const std::string& setting) {
    Sql(absl::StrCat("ALTER DATABASE ", name_, " SET ", setting));
  }

  const std::string url_ = test::NewDatabase();
  const std::string name_ = Sql("SELECT current_database()");
};

TEST_F(ServerSettings, AStatementSeesWhatWasCommittedBeforeItAtAnyDefaultIsolation) {
  Sql("CREATE TABLE numbers (n bigint)");
  SetDefault("default_transaction_isolation = 'repeatable read'");
  EXPECT_OK(Connection(url_).InTransaction([&](Transaction& transaction) {
    EXPECT_EQ(Must(transaction.Query("SELECT n FROM numbers")).size(), 0);
    Sql("INSERT INTO numbers VALUES (1)");
    EXPECT_EQ(Must(transaction.Query("SELECT n FROM numbers")).size(), 1);
    return absl::OkStatus();
  }));
}

TEST_F(ServerSettings, MigrationsAndValuesDependOnNoOtherDefault) {
  for (const char* setting :
       {"default_transaction_isolation = serializable", "search_path = nowhere",
        "TimeZone = 'Asia/Kathmandu'", "DateStyle = German", "bytea_output = escape",
        "standard_conforming_strings = off", "statement_timeout = 1"}) {
    SetDefault(setting);
  }
  std::vector<std::future<absl::Status>> runs(4);
  for (auto& run : runs) run = std::async(std::launch::async, migrations::Migrate, url_);
  for (auto& run : runs) EXPECT_OK(run.get());
  const Rows rows = Must(Connection(url_).Query("SELECT $1, $2", {absl::UnixEpoch(), Bytes{"\1"}}));
  EXPECT_EQ((rows[0].As<absl::Time, std::string>()), std::tuple(absl::UnixEpoch(), "\1"));
}

TEST_F(ServerSettings, TheAddressesOptionsAddToOursAndCannotWeakenACommit) {
  const std::string url =
      url_ + R"( options='-c work_mem=7MB -c synchronous_commit=off' application_name='a\'s \\')";
  EXPECT_EQ(Ask(url, "SHOW work_mem"), "7MB");
  EXPECT_EQ(Ask(url, "SHOW statement_timeout"), "5s");
  EXPECT_EQ(Ask(url, "SHOW synchronous_commit"), "on");
  EXPECT_EQ(Ask(url, "SHOW application_name"), R"(a's \)");
}

TEST_F(ServerSettings, ADatabaseThatCannotHoldEveryNameIsRefused) {
  for (const char* encoding : {"LATIN1", "SQL_ASCII"}) {
    Sql(absl::StrCat("CREATE DATABASE \"", encoding, "\" TEMPLATE template0 ENCODING ", encoding));
  }
  EXPECT_THAT(migrations::Migrate(test::SharedPostgres().AddressOf("LATIN1")).ToString(),
              HasSubstr("encoding is LATIN1"));
  const std::string any_bytes = test::SharedPostgres().AddressOf("SQL_ASCII");
  EXPECT_OK(CheckServer(any_bytes));
  EXPECT_EQ(Ask(any_bytes, "SELECT '마당'"), "마당");
}

TEST_F(ServerSettings, AMissingPrivilegeIsNoOutage) {
  Sql("CREATE ROLE guest LOGIN; CREATE TABLE numbers (n bigint)");
  EXPECT_THAT(Connection(url_ + " user=guest").Query("SELECT n FROM numbers"),
              IsRefused(REASON_INTERNAL));
}

class SecondServer : public ServerSettings {
 protected:
  const test::DataDir data_;
  const std::filesystem::path cluster_ = data_.path() / "postgres/cluster";
  const std::unique_ptr<local::Postgres> second_ = Must(local::Postgres::Open(data_.path()));
};

TEST_F(SecondServer, OfTwoHostsTheStandbyIsPassedOver) {
  const std::string sockets = "SHOW unix_socket_directories";
  const std::string both = absl::StrCat(
      url_, " dbname=postgres host=", Ask(second_->address(), sockets), ",", Sql(sockets));
  second_->Stop();
  std::ofstream(cluster_ / "standby.signal").close();
  std::filesystem::permissions(cluster_ / "standby.signal", std::filesystem::perms::all);
  ASSERT_OK(second_->Start());
  EXPECT_EQ(Ask(both, "SHOW in_hot_standby"), "off");
  EXPECT_EQ(Ask(both + " target_session_attrs=any", "SHOW in_hot_standby"), "on");
}

TEST_F(SecondServer, ACommitThatGaveUpOnItsStandbyIsInDoubt) {
  const std::string url = second_->address();
  Must(test::Sql(url, "ALTER SYSTEM SET synchronous_standby_names = 'absent'"));
  second_->Stop();
  ASSERT_OK(second_->Start());
  auto commit = std::async(std::launch::async, [&] {
    return Connection(url, Workload::kBulk).InTransaction([](Transaction& transaction) {
      return transaction.RunScript("CREATE TABLE numbers (n bigint)");
    });
  });
  EXPECT_TRUE(Eventually([&] {
    return Must(test::Sql(url,
                          "SELECT pg_cancel_backend(pid) FROM pg_stat_activity"
                          " WHERE wait_event = 'SyncRep'")) == "t";
  }));
  EXPECT_THAT(commit.get(), IsRefused(REASON_UNAVAILABLE));
}

}  // namespace
}  // namespace madang::postgres
