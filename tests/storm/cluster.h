// Two sites on one PostgreSQL and one Redis, and the ways in which they fail.

#pragma once

#include <array>
#include <memory>
#include <random>
#include <string>

#include "libs/local/stack.h"
#include "tests/inventory/client.h"
#include "tests/quest/client.h"
#include "tests/storm/proxy.h"
#include "tests/support/files.h"

namespace madang::storm {

// A replica of each service. Every call passes a proxy, also those between the two.
struct Site {
  explicit Site(local::Stack& stack);

  // Whether all three connections are up.
  bool IsReachable() const { return inventory.Get("nobody").ok() && quests.Talk("nobody").ok(); }

  local::ServiceProcess& inventory_process;
  Proxy to_inventory;
  Proxy between;
  local::ServiceProcess& quest_process;
  Proxy to_quest;
  const test::InventoryClient inventory;
  const test::QuestClient quests;
};

class Cluster {
 public:
  Cluster();

  // Its clients are thread-safe.
  const Site& site(size_t number) const { return sites_[number % sites_.size()]; }

  // Causes fault `number`, starts again whatever it ended, and names it. The kinds take turns, and
  // `random` picks the site.
  std::string Strike(int number, std::mt19937& random);

  // Until Calm, no quest replica hears how a payment ended.
  void StrandClaims();

  // Takes back the losses of replies that have not happened yet.
  void Calm();

  std::string Sql(const std::string& sql);
  process::Finished Audit();

 private:
  test::TempDir folder_;
  std::unique_ptr<local::Stack> stack_;
  std::array<Site, 2> sites_;
};

}  // namespace madang::storm
