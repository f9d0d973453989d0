#include <map>

#include "services/room/sim/items.h"
#include "tests/room_sim/scene.h"

namespace madang::sim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

constexpr char kWolf[] = R"("stat": {"maxHp": 100, "attack": 4, "speed": 4})";

Cell MonsterAt(Scene& scene) { return scene.world().monsters.at(0).body->look.cell; }

// A monster that one punch kills.
Setup Dropping(absl::string_view rewards, absl::string_view more = "") {
  return {.monster = absl::StrCat(R"("stat": {"maxHp": 1, "exp": 7}, "giveUpRange": 0, )", more,
                                  R"("rewards": [)", rewards, "]")};
}
const Setup kDropsPotions = Dropping(R"({"probability": 100, "itemId": 3, "count": 2})");

TEST(Monster, NoticesAPlayerAtTenCellsAndNotThroughAWall) {
  Scene scene("A..........m#B", {.monster = kWolf});
  scene.RunFor(2s);
  EXPECT_EQ(MonsterAt(scene), (Cell{11, 0}));
  EXPECT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  scene.RunFor(4s);
  EXPECT_EQ(MonsterAt(scene), (Cell{2, 0}));
}

TEST(Monster, ChasesRoundWallsAndStrikesOnceASecondFromTheNextCell) {
  Scene scene(R"(A...m
                 .###.
                 .....)",
              {.monster = kWolf});
  scene.RunFor(500ms);
  scene.Place('A', {2, 0});
  while (scene.Hurt().empty() && scene.world().now < 10s) scene.Tick();
  scene.RunFor(2950ms);
  EXPECT_EQ(scene.Me('A').hp(), 100 - 3 * 4);
  EXPECT_EQ(MonsterAt(scene).y, 0);
  EXPECT_EQ(Distance(MonsterAt(scene), scene.At('A')), 1);
}

TEST(Monster, GoesRoundAnotherToReachItsPrey) {
  Scene scene("....\nAmm.", {.monster = kWolf});
  scene.RunFor(3s);
  EXPECT_EQ(scene.world().monsters.at(1).body->look.cell, (Cell{0, 1}));
}

TEST(Monster, StepsOutOfItsPreysCellToStrike) {
  Scene scene("Am.", {.monster = kWolf, .map = R"("creaturesBlock": false)"});
  scene.Place('A', {1, 0});
  scene.RunFor(1s);
  EXPECT_THAT(scene.Hurt(), ElementsAre(Cell{1, 0}));
}

TEST(Monster, GivesUpBeyondTwentyCellsAndGoesHomeHealed) {
  Scene scene("m...A" + std::string(40, '.'), {.monster = kWolf});
  EXPECT_OK(scene.Cast('A', kArrow, DIRECTION_LEFT));
  for (int step = 0; step < 40; ++step) scene.Send('A', "move: DIRECTION_RIGHT");
  int furthest = 0;
  for (; scene.world().now < 15s; scene.Tick()) furthest = std::max(furthest, MonsterAt(scene).x);
  EXPECT_EQ(furthest, 21);
  EXPECT_THAT(scene.Hurt(), SizeIs(1));
  EXPECT_EQ(MonsterAt(scene), (Cell{0, 0}));
  EXPECT_EQ(scene.world().monsters[0].body->look.hp, 100);
}

TEST(Monster, APeacefulOneTurnsOnWhoeverHurtsIt) {
  Scene scene("A....m", {.monster = absl::StrCat(kWolf, R"(, "noticeRange": 0)")});
  scene.RunFor(2s);
  EXPECT_EQ(MonsterAt(scene), (Cell{5, 0}));
  EXPECT_OK(scene.Cast('A', kArrow, DIRECTION_RIGHT));
  scene.RunFor(2s);
  EXPECT_LT(scene.Me('A').hp(), 100);
}

TEST(Monster, ARangedOneLinesUpAndItsArrowsPassItsOwnKind) {
  Scene scene("A.m.m", {.monster = R"("stat": {"maxHp": 9, "attack": 1, "speed": 0},
                                      "skills": [2], "attackRange": 4, "attackSeconds": 9)"});
  scene.RunFor(1s);
  EXPECT_THAT(scene.Hurt(), ElementsAre(Cell{0, 0}, Cell{0, 0}));
  EXPECT_EQ(scene.Me('A').hp(), 100 - 2 * 6);
}

TEST(Monster, ATinyPathBudgetSlowsThemAllAndStarvesNone) {
  Scene scene(R"(........m
                 ........m
                 A.......m
                 ........m
                 ........m)",
              {.monster = kWolf, .more = R"("rules": {"pathCellsPerTick": 3})"});
  for (; scene.world().now < 5s; scene.Tick()) {
    int moved = 0;
    for (const Delta& delta : scene.world().news.deltas) moved += delta.trail.size;
    ASSERT_LE(moved, 3);
  }
  for (const Monster& monster : scene.world().monsters) EXPECT_LE(monster.body->look.cell.x, 3);
}

TEST(Monster, SearchesNoMoreThanTheNodeCanSpare) {
  Scene scene("A.......m", {.monster = kWolf});
  scene.world().path_allowance = 2;
  int64_t most = 0;
  for (; scene.world().now < 5s; scene.Tick()) {
    most = std::max(most, scene.world().output.path_cells);
  }
  EXPECT_EQ(most, 2);
  EXPECT_EQ(scene.world().monsters[0].body->look.cell.x, 1);
}

TEST(Monster, DeathCreditsTheKillerAndItReturnsAfterFiveSeconds) {
  Scene scene("Am", Dropping(""));
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_THAT(
      scene.Requests<KillCredit>('A'),
      ElementsAre(AllOf(Field(&KillCredit::monster, MonsterId(1)), Field(&KillCredit::exp, 7))));
  EXPECT_EQ(scene['A'].events.back().actor(), scene.Me('A').handle());
  scene.RunFor(4950ms);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), IsEmpty());
  scene.Tick();
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), SizeIs(1));
}

TEST(Monster, WaitsToReturnUntilItsCellIsFree) {
  Scene scene("Am", Dropping(""));
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  scene.RunFor(7s);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), IsEmpty());
  EXPECT_OK(scene.Do('A', "move: DIRECTION_LEFT"));
  scene.RunFor(1s);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), SizeIs(1));
}

TEST(Monster, HelpersGetCreditOnlyWhereAQuestAsksForParticipants) {
  for (const std::string credit : {"LastHit", "Participants"}) {
    Scene scene("AmB\n.C.", {.monster = R"("stat": {"maxHp": 20, "exp": 7, "speed": 0})",
                             .more = R"("battles": [{"id": 1, "credit": ")" + credit +
                                     R"(", "goals": [{"enemyId": 1, "count": 1}]}])"});
    EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
    EXPECT_OK(scene.Cast('B', kPunch, DIRECTION_LEFT));
    EXPECT_THAT(scene.Requests<KillCredit>('B'), ElementsAre(Field(&KillCredit::assist, false)));
    EXPECT_THAT(scene.Requests<KillCredit>('C'), IsEmpty());
    const std::vector<KillCredit> helped = scene.Requests<KillCredit>('A');
    ASSERT_THAT(helped, SizeIs(credit == "LastHit" ? 0 : 1));
    for (const KillCredit& each : helped) EXPECT_TRUE(each.assist && each.exp == 0);
  }
}

// How often each set of items dropped in 1,000 kills.
std::map<std::string, int> Drops(absl::string_view rewards) {
  Setup setup = Dropping(rewards, R"("respawnSeconds": 0,)");
  setup.more = R"("rules": {"lootSeconds": 0.1})";
  setup.tick = 500ms;
  Scene scene("Am", setup);
  std::map<std::string, int> drops;
  for (int kill = 0; kill < 1000; ++kill) {
    EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
    std::string items;
    for (const Loot& loot : scene.world().loot) absl::StrAppend(&items, loot.body->content_id);
    ++drops[items];
    scene.Tick();
  }
  return drops;
}

TEST(Loot, OneRollDropsAtMostOneLine) {
  auto drops = Drops(R"({"probability": 50, "itemId": 3}, {"probability": 30, "itemId": 4})");
  EXPECT_THAT(drops, SizeIs(3));
  EXPECT_NEAR(drops["3"], 500, 60);
  EXPECT_NEAR(drops["4"], 300, 60);
}

TEST(Loot, LinesThatAddUpToMoreThanAHundredAreRolledAlone) {
  auto drops = Drops(R"({"probability": 80, "itemId": 3}, {"probability": 50, "itemId": 4})");
  EXPECT_NEAR(drops["34"], 400, 60);
  EXPECT_NEAR(drops["4"], 100, 40);
}

TEST(Loot, IsTheKillersForTenSecondsAndVanishesAfterSixty) {
  Scene scene("AmB..C", kDropsPotions);
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_FALSE(scene.Nearest('A', ENTITY_KIND_LOOT).kept());
  EXPECT_TRUE(scene.Nearest('B', ENTITY_KIND_LOOT).kept());
  EXPECT_THAT(scene.PickUp('B'), IsRefused(REASON_LOOT_NOT_YOURS));
  scene.RunFor(10s);
  EXPECT_FALSE(scene.Nearest('B', ENTITY_KIND_LOOT).kept());
  EXPECT_THAT(scene.PickUp('C'), IsRefused(REASON_OUT_OF_REACH));
  scene.RunFor(49s);
  EXPECT_THAT(scene.Seen('B', ENTITY_KIND_LOOT), SizeIs(1));
  scene.RunFor(1s);
  EXPECT_THAT(scene.Seen('B', ENTITY_KIND_LOOT), IsEmpty());
}

TEST(Loot, StaysReservedUntilTheInventoryHasAnswered) {
  Scene scene("AmB", kDropsPotions);
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_OK(scene.PickUp('A'));
  const sim::PickUp first = scene.Requests<sim::PickUp>('A').at(0);
  EXPECT_EQ(first.item, kPotion);
  EXPECT_EQ(first.count, 2);
  scene.RunFor(20s);
  EXPECT_THAT(scene.PickUp('A'), IsRefused(REASON_LOOT_NOT_YOURS));
  EXPECT_THAT(scene.PickUp('B'), IsRefused(REASON_LOOT_NOT_YOURS));

  FinishPickUp(scene.world(), first, false);
  EXPECT_OK(scene.PickUp('B'));
  scene.RunFor(60s);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_LOOT), SizeIs(1));
  FinishPickUp(scene.world(), scene.Requests<sim::PickUp>('B').at(0), true);
  scene.Tick();
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_LOOT), IsEmpty());
}

TEST(Loot, AWrongOrUnknownHandleIsRefused) {
  Scene scene("Am");
  const uint32_t monster = scene.Nearest('A', ENTITY_KIND_MONSTER).handle();
  EXPECT_THAT(scene.Do('A', absl::StrCat("pick_up: ", monster)), IsRefused(REASON_WRONG_TARGET));
  for (const char* input : {"pick_up: 0", "pick_up: 65537", "grab: 4294967295"}) {
    EXPECT_THAT(scene.Do('A', input), IsRefused(REASON_UNKNOWN_HANDLE)) << input;
  }
}

}  // namespace
}  // namespace madang::sim
