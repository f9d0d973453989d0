#include "libs/content/loader/load.h"
#include "services/room/sim/tick.h"
#include "tests/room_sim/scene.h"

namespace madang::sim {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

const v1::Entity& PropOf(Scene& scene, char name) { return scene.Nearest(name, ENTITY_KIND_PROP); }

TEST(Prop, FollowsItsHolderAndKeepsItsStateAfterRelease) {
  Scene scene("pA...\n....B");
  EXPECT_OK(scene.Grab('A'));
  EXPECT_THAT(scene['A'].frame.replies(), SizeIs(1));
  EXPECT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  EXPECT_OK(scene.Do('A', "prop_state: '\\000pose\\377'"));
  EXPECT_EQ(client::CellOf(PropOf(scene, 'B')), (Cell{2, 1}));
  EXPECT_EQ(PropOf(scene, 'B').owner(), scene['B'].view.FindPlayer("A")->handle());
  EXPECT_TRUE(PropOf(scene, 'B').carried());

  EXPECT_OK(scene.Do('A', "release {x: 4 y: 1}"));
  EXPECT_EQ(client::CellOf(PropOf(scene, 'B')), (Cell{4, 1}));
  EXPECT_FALSE(PropOf(scene, 'B').carried());
  EXPECT_EQ(PropOf(scene, 'B').state(), std::string("\0pose\377", 6));
}

TEST(Prop, AGrabNeedsReachFreeHandsAndAPortableProp) {
  Scene scene("A..p#B.#fC.#pDp");
  EXPECT_THAT(scene.Grab('A'), IsRefused(REASON_OUT_OF_REACH));
  EXPECT_THAT(scene.Grab('B'), IsRefused(REASON_OUT_OF_REACH));
  EXPECT_THAT(scene.Grab('C'), IsRefused(REASON_WRONG_TARGET));
  const std::vector<v1::Entity> props = scene.Seen('D', ENTITY_KIND_PROP);
  EXPECT_OK(scene.Grab('D'));
  for (const v1::Entity& prop : props) {
    if (prop.x() < 12) continue;
    EXPECT_THAT(scene.Do('D', absl::StrCat("grab: ", prop.handle())), IsRefused(REASON_HANDS_FULL));
  }
}

TEST(Prop, ABadReleaseOrStateChangesNothing) {
  Scene scene("#pAB..\n.f....");
  EXPECT_OK(scene.Do(
      'A', absl::StrCat("grab: ", scene['A'].view.Nearest(ENTITY_KIND_PROP, 1)->handle())));
  EXPECT_THAT(scene.Do('A', "release {x: 3 y: 1}"), IsRefused(REASON_BLOCKED));
  EXPECT_THAT(scene.Do('A', "release {x: 1 y: 0}"), IsRefused(REASON_BLOCKED));
  EXPECT_THAT(scene.Do('A', "release {x: 1}"), IsRefused(REASON_INVALID_ARGUMENT));
  for (const char* cell : {"x: 0 y: 1", "x: 5 y: 1", "x: 2 y: 2", "x: -2147483648 y: 2147483647"}) {
    EXPECT_THAT(scene.Do('A', absl::StrCat("release {", cell, "}")),
                IsRefused(REASON_OUT_OF_REACH));
  }
  EXPECT_OK(scene.Do('A', "prop_state: '" + std::string(256, 'x') + "'"));
  EXPECT_THAT(scene.Do('A', "prop_state: '" + std::string(257, 'y') + "'"),
              IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_TRUE(PropOf(scene, 'A').carried());
  EXPECT_EQ(PropOf(scene, 'A').state(), std::string(256, 'x'));
}

TEST(Prop, F1OfTwoGrabsInOneTickOneWinsAndTheLoserHasNoSay) {
  Scene scene("ApB");
  const uint32_t first = scene.Send('A', absl::StrCat("grab: ", PropOf(scene, 'A').handle()));
  EXPECT_THAT(scene.Grab('B'), IsRefused(REASON_PROP_TAKEN));
  EXPECT_OK(scene['A'].replies.at(first));
  for (const char* input : {"release {}", "use_prop {}", "prop_state: 'mine'"}) {
    EXPECT_THAT(scene.Do('B', input), IsRefused(REASON_HANDS_EMPTY)) << input;
  }
  EXPECT_EQ(PropOf(scene, 'A').owner(), scene.Me('A').handle());
}

TEST(Prop, F2AllAreFreedWhenFourHoldersLeaveInOneTick) {
  Scene scene("Ap..Bp..Cp..Dp..E");
  for (const char name : {'A', 'B', 'C', 'D'}) EXPECT_OK(scene.Grab(name));
  for (const char name : {'A', 'B', 'C', 'D'}) scene.Leave(name);
  scene.Tick();
  const std::vector<v1::Entity> props = scene.Seen('E', ENTITY_KIND_PROP);
  ASSERT_THAT(props, SizeIs(4));
  for (const v1::Entity& prop : props) {
    scene.Place('E', client::CellOf(prop));
    EXPECT_OK(scene.Do('E', absl::StrCat("grab: ", prop.handle())));
    EXPECT_OK(scene.Do('E', "release {}"));
  }
}

TEST(Prop, F3OneThatNobodyElseSeesStaysOnAFreeCellWhenItsHolderDrops) {
  Scene scene(".#fpA" + std::string(20, '.') + "B");
  EXPECT_OK(scene.Grab('A'));
  scene.Place('A', {2, 0});
  SetConnected(scene.world(), scene['A'].id, false);
  scene.Leave('A');
  scene.Place('B', {4, 0});
  scene.Tick();
  EXPECT_EQ(client::CellOf(PropOf(scene, 'B')), (Cell{3, 0}));
  EXPECT_OK(scene.Grab('B'));
}

TEST(Prop, DeathPutsItDown) {
  Scene scene("A.p", {.map = R"("pvp": true)"});
  scene.Join('B', {.cell = Cell{1, 0}, .vitals = Vitals{1, 0}});
  scene.Tick();
  EXPECT_OK(scene.Grab('B'));
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_FALSE(PropOf(scene, 'A').carried());
  EXPECT_EQ(client::CellOf(PropOf(scene, 'A')), (Cell{1, 0}));
}

TEST(Prop, SetsOffItsEffectsAndMayBeUsedUpUntilItReturns) {
  Scene scene("pA", {.props = R"({"id": 1, "respawnSeconds": 3,
      "onGrab": [{"customEvent": "up"}], "onRelease": [{"customEvent": "down"}],
      "onUse": [{"customEvent": "eaten"}, {"propId": 1, "remove": {}}]})"});
  EXPECT_OK(scene.Grab('A'));
  EXPECT_OK(scene.Do('A', "release {}"));
  EXPECT_OK(scene.Grab('A'));
  EXPECT_OK(scene.Do('A', "use_prop {}"));
  const auto named = [](const char* name) { return Field(&CustomEvent::name, name); };
  EXPECT_THAT(scene.Requests<CustomEvent>('A'),
              ElementsAre(named("up"), named("down"), named("up"), named("eaten")));
  EXPECT_THAT(scene.Do('A', "use_prop {}"), IsRefused(REASON_HANDS_EMPTY));
  scene.RunFor(3s);
  EXPECT_EQ(client::CellOf(PropOf(scene, 'A')), (Cell{0, 0}));
}

TEST(SampleGame, TheExtinguisherPutsOutTheFiresAheadAndAQuestCountsThem) {
  const content::ContentPtr sample = content::Load({}).content;
  Scene scene(MakeWorld(sample, PlaceId(1), 1).value());
  scene.Join('A', {.cell = Cell{17, 6}});
  scene.Tick();
  EXPECT_OK(scene.Grab('A'));
  EXPECT_OK(scene.Do('A', "use_prop {}"));
  EXPECT_THAT(scene.Do('A', "use_prop {}"), IsRefused(REASON_ON_COOLDOWN));
  const std::vector<CustomEvent> events = scene.Requests<CustomEvent>('A');
  ASSERT_THAT(events, SizeIs(2));
  EXPECT_THAT(sample->QuestsWithGoal({content::v1::GOAL_KIND_CUSTOM, 0, events[0].name}),
              SizeIs(1));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_PROP), SizeIs(3));
  scene.RunFor(5s);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_PROP), SizeIs(5));
}

}  // namespace
}  // namespace madang::sim
