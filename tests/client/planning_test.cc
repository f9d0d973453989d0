#include <google/protobuf/text_format.h>

#include <random>

#include "clients/cpp/bot/choices.h"
#include "clients/cpp/bot/itinerary.h"
#include "clients/cpp/bot/narrator.h"
#include "clients/cpp/bot/scouting.h"
#include "clients/cpp/walk/route.h"
#include "libs/base/check.h"
#include "libs/content/loader/load.h"
#include "tests/support/matchers.h"

namespace madang::bot {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::Pair;
using ::testing::Pointee;
using ::testing::Property;

client::Replica Player(int hp, const std::string& inventory) {
  room::v1::ServerFrame frame;
  CHECK(google::protobuf::TextFormat::ParseFromString(
      absl::StrCat("snapshot { self: 1 } entered { handle: 1 max_hp: 100 hp: ", hp,
                   " } self { attack: 10 } inventory { level: 1 ", inventory, " }"),
      &frame));
  client::Replica view;
  CHECK(view.Apply(frame).ok());
  return view;
}

TEST(Route, LeavesAMapAndComesBackToReachItsOtherHalf) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent(R"({"maps": [
      {"id": 1, "start": {"x": 0, "y": 0}, "portals": [{"x": 2, "y": 0, "toMap": 2, "to": {"x": 0, "y": 0}}]},
      {"id": 2, "start": {"x": 0, "y": 0}, "portals": [{"x": 1, "y": 0, "toMap": 1, "to": {"x": 4, "y": 0}}]}]})",
                                                              {"...#..#.", ".."}));
  const content::Location start = {PlaceId(1), {0, 0}};
  EXPECT_THAT(client::FindFirstLeg(*game, start, {{PlaceId(1), {5, 0}}}),
              Optional(ElementsAre(Cell{2, 0}, Cell{1, 0})));
  EXPECT_EQ(client::FindFirstLeg(*game, start, {{PlaceId(1), {7, 0}}}), std::nullopt);
}

TEST(Route, GoesRoundAPortalThatItDoesNotNeed) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent(R"({"maps": [
      {"id": 1, "start": {"x": 0, "y": 0}, "portals": [{"x": 1, "y": 0, "toMap": 1, "to": {"x": 0, "y": 1}}]}]})",
                                                              {"...\n..."}));
  EXPECT_THAT(client::FindPath(game->maps()[0], {0, 0}, {2, 0}, 0),
              Optional(ElementsAre(Cell{2, 0}, Cell{2, 1}, Cell{1, 1}, Cell{0, 1})));
}

TEST(Route, FindsACornerOfTheReachThoughAnotherCellIsFewerStepsAway) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent("{}", {R"(####
                                                                        ##..
                                                                        ###.
                                                                        .##.)"}));
  EXPECT_THAT(client::FindPath(game->maps()[0], {3, 0}, {0, 0}, 2),
              Optional(ElementsAre(Cell{2, 2}, Cell{3, 2}, Cell{3, 1})));
}

// What a player at `here` sees, with a monster on each of `monsters`.
client::Replica Scene(Cell here, std::vector<Cell> monsters) {
  room::v1::ServerFrame frame;
  frame.mutable_snapshot()->set_self(1);
  monsters.insert(monsters.begin(), here);
  for (const Cell cell : monsters) {
    room::v1::Entity& entity = *frame.add_entered();
    entity.set_handle(frame.entered_size());
    entity.set_x(cell.x);
    entity.set_y(cell.y);
  }
  client::Replica view;
  CHECK(view.Apply(frame).ok());
  return view;
}

bool IsMonster(const room::v1::Entity& entity) { return entity.handle() != 1; }

TEST(Scouting, MeasuresTheWayRoundAWall) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent("{}", {R"(.......
                                                                        .#.....
                                                                        .#.....)"}));
  const content::GameMap& map = game->maps()[0];
  const client::Replica view = Scene({2, 0}, {{0, 0}, {6, 0}});
  EXPECT_THAT(NearestOnFoot(map, view, IsMonster), Pointee(Property(&room::v1::Entity::x, 6)));
  EXPECT_NE(NearestOnFoot(map, view, IsMonster, 4.5), nullptr);
  EXPECT_EQ(NearestOnFoot(map, view, IsMonster, 4), nullptr);
}

TEST(Scouting, StepsTowardTheNearestEndAtOneInAnyMaze) {
  constexpr int kSide = 10;
  for (uint32_t seed = 1; seed <= 2000; ++seed) {
    std::minstd_rand random(seed);
    std::string maze;
    for (int cell = 1; cell <= kSide * kSide; ++cell) {
      maze += random() % 10 < 3 ? '#' : '.';
      if (cell % kSide == 0) maze += '\n';
    }
    const std::string world =
        absl::StrCat(R"({"maps": [{"id": 1, "directions": )", seed % 2 == 0 ? 4 : 8, "}]}");
    ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent(world, {maze}));
    const content::GameMap& map = game->maps()[0];
    const auto any_cell = [&] { return *map.PickCell({}, random(), [](Cell) { return true; }); };
    const std::vector<Cell> monsters = {any_cell(), any_cell(), any_cell()};

    Cell here = any_cell();
    for (int steps = 0;; ++steps) {
      ASSERT_LT(steps, kSide * kSide) << "seed " << seed << "\n" << maze;
      const client::Replica view = Scene(here, monsters);
      const room::v1::Entity* nearest = NearestOnFoot(map, view, IsMonster);
      if (nearest == nullptr || client::CellOf(*nearest) == here) break;
      here = client::FindPath(map, here, client::CellOf(*nearest), 0)->back();
    }
  }
}

TEST(Itinerary, WaitsForTheMoneyPicksTheChoiceThatIsNeededAndSpendsNothingTwice) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent(R"({
      "materials": [{"id": 4}, {"id": 5}, {"id": 6, "sellGold": 20}, {"id": 7}],
      "startingKit": [{"itemId": 1000, "count": 10}],
      "quests": [{"id": 1, "goals": [{"itemId": 4, "count": 1}]},
                 {"id": 2, "goals": [{"itemId": 4, "count": 1}]},
                 {"id": 3, "goals": [{"npcId": 1}],
                  "reward": {"itemId": 6, "choices": [{"itemId": 7}, {"itemId": 5}]}},
                 {"id": 4, "goals": [{"itemId": 5, "count": 1}]},
                 {"id": 5, "goals": [{"itemId": 5, "count": 1}]}],
      "npcs": [{"id": 1, "quests": [1, 2, 3, 4, 5], "shop": [{"itemId": 4, "price": 10}]}]})",
                                                              {"..."}));
  const Itinerary itinerary(*game);
  std::vector<int> order;
  for (const content::Quest* quest : itinerary.quests()) order.push_back(quest->id());
  EXPECT_THAT(order, ElementsAre(1, 3, 4, 2));
  EXPECT_EQ(itinerary.ChoiceOf(*game->FindQuest(QuestId(3))), ItemId(5));
  EXPECT_THAT(itinerary.skipped(), ElementsAre(Pair(QuestId(5), HasSubstr("other quests use up"))));
}

TEST(Itinerary, SkipsWhatNoLonePlayerCanFinishAndSaysWhy) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent(R"({
      "materials": [{"id": 4, "name": "Pearl"}],
      "outside": {"events": ["fish_caught"]},
      "quests": [{"id": 1, "prerequisites": [2], "goals": [{"npcId": 1}]},
                 {"id": 2, "goals": [{"npcId": 1}]},
                 {"id": 3, "goals": [{"event": "fish_caught", "count": 1}]},
                 {"id": 4, "prerequisites": [3], "goals": [{"npcId": 1}]},
                 {"id": 5, "goals": [{"itemId": 4, "count": 1}]}],
      "npcs": [{"id": 1, "quests": [1, 2, 3, 4, 5]}],
      "maps": [{"id": 1, "start": {"x": 0, "y": 0}, "npcs": [{"npcId": 1, "x": 2, "y": 0}]}]})",
                                                              {"..."}));
  const Itinerary itinerary(*game);
  EXPECT_THAT(itinerary.quests(),
              ElementsAre(Property(&content::Quest::id, 2), Property(&content::Quest::id, 1)));
  EXPECT_THAT(itinerary.skipped(), ElementsAre(Pair(QuestId(3), HasSubstr("outside the game")),
                                               Pair(QuestId(4), HasSubstr("quest 3")),
                                               Pair(QuestId(5), HasSubstr("item 4"))));
}

class Choices : public ::testing::Test {
 protected:
  const content::ContentPtr game_ = content::ParseContent(R"({
      "weapons": [{"id": 1, "damage": 3}, {"id": 2, "damage": 5},
                  {"id": 3, "damage": 9, "requirementLevel": 2}],
      "consumables": [{"id": 10, "restores": "Mp"}, {"id": 11}],
      "materials": [{"id": 20}],
      "monsters": [{"id": 1, "stat": {"maxHp": 20, "attack": 1, "exp": 5}},
                   {"id": 2, "stat": {"maxHp": 20, "attack": 2, "exp": 9}},
                   {"id": 3, "stat": {"maxHp": 50, "attack": 60, "exp": 900}}],
      "rules": {"bagSlots": 2}})")
                                        .value();
};

TEST_F(Choices, WearsOnlyWhatIsBetterAllowedAndNotOwedToAQuest) {
  const std::string bag = "items { item_id: 2 count: 1 } items { item_id: 3 count: 1 }";
  EXPECT_EQ(ChooseGear(*game_, Player(100, bag + " worn: 1"), {}), game_->FindItem(ItemId(2)));
  EXPECT_EQ(ChooseGear(*game_, Player(100, bag + " worn: 2"), {}), nullptr);
  EXPECT_EQ(ChooseGear(*game_, Player(100, bag), {{ItemId(2), 1}}), nullptr);
}

TEST_F(Choices, DrinksAHealingPotionAtHalfHealth) {
  const std::string bag = "items { item_id: 10 count: 1 } items { item_id: 11 count: 1 }";
  EXPECT_EQ(ChoosePotion(*game_, Player(51, bag), {}), nullptr);
  EXPECT_EQ(ChoosePotion(*game_, Player(50, bag), {}), game_->FindItem(ItemId(11)));
}

TEST_F(Choices, KeepsRoomInTheBagForWhatAQuestNeeds) {
  const client::Replica view = Player(100, "items { item_id: 1 count: 1 }");
  EXPECT_FALSE(IsWorthTaking(*game_, view, {}, ItemId(20)));
  EXPECT_TRUE(IsWorthTaking(*game_, view, {{ItemId(20), 1}}, ItemId(20)));
}

TEST_F(Choices, TrainsOnTheRichestMonsterThatItCanBeat) {
  const auto exp = [](const content::Monster& monster) { return Yield::Exp().PerKill(monster); };
  EXPECT_EQ(ChoosePrey(*game_, Player(100, ""), exp), game_->FindMonster(MonsterId(2)));
}

TEST(Narrator, TellsOfTheChoiceThatWasTaken) {
  ASSERT_OK_AND_ASSIGN(const auto game, content::ParseContent(R"({
      "materials": [{"id": 1, "name": "Root"}, {"id": 2, "name": "Leaf"}]})"));
  content::v1::Reward reward;
  CHECK(google::protobuf::TextFormat::ParseFromString(
      "exp: 5 choices { item_id: 1 count: 1 } choices { item_id: 2 count: 3 }", &reward));
  EXPECT_EQ(Describe(*game, reward, ItemId(2)), "5 exp and 3 × Leaf");
}

TEST(PlainText, DropsRichTextAndCannotSteerATerminal) {
  EXPECT_EQ(PlainText("<color=red>두더지</color> 1 < 2\n\x1b[2J"), "두더지 1 < 2  [2J");
}

}  // namespace
}  // namespace madang::bot
