#include <sstream>

#include "libs/path/path_finder.h"
#include "services/room/sim/geometry.h"
#include "services/room/sim/inputs.h"
#include "services/room/sim/tick.h"
#include "tests/room_sim/scene.h"
#include "tests/support/files.h"

namespace madang::sim {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

const Setup kEightWays = {.map = R"("directions": 8)"};

std::string Corridor(int length) { return "A" + std::string(length, '.'); }

TEST(Movement, AStepIsAckedAndSeenAsOnePackedNumber) {
  Scene scene("A..B");
  EXPECT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  EXPECT_EQ(scene.At('A'), (Cell{1, 0}));
  const uint32_t handle = scene['B'].view.FindPlayer("A")->handle();
  EXPECT_THAT(scene['B'].frame.steps(), ElementsAre(handle << 3 | 2));
  EXPECT_EQ(scene['B'].frame.ByteSizeLong(), 3);
}

TEST(Movement, WallsCreaturesAndTheEdgeOnlyTurnThePlayer) {
  Scene scene(".#.\nBAm");
  for (const v1::Direction way : {DIRECTION_UP, DIRECTION_LEFT, DIRECTION_RIGHT, DIRECTION_DOWN}) {
    EXPECT_OK(scene.Do('A', absl::StrCat("move: ", way)));
    EXPECT_EQ(scene.At('A'), (Cell{1, 0}));
    EXPECT_EQ(scene.Me('A').facing(), way);
  }
}

TEST(Movement, AMapMayLetCreaturesPass) {
  Scene scene("AB", {.map = R"("creaturesBlock": false)"});
  EXPECT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  EXPECT_EQ(scene.At('A'), scene.At('B'));
}

TEST(Movement, ADirectionThatTheMapLacksIsRefused) {
  Scene scene("..\nA.");
  for (const char* input : {"move: DIRECTION_UP_RIGHT", "turn: 0", "move: 9", "turn: -1"}) {
    EXPECT_THAT(scene.Do('A', input), IsRefused(REASON_INVALID_ARGUMENT)) << input;
  }
  EXPECT_THAT(scene.Do('A', ""), IsRefused(REASON_MALFORMED_FRAME));
  EXPECT_EQ(scene.Me('A').facing(), DIRECTION_DOWN);
}

TEST(Movement, ADiagonalCutsNoCorner) {
  Scene scene("#..\n.A.\n.#.", kEightWays);
  EXPECT_OK(scene.Do('A', "move: DIRECTION_DOWN_RIGHT"));
  EXPECT_EQ(scene.At('A'), (Cell{1, 1}));
  EXPECT_OK(scene.Do('A', "move: DIRECTION_UP_RIGHT"));
  EXPECT_EQ(scene.At('A'), (Cell{2, 2}));
}

// Sends all the moves that the queue takes, and counts the steps of 20 seconds.
int StepsUnderAFlood(Time tick, v1::Direction there, v1::Direction back) {
  Scene scene("..\nA.", {.map = kEightWays.map, .tick = tick});
  int steps = 0;
  for (uint32_t sent = 0; scene.world().now < 20s + tick; scene.Tick()) {
    steps += scene['A'].frame.steps_size();
    for (; sent - scene['A'].view.ack() < kMaxWaitingInputs; ++sent) {
      scene.Send('A', absl::StrCat("move: ", sent % 2 == 0 ? there : back));
    }
  }
  return steps;
}

TEST(Movement, FloodingGainsNoSpeedAtAnyTickRate) {
  for (const Time tick : {Time(16667), Time(50ms), Time(70ms), Time(500ms)}) {
    EXPECT_NEAR(StepsUnderAFlood(tick, DIRECTION_RIGHT, DIRECTION_LEFT), 100, 2) << tick.count();
    EXPECT_NEAR(StepsUnderAFlood(tick, DIRECTION_UP_RIGHT, DIRECTION_DOWN_LEFT), 70.7, 2);
  }
}

TEST(Movement, AClientThatKeepsItsSpeedNeverWaitsDespiteJitter) {
  for (uint32_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    std::mt19937 random(seed);
    Scene scene(Corridor(100));
    for (int move = 1; move <= 100; ++move) {
      const Time arrives_at = move * 200ms + Time(random() % 100'000);
      while (scene.world().now + 50ms < arrives_at) scene.Tick();
      ASSERT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
      ASSERT_EQ(scene.At('A').x, move);
    }
  }
}

TEST(Inputs, WaitInOrderBehindAMoveAndAreBounded) {
  Scene scene(Corridor(80));
  for (size_t count = 1; count < kMaxWaitingInputs; ++count) {
    scene.Send('A', "move: DIRECTION_RIGHT");
  }
  scene.Send('A', "talk: 3");
  EXPECT_THAT(scene['A'].replies[scene.Send('A', "talk: 4")], IsRefused(REASON_RATE_LIMITED));
  scene.RunFor(15s);
  EXPECT_THAT(scene.Requests<Errand>('A'), ElementsAre(Field(&Errand::cell, Cell{63, 0})));
}

TEST(Inputs, ADropForgetsThoseThatWait) {
  Scene scene(Corridor(9));
  for (int count = 0; count < 5; ++count) scene.Send('A', "move: DIRECTION_RIGHT");
  scene.Tick();
  SetConnected(scene.world(), scene['A'].id, false);
  scene['A'].viewer.Reset();
  scene.Tick();
  EXPECT_EQ(scene['A'].frame.ack(), 0);
  scene.RunFor(2s);
  EXPECT_EQ(scene.At('A'), (Cell{1, 0}));
}

TEST(Inputs, ThoseThatMayMakeRequestsAreRefusedWhileTheQueueIsFull) {
  Scene scene("Am\np.");
  EXPECT_OK(scene.Grab('A'));
  SetBacklogged(scene.world(), scene['A'].id, true);
  EXPECT_THAT(scene.Cast('A', kPunch, DIRECTION_RIGHT), IsRefused(REASON_BUSY));
  EXPECT_THAT(scene.Do('A', "use_prop {}"), IsRefused(REASON_BUSY));
  EXPECT_OK(scene.Do('A', "chat: 'still here'"));
  SetBacklogged(scene.world(), scene['A'].id, false);
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
}

TEST(Places, TheMapCountsOnArrivalAndAZoneAtEachEntry) {
  Scene scene("A....", {.map = R"("zones": [{"id": 7, "area": {"x": 1, "y": 0, "width": 2}}])"});
  for (const int way : {3, 3, 3, 7}) scene.Send('A', absl::StrCat("move: ", way));
  scene.Send('A', "accept {npc_id: 1 quest_id: 2}");
  scene.RunFor(1s);
  const auto place = [](int id) { return Field(&EnteredPlace::place, PlaceId(id)); };
  EXPECT_THAT(scene.Requests<EnteredPlace>('A'), ElementsAre(place(1), place(7), place(7)));
  EXPECT_THAT(scene.Requests<Errand>('A'),
              ElementsAre(Field(&Errand::places, ElementsAre(PlaceId(1), PlaceId(7)))));
}

TEST(Portal, FreezesThePlayerUntilTheTravelFails) {
  Scene scene("A..",
              {.map = R"("portals": [{"x": 1, "y": 0, "toMap": 2, "to": {"x": 2, "y": 0}}])"});
  EXPECT_EQ(scene.Nearest('A', ENTITY_KIND_PORTAL).content_id(), 2);
  scene.Send('A', "move: DIRECTION_RIGHT");
  scene.Send('A', "move: DIRECTION_RIGHT");
  scene.RunFor(1s);
  EXPECT_THAT(scene.Requests<Travel>('A'),
              ElementsAre(Field(&Travel::to, content::Location{PlaceId(2), {2, 0}})));
  EXPECT_EQ(scene.At('A'), (Cell{1, 0}));
  CancelTravel(scene.world(), scene['A'].id);
  scene.Tick();
  EXPECT_EQ(scene.At('A'), (Cell{2, 0}));
}

TEST(Arrival, ABadCellMeansTheStartAndATakenOneItsNeighbour) {
  Scene scene("........A.#.", {.map = R"("start": {"x": 0, "y": 0})"});
  for (const Cell cell : {Cell{10, 0}, Cell{11, 0}, Cell{INT32_MAX, INT32_MIN}}) {
    scene.Join('B', {.cell = cell});
    EXPECT_EQ(scene.At('B'), (Cell{0, 0})) << cell;
    scene.Leave('B');
  }
  scene.Join('C', {.cell = Cell{8, 0}, .vitals = Vitals{40, 999}});
  scene.Join('D', {.cell = Cell{5, 0}, .vitals = Vitals{0, 3}});
  scene.Tick();
  EXPECT_EQ(Distance(scene.At('C'), scene.At('A')), 1);
  EXPECT_EQ(scene.Me('C').hp(), 40);
  EXPECT_EQ(scene['C'].view.self().mp(), 20);
  EXPECT_EQ(scene.At('D'), (Cell{0, 0}));
  EXPECT_EQ(scene.Me('D').hp(), 100);
}

TEST(Arrival, LeavingAndComingBackGainsNoSpeed) {
  const std::string corridor = "A" + std::string(60, '.');
  Scene staying(corridor);
  Scene hopping(corridor);
  for (int tick = 0; tick < 40; ++tick) {
    for (Scene* scene : {&staying, &hopping}) {
      scene->Send('A', "move: DIRECTION_RIGHT");
      scene->Tick();
    }
    const Arrival back = {.cell = hopping.At('A'),
                          .vitals = VitalsOf(hopping.world(), hopping['A'].id)};
    hopping.Leave('A');
    hopping.Join('A', back);
  }
  EXPECT_LT(staying.At('A').x, 30);
  EXPECT_EQ(hopping.At('A'), staying.At('A'));
}

TEST(World, RefusesAnUnknownMapOrMode) {
  ASSERT_OK_AND_ASSIGN(const content::ContentPtr content, ContentOf("..", {}));
  EXPECT_THAT(MakeWorld(content, PlaceId(9), 1), IsRefused(REASON_UNKNOWN_PLACE));
  EXPECT_THAT(MakeMatchWorld(content, "chess", 1), IsRefused(REASON_UNKNOWN_MODE));
}

content::Grid RandomGrid(std::mt19937& random) {
  content::Grid grid({-3, -5}, 12, 12);
  for (int count = 0; count < 40; ++count) grid.Block(grid.CellAt(random() % grid.size()));
  return grid;
}

TEST(LineOfSight, IsMutualAndNeverJoinsCellsThatNoPathDoes) {
  path::PathFinder finder;
  std::vector<Cell> cells;
  for (uint32_t seed = 1; seed <= 2000; ++seed) {
    std::mt19937 random(seed);
    const content::Grid grid = RandomGrid(random);
    const Cell a = grid.CellAt(random() % grid.size());
    const Cell b = grid.CellAt(random() % grid.size());
    if (grid.IsBlocked(a) || grid.IsBlocked(b)) continue;
    ASSERT_EQ(HasLineOfSight(grid, a, b), HasLineOfSight(grid, b, a)) << "seed " << seed;
    if (!HasLineOfSight(grid, a, b)) continue;
    ASSERT_TRUE(finder.Find(grid, {a, b}, cells).arrived) << "seed " << seed;
    ASSERT_THAT(cells, SizeIs(std::abs(a.x - b.x) + std::abs(a.y - b.y))) << "seed " << seed;
  }
}

TEST(PathFinder, StopsAtItsBudgetWithAWayTowardTheGoal) {
  path::PathFinder finder;
  std::vector<Cell> cells;
  const path::Found found =
      finder.Find(content::Grid({}, 50, 1), {.from = {}, .to = {49, 0}, .max_visits = 4}, cells);
  EXPECT_FALSE(found.arrived);
  EXPECT_EQ(found.visits, 4);
  EXPECT_THAT(cells, ElementsAre(Cell{3, 0}, Cell{2, 0}, Cell{1, 0}));
}

// The benchmark's maps have four header lines, and only '.' and 'G' are open.
content::Grid ReadBenchmarkMap(const std::filesystem::path& file) {
  std::istringstream text(test::ReadFile(file));
  std::string word;
  int32_t width = 0;
  int32_t height = 0;
  text >> word >> word >> word >> height >> word >> width >> word;
  content::Grid grid({}, width, height);
  for (int32_t y = 0; text >> word; ++y) {
    for (int32_t x = 0; x < width; ++x) {
      if (word[x] != '.' && word[x] != 'G') grid.Block({x, y});
    }
  }
  return grid;
}

TEST(PathFinder, MatchesEveryPublishedOptimumOfTheMovingAiMaps) {
  const auto folder = test::OutsideData("movingai");
  if (!folder) GTEST_SKIP() << "the movingai data set is absent";
  path::PathFinder finder;
  std::vector<Cell> cells;
  for (const std::string name : {"arena.map", "den520d.map"}) {
    const content::Grid grid = ReadBenchmarkMap(*folder / name);
    const std::string text = test::ReadFile(*folder / (name + ".scen"));
    std::istringstream lines(text.substr(text.find('\n')));
    path::Query query = {.diagonals = true};
    double optimum = 0;
    int count = 0;
    for (std::string skip; lines >> skip >> skip >> skip >> skip >> query.from.x >> query.from.y >>
                           query.to.x >> query.to.y >> optimum;
         ++count) {
      ASSERT_TRUE(finder.Find(grid, query, cells).arrived) << name << " " << count;
      double walked = 0;
      for (Cell at = query.from; !cells.empty(); at = cells.back(), cells.pop_back()) {
        const Cell step = cells.back() - at;
        ASSERT_TRUE(Distance(step, {}) == 1 && path::CanStep(grid, at, step));
        walked += std::hypot(step.x, step.y);
      }
      ASSERT_NEAR(walked, optimum, 0.001) << name << " " << count;
    }
    EXPECT_GT(count, 100);
    EXPECT_TRUE(lines.eof());
  }
}

}  // namespace
}  // namespace madang::sim
