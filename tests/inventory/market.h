// Inventory replicas on a game with a shop and a starting kit.

#pragma once

#include <absl/strings/str_replace.h>

#include "libs/audit/audit.h"
#include "tests/inventory/replicas.h"

namespace madang::test {

inline constexpr int32_t kMerchant = 1;  // At (1, 0) of map 1.
inline constexpr int32_t kHermit = 2;    // Keeps no shop.

// A bag of four slots. A new player has 100 gold and two herbs.
inline content::ContentPtr MarketGame(
    const std::vector<std::pair<absl::string_view, absl::string_view>>& edits = {}) {
  constexpr char kGame[] = R"({
    "rules": {"bagSlots": 4, "buyBackPercent": 50},
    "startingKit": [{"itemId": 1000, "count": 100}, {"itemId": 20, "count": 2}],
    "weapons": [{"id": 0, "sellGold": 1}, {"id": 1, "sellGold": 1000000000000000}],
    "armors": [{"id": 10, "sellGold": 9}],
    "materials": [{"id": 20, "maxCount": 5, "sellGold": 4},
                  {"id": 21, "maxCount": 1000000000000000, "sellGold": 1000000000000000}],
    "maps": [{"id": 1, "npcs": [{"npcId": 1, "x": 1, "y": 0}, {"npcId": 2, "x": 6, "y": 0}]},
             {"id": 2}],
    "npcs": [{"id": 2},
             {"id": 1, "shop": [{"itemId": 20}, {"itemId": 10, "price": 12},
                                {"itemId": 0, "price": 0}]}]})";
  return Must(content::ParseContent(absl::StrReplaceAll(kGame, edits), {"........", "...."}));
}

// Every test ends in an audit.
class Market : public InventoryReplicas {
 protected:
  void TearDown() override {
    for (const audit::Finding& finding : Must(audit::Audit(options_.member.database_url))) {
      EXPECT_THAT(finding.violations, ::testing::IsEmpty());
    }
  }

  std::string StartReplicaOn(content::ContentPtr game) {
    options_.member.content = std::move(game);
    return StartReplica();
  }

  // With money.
  Counts Bag(const std::string& player) const {
    const auto inventory = Must(game_.Get(player));
    Counts bag = CountsOf(inventory.items());
    if (inventory.money() > 0) bag[kGold] = inventory.money();
    return bag;
  }

  const std::string address_ = StartReplicaOn(MarketGame());
  const InventoryClient game_{address_, GameToken()};
};

}  // namespace madang::test
