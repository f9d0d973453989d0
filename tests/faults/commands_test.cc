// The commands that prepare and run a deployment, and the Stack that drives them.

#include <absl/strings/ascii.h>
#include <gmock/gmock.h>

#include "libs/process/system.h"
#include "migrations/migrations.h"
#include "tests/inventory/client.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using local::Service;

TEST(Migrate, IsSafeAtOnceAndTwice) {
  const std::string database = NewDatabase();
  ASSERT_FALSE(migrations::CheckSchema(database).ok());
  std::vector<std::unique_ptr<process::Child>> runs(4);
  for (auto& run : runs) {
    run = Must(process::Child::Start(MadangCommand({"migrate", "--database", database})));
  }
  for (auto& run : runs) EXPECT_EQ(run->Wait(), 0) << run->err();
  EXPECT_EQ(RunMadang({"migrate", "--database", database}).exit_code, 0);
  EXPECT_OK(migrations::CheckSchema(database));
}

TEST(Serve, RunsFromVariablesAloneAndAFlagOutranksThem) {
  const TempDir folder;
  folder.Write("a/ItemData.json", R"({"materials": [{"id": 5, "name": "Clay"}]})");
  folder.Write("b/ItemData.json", R"({"materials": [{"id": 6, "name": "Sand"}]})");
  const int port = Must(process::FindFreePorts(local::kPortCount));
  const auto command = [&, database = NewDatabase()](const std::vector<std::string>& arguments) {
    process::Command madang = MadangCommand(arguments);
    madang.folder = folder.path();
    madang.environment = {{"MADANG_DATABASE", database},
                          {"MADANG_REDIS", SharedRedis().address()},
                          {"MADANG_KEYS", "keys"},
                          {"MADANG_CONTENT", "a:b"},
                          {"MADANG_PORT", absl::StrCat(port)},
                          {"MADANG_LOG_LEVEL", "no such level"}};
    return madang;
  };
  ASSERT_OK(process::OutputOf(command({"init"})));
  EXPECT_EQ(Must(process::Run(command({"health", "inventory"}))).exit_code, 1);

  const auto server =
      Must(process::Child::Start(command({"serve", "inventory", "--log-level", "error"})));
  ASSERT_TRUE(Eventually([&] { return process::OutputOf(command({"health", "inventory"})).ok(); }))
      << server->err();
  const auto client = [&](const std::vector<std::string>& token_arguments) {
    const std::string token = Must(process::OutputOf(command(token_arguments)));
    return InventoryClient(local::LoopbackAddress(local::GrpcPort(port, Service::kInventory)),
                           std::string(absl::StripAsciiWhitespace(token)));
  };
  const Deal gift{.give = {{5, 1}, {6, 1}}};
  EXPECT_OK(client({"token", "service"}).Transact("ada", gift));
  EXPECT_THAT(client({"token", "service", "--read-only"}).Transact("ada", gift),
              IsRefused(REASON_READ_ONLY_TOKEN));
  EXPECT_OK(client({"token", "player", "ada"}).Get("ada"));
  EXPECT_THAT(client({"token", "player", "bo"}).Get("ada"), IsRefused(REASON_NOT_YOUR_PLAYER));
  EXPECT_EQ(server->Stop(SIGTERM), 0);
}

TEST(Stack, AReplicaServesTheSameDataWhileTheFirstIsDown) {
  const DataDir data;
  const auto stack = StartStack({.data = data.path(), .services = {Service::kInventory}});
  EXPECT_FALSE(stack->service(Service::kQuest).Running());
  local::Part& first = stack->service(Service::kInventory);
  const local::Part& second = *Must(stack->AddReplica(Service::kInventory));
  const std::string token = Must(stack->ServiceToken());
  ASSERT_OK(InventoryClient(first.address(), token).Transact("ada", {.give = {{kGold, 7}}}));

  first.Kill();
  EXPECT_THAT(InventoryClient(first.address(), token).Get("ada"), IsRefused(REASON_UNAVAILABLE));
  EXPECT_EQ(Must(InventoryClient(second.address(), token).Get("ada")).money(), 7);
  ASSERT_OK(first.Start());
  EXPECT_EQ(Must(InventoryClient(first.address(), token).Get("ada")).money(), 7);
}

}  // namespace
}  // namespace madang::test
