#include <gmock/gmock.h>

#include <future>

#include "libs/content/loader/load.h"
#include "tests/integration/deployment.h"
#include "tests/inventory/client.h"
#include "tests/stack/must.h"

namespace madang::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// The two play at once, and so also compete for monsters, loot and doorways.
TEST(Play, ANewPlayerAndANamedOneBothFinishTheSampleGame) {
  const Deployment& madang = TheDeployment();
  const std::string player = NewPlayerId();
  auto newcomer = std::async(std::launch::async, [&] { return madang.Run({"play"}); });
  const content::ContentPtr sample = content::Load({}).content;
  const std::string all_done =
      absl::StrCat("Done: ", sample->data().quests_size(), " completed, 0 skipped");

  for (const process::Finished& play : {madang.Run({"play", "--player", player}), newcomer.get()}) {
    ASSERT_EQ(play.exit_code, 0) << play.out << play.err;
    EXPECT_THAT(play.out, HasSubstr(all_done));
    EXPECT_THAT(play.out, ContainsRegex("3/3 defeat Mole"));
  }

  int64_t reward_exp = 0;
  for (const content::Quest& quest : sample->data().quests()) reward_exp += quest.reward().exp();
  const auto inventory = Must(InventoryClient(madang.inventory, madang.service_token).Get(player));
  EXPECT_GT(inventory.exp(), reward_exp);
  EXPECT_THAT(inventory.worn(), ::testing::Contains(2)) << "the best weapon";

  const process::Finished again = madang.Run({"play", "--player", player});
  EXPECT_EQ(again.exit_code, 0) << again.err;
  EXPECT_THAT(again.out, HasSubstr(all_done));
  EXPECT_THAT(again.out, Not(HasSubstr("Completed, for")));
}

}  // namespace
}  // namespace madang::test
