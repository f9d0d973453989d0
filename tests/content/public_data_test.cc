#include "libs/content/public_data.h"

#include <gmock/gmock.h>

#include "tests/content/folders.h"

namespace madang::content {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(PublicData, NamesAMonsterAndKeepsItsLootAndLairSecret) {
  const ContentPtr game = Parse(R"({
    "monsters": [{"id": 1, "name": "Mole", "stat": {"level": 3, "maxHp": 24},
                  "rewards": [{"probability": 90, "itemId": 1000}]}],
    "maps": [{"id": 1, "name": "Field", "spawns": [{"monsterId": 1}]}]})",
                                {"....."});
  const v1::GameData shown = PublicData(game->data());
  EXPECT_EQ(shown.monsters(0).ShortDebugString(), R"(id: 1 name: "Mole" stat { level: 3 })");
  EXPECT_EQ(shown.maps(0).name(), "Field");
  EXPECT_EQ(shown.maps(0).spawns_size(), 0);
}

TEST(PublicData, KeepsClientFieldsButNotThoseInsideSecrets) {
  const ContentPtr game = Require(LoadFiles({{"MonsterData.json", R"({"monsters": [{
    "id": 1, "voice": "squeak", "stat": {"maxHp": 24, "luk": 7},
    "Rewards": [{"probability": 90, "itemId": 1000, "bonusChance": 5}]}]})"}}));
  ASSERT_THAT(game->data().DebugString(), HasSubstr("bonusChance"));
  EXPECT_THAT(PublicData(game->data()).DebugString(),
              AllOf(HasSubstr("squeak"), HasSubstr("stat.luk"), Not(HasSubstr("bonusChance"))));
}

}  // namespace
}  // namespace madang::content
