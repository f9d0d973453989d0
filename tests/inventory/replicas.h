// Inventory replicas in the test's own process, on a new database.

#pragma once

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "libs/auth/tokens.h"
#include "migrations/migrations.h"
#include "services/inventory/server.h"
#include "tests/inventory/client.h"
#include "tests/inventory/game.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace madang::test {

class InventoryReplicas : public ::testing::Test {
 protected:
  InventoryReplicas() { Must(migrations::Migrate(options_.member.database_url)); }

  // Starts one with `options_` as they are now, and returns its address.
  std::string StartReplica() {
    servers_.push_back(Must(inventory::Server::Start(options_)));
    return absl::StrCat("127.0.0.1:", servers_.back()->port());
  }

  std::string GameToken() const {
    return Must(options_.member.tokens->ForService({.name = "game"}));
  }
  std::string QuestToken() const {
    return options_.member.tokens->ForOwn(auth::OwnService::kQuest);
  }
  std::string Sql(const std::string& sql) {
    return Must(test::Sql(options_.member.database_url, sql));
  }

  TempDir keys_;
  inventory::Options options_{.member = {.listen_address = "127.0.0.1:0",
                                         .database_url = NewDatabase(),
                                         .redis_url = SharedRedis().address(),
                                         .content = SmallGame(),
                                         .tokens = Must(auth::Tokens::Open(keys_.path()))}};
  std::vector<std::unique_ptr<inventory::Server>> servers_;
};

}  // namespace madang::test
