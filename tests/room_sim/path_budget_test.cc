#include "services/room/hosting/path_budget.h"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <vector>

namespace madang::room {
namespace {

constexpr int64_t kWhole = 20'000;

TEST(PathBudget, RoomsThatNeedLittleAllGetTheWholeBudget) {
  PathBudget budget;
  for (int tick = 0; tick < 3; ++tick) {
    budget.BeginTick(kWhole, 100);
    for (int room = 0; room < 100; ++room) {
      EXPECT_EQ(budget.Allowance(), kWhole);
      budget.Spend(300);
    }
  }
}

TEST(PathBudget, EveryBusyRoomGetsItsTurnAndNoTickIsLong) {
  for (uint32_t seed = 1; seed <= 50; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<int64_t> needs(1 + random() % 200);
    for (int64_t& need : needs) need = static_cast<int64_t>(random() % (2 * kWhole));
    PathBudget budget;
    std::set<size_t> served;
    for (size_t tick = 0; tick <= needs.size() / 2; ++tick) {
      budget.BeginTick(kWhole, needs.size());
      int64_t spent = 0;
      for (size_t room = 0; room < needs.size(); ++room) {
        if (budget.Allowance() >= kWhole) served.insert(room);
        const int64_t cells = std::min({needs[room], kWhole, budget.Allowance()});
        budget.Spend(cells);
        spent += cells;
      }
      EXPECT_LE(spent, 5 * kWhole + std::ssize(needs));
    }
    EXPECT_EQ(served.size(), needs.size());
  }
}

}  // namespace
}  // namespace madang::room
