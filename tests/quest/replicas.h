// Quest replicas and an inventory service in the test's own process, on a new database.

#pragma once

#include <absl/synchronization/notification.h>
#include <gmock/gmock.h>

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "libs/base/check.h"
#include "migrations/migrations.h"
#include "services/inventory/server.h"
#include "services/quest/server.h"
#include "tests/inventory/client.h"
#include "tests/quest/client.h"
#include "tests/quest/game.h"
#include "tests/quest/link.h"
#include "tests/stack/stores.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {

// Holds up the calls that reach it until it is opened. One that a failed test leaves shut gives
// way.
class Gate {
 public:
  void Wait() const { open_->WaitForNotificationWithTimeout(absl::Seconds(60)); }
  void Open() const { open_->Notify(); }

 private:
  std::shared_ptr<absl::Notification> open_ = std::make_shared<absl::Notification>();
};

inline int64_t UnixMs(const std::string& rfc3339) {
  absl::Time time;
  CHECK(absl::ParseTime(absl::RFC3339_full, rfc3339, &time, nullptr));
  return absl::ToUnixMillis(time);
}

class QuestReplicas : public ::testing::Test {
 protected:
  // Starts one with `options_` as they are now.
  QuestClient StartReplica() {
    servers_.push_back(Must(quest::Server::Start(options_)));
    return With(token_);
  }

  // Calls the latest replica.
  QuestClient With(const std::string& token) const {
    return {absl::StrCat("127.0.0.1:", servers_.back()->port()), token};
  }

  QuestClient RestartWith(content::ContentPtr content) {
    servers_.clear();
    options_.member.content = std::move(content);
    return StartReplica();
  }

  // For the hunt and the patrol.
  void MakeReady(int32_t quest) const {
    Must(game_.Accept("ada", quest));
    Must(game_.Report({Kill("ada", kWolf, 3)}));
  }

  // Leaves the quest claiming and unpaid, for as long as the link stays down.
  void Strand(int32_t quest, const std::string& id = "") {
    MakeReady(quest);
    link_.OnPayments(InventoryLink::LoseRequest);
    ASSERT_THAT(game_.TurnIn("ada", quest, {.id = id}), IsRefused(REASON_UNAVAILABLE));
  }

  bool Becomes(const std::string& log) const {
    return Eventually([&] { return game_.Log("ada") == log; });
  }

  // The replicas' clock stands still from then on. `time` is in RFC 3339.
  void SetClock(const std::string& time) { stopped_unix_ms_ = UnixMs(time); }

  int64_t Gold() const { return Must(bags_.Get("ada")).money(); }
  std::string Sql(const std::string& sql) {
    return Must(test::Sql(options_.member.database_url, sql));
  }

  static std::string MigratedDatabase() {
    std::string database = NewDatabase();
    Must(migrations::Migrate(database));
    return database;
  }

  std::atomic<int64_t> stopped_unix_ms_ = 0;
  TempDir keys_;
  std::shared_ptr<const auth::Tokens> tokens_ = Must(auth::Tokens::Open(keys_.path()));
  std::string token_ = Must(tokens_->ForService({.name = "game"}));
  std::string database_ = MigratedDatabase();
  std::unique_ptr<inventory::Server> inventory_ =
      Must(inventory::Server::Start({.member = {.listen_address = "127.0.0.1:0",
                                                .database_url = database_,
                                                .redis_url = SharedRedis().address(),
                                                .content = QuestGame(),
                                                .tokens = tokens_}}));
  InventoryClient bags_{absl::StrCat("127.0.0.1:", inventory_->port()), token_};
  InventoryLink link_{absl::StrCat("127.0.0.1:", inventory_->port())};
  // Nothing happens by a timer unless a test asks for it.
  quest::Options options_{.member = {.listen_address = "127.0.0.1:0",
                                     .database_url = database_,
                                     .redis_url = SharedRedis().address(),
                                     .content = QuestGame(),
                                     .tokens = tokens_},
                          .inventory_address = link_.address(),
                          .inventory_timeout = absl::Minutes(2),
                          .sweep_interval = absl::Hours(1),
                          .watch_poll_interval = absl::Hours(1),
                          .clock = [this] {
                            return stopped_unix_ms_ == 0 ? absl::Now()
                                                         : absl::FromUnixMillis(stopped_unix_ms_);
                          }};
  std::vector<std::unique_ptr<quest::Server>> servers_;
  QuestClient game_ = StartReplica();
};

}  // namespace madang::test
