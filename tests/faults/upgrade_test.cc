// What an earlier release stored opens whole in this one.

#include <gmock/gmock.h>

#include "clients/cpp/client.h"
#include "libs/local/postgres.h"
#include "tests/inventory/client.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

using client::Client;

// In each dump the bot has played the sample game as ada, and bo has begun it.
struct Release {
  std::string version;
  int64_t potions = 0;
  int64_t money = 0;
  std::string device_player;
};

void ExpectItOpensWhole(const Release& release) {
  const DataDir data;
  {
    const auto postgres = Must(local::Postgres::Open(data.path()));
    Must(Sql(postgres->address(),
             ReadFile(SourceDir() / "tests/data/stored" / (release.version + ".sql"))));
    // Otherwise they would be pruned once the dump is a month old.
    Must(Sql(postgres->address(), "UPDATE inventory.outcomes SET created_at = now()"));
  }
  const auto stack = StartStack({.data = data.path()});
  const auto connect = [&](const std::string& token) {
    return Must(
        Client::Connect({.endpoint = client::Endpoint::Local(stack->port()), .token = token}));
  };

  Client ada = connect(stack->PlayerToken(PlayerId("ada")));
  ASSERT_OK(ada.Join());
  EXPECT_EQ(ada.view().room().map_id(), 2);
  EXPECT_EQ(ada.view().CountOf(ItemId(200)), release.potions);
  for (int32_t quest = 1; quest <= 12; ++quest) {
    EXPECT_EQ(ada.view().quest(QuestId(quest)).times_completed(), 1) << quest;
  }

  Client bo = connect(stack->PlayerToken(PlayerId("bo")));
  ASSERT_OK(bo.Join());
  EXPECT_EQ(bo.view().quest(QuestId(1)).goals(0).count(), 2);
  // The same request again must be known for a repeat.
  const InventoryClient bags(stack->service(local::Service::kInventory).address(),
                             Must(stack->ServiceToken()));
  EXPECT_TRUE(
      Must(bags.Transact("bo", {.id = "g1", .reason = "gift", .give = {{1000, 7}}})).replayed());
  EXPECT_EQ(Must(bags.Get("ada")).money(), release.money);

  EXPECT_EQ(Must(connect("").Login("a device of the first release")).player_id(),
            release.device_player);
  const process::Finished audit = RunMadang({"audit", "--data", data.path()});
  EXPECT_EQ(audit.exit_code, 0) << audit.out;
}

TEST(Upgrade, KeepsEverythingThatTheFirstReleaseStored) {
  ExpectItOpensWhole({"0.1.0", 5, 494, "p0355c20eac10c158"});
}

TEST(Upgrade, KeepsEverythingThatTheSecondReleaseStored) {
  ExpectItOpensWhole({"0.2.0", 7, 470, "p1385392150a11139"});
}

}  // namespace
}  // namespace madang::test
