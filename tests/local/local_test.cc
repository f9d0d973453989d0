#include <gmock/gmock.h>

#include <thread>

#include "libs/process/child.h"
#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

namespace fs = std::filesystem;
using process::Child;
using ::testing::StartsWith;

TEST(Child, ReportsItsOutputAndExitCode) {
  const auto finished = Must(process::Run({.arguments = {"sh", "-c", "echo $WORD; pwd >&2; exit 3"},
                                           .environment = {{"WORD", "hello"}},
                                           .folder = "/usr"}));
  EXPECT_EQ(finished.out, "hello\n");
  EXPECT_EQ(finished.err, "/usr\n");
  EXPECT_EQ(finished.exit_code, 3);
}

TEST(Child, AMissingProgramIsNamed) {
  EXPECT_EQ(Child::Start({.arguments = {"no-such-program"}}).status().message(),
            "cannot run no-such-program: install it, or add its folder to PATH");
}

TEST(Child, OutlivesTheThreadThatStartedIt) {
  std::unique_ptr<Child> child;
  std::jthread([&] { child = Must(Child::Start({.arguments = {"sleep", "600"}})); }).join();
  EXPECT_EQ(child->Stop(SIGTERM), 128 + SIGTERM);
}

TEST(Child, ARunPastItsLimitFails) {
  EXPECT_THAT(process::Run({.arguments = {"sleep", "600"}}, absl::Milliseconds(10)),
              IsRefused(REASON_UNAVAILABLE));
}

TEST(FolderLock, HasOneHolderAtATime) {
  const TempDir folder;
  {
    const auto lock = Must(process::LockFolder(folder.path(), absl::ZeroDuration()));
    EXPECT_THAT(process::LockFolder(folder.path(), absl::ZeroDuration()), IsRefused(REASON_BUSY));
  }
  EXPECT_OK(process::LockFolder(folder.path(), absl::ZeroDuration()));
}

TEST(PrivatePostgres, IsDurableAndHasNoPort) {
  EXPECT_EQ(Must(Sql(NewDatabase(),
                     "SELECT current_setting('fsync'), current_setting('synchronous_commit'), "
                     "current_setting('listen_addresses')")),
            "on|on|");
}

TEST(PrivatePostgres, KeepsCommitsThroughAKill) {
  const std::string database = NewDatabase();
  ASSERT_OK(Sql(database, "CREATE TABLE kept AS SELECT 7 AS value"));
  SharedPostgres().Kill();
  EXPECT_FALSE(Sql(database, "SELECT 1").ok());
  ASSERT_OK(SharedPostgres().Start());
  EXPECT_EQ(Must(Sql(database, "SELECT value FROM kept")), "7");
}

TEST(PrivateRedis, ComesBackEmptyAtTheSameAddress) {
  const auto ask = [](const std::string& command) {
    return Must(process::OutputOf(
        {.arguments = {"redis-cli", "-s", SharedRedis().socket(), command, "counter"}}));
  };
  EXPECT_EQ(ask("INCR"), "1\n");
  SharedRedis().Kill();
  ASSERT_OK(SharedRedis().Start());
  EXPECT_EQ(ask("EXISTS"), "0\n");
}

TEST(SocketFolder, IsUsedUpToTheLastByteThatFits) {
  const auto chosen = [](const std::string& wanted) {
    return Must(local::SocketFolder::Choose(wanted, std::nullopt))->path().string();
  };
  const std::string longest = "/" + std::string(107 - strlen("//.s.PGSQL.5432"), 'a');
  EXPECT_EQ(chosen(longest), longest);
  EXPECT_THAT(chosen(longest + "a"), StartsWith("/tmp/madang-"));
  EXPECT_THAT(chosen("/a,b"), StartsWith("/tmp/madang-"));
  EXPECT_FALSE(fs::exists(chosen("/a b")));
}

}  // namespace
}  // namespace madang::test
