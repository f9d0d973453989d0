#include "services/room/accounts/accounts.h"

#include <absl/synchronization/notification.h>

#include <functional>
#include <map>

#include "migrations/migrations.h"
#include "services/room/accounts/devices.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::room {
namespace {

using postgres::Transaction;
using test::Must;
using test::Sql;

// Another node that held Ada and wanted Zoe would otherwise deadlock with this one.
TEST(Accounts, AGroupThatWaitsForAPlayerHoldsNoLaterOne) {
  const std::string url = test::NewDatabase();
  Must(migrations::Migrate(url));
  Must(Sql(url, R"(
    INSERT INTO room.players (player_id, node) VALUES ('ada', 'here'), ('zoe', 'here');
    INSERT INTO room.devices (secret_hash, player_id) VALUES (sha256('the secret of ada'), 'ada'))"));
  const PlayerId ada("ada");
  const auto ignore = [](const auto&) {};
  const std::map<std::string, std::function<void(Devices&, Accounts&)>> changes = {
      {"LogIn", [&](Devices& devices, Accounts&) { devices.LogIn("the secret of ada", ignore); }},
      {"Claim",
       [&](Devices&, Accounts& accounts) { accounts.Claim({ada, absl::Now()}, "", {}, ignore); }},
      {"Release", [&](Devices&, Accounts& accounts) { accounts.Release(ada, ignore); }},
      {"SaveVitals", [&](Devices&, Accounts& accounts) { accounts.SaveVitals(ada, {.hp = 1}); }},
      {"Save",
       [&](Devices&, Accounts& accounts) { accounts.Save({{ada, {PlaceId(1)}}}, ignore); }}};

  for (const auto& entry : changes) {
    SCOPED_TRACE(entry.first);
    absl::Notification held_up;
    absl::Notification queued;
    Loop loop;
    Database database(loop, url);
    Devices devices(database);
    Accounts accounts(database, "here");
    // So that the two changes share the next group.
    const auto hold_up = [&](Transaction&) {
      held_up.Notify();
      queued.WaitForNotification();
      return absl::OkStatus();
    };
    database.Run<absl::Status>(Locks(), hold_up, ignore);
    held_up.WaitForNotification();
    accounts.Release(PlayerId("zoe"), ignore);
    entry.second(devices, accounts);

    EXPECT_OK(postgres::Connection(url).InTransaction([&](Transaction& other) {
      other.Execute("SELECT FROM room.players WHERE player_id = 'ada' FOR UPDATE");
      queued.Notify();
      EXPECT_TRUE(test::Eventually(
          [&] { return Must(Sql(url, "SELECT bool_or(NOT granted) FROM pg_locks")) == "t"; }));
      return other.Query("SELECT FROM room.players WHERE player_id = 'zoe' FOR UPDATE NOWAIT")
          .status();
    }));
    if (!queued.HasBeenNotified()) queued.Notify();
  }
}

}  // namespace
}  // namespace madang::room
