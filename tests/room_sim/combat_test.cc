#include "libs/content/loader/load.h"
#include "services/room/sim/items.h"
#include "services/room/sim/tick.h"
#include "tests/room_sim/scene.h"
#include "tests/support/files.h"

namespace madang::sim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Property;
using testing::SizeIs;
using testing::UnorderedElementsAre;

const Setup kPvp = {.map = R"("pvp": true, "start": {"x": 0, "y": 0})"};

uint32_t MonsterHp(Scene& scene) { return scene.Nearest('A', ENTITY_KIND_MONSTER).hp(); }

TEST(SkillAuto, HitsTheCellAheadForSkillPlusAttackPlusWeaponLessDefence) {
  Scene scene("mAm", {.monster = R"("stat": {"maxHp": 100, "defence": 3}, "giveUpRange": 0)"});
  SetGear(scene.world(), scene['A'].id, {.level = 2, .worn = {kSword, kMail, ItemId(99)}});
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_THAT(scene.Hurt(), ElementsAre(Cell{2, 0}));
  EXPECT_THAT(scene['A'].events, ElementsAre(Property(&v1::Event::kind, EVENT_KIND_CAST),
                                             Property(&v1::Event::amount, 5 + 14 + 6 - 3)));
  EXPECT_EQ(scene['A'].view.self().defence(), 1 + 4);
  EXPECT_EQ(scene.Me('A').hp(), 120);
  EXPECT_EQ(scene.Me('A').speed(), 6);
}

TEST(SkillAuto, AlwaysDoesOnePoint) {
  Scene scene("Am", {.monster = R"("stat": {"maxHp": 100, "defence": 500})"});
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_EQ(MonsterHp(scene), 99);
}

TEST(Skills, AreRefusedOnCooldownWithoutMpAndWhenUnknown) {
  Scene scene("A.", {.monster = R"("stat": {"maxHp": 1}, "skills": [5])"});
  EXPECT_OK(scene.Do('A', "cast: 1"));
  scene.RunFor(400ms);
  EXPECT_THAT(scene.Do('A', "cast: 1"), IsRefused(REASON_ON_COOLDOWN));
  EXPECT_OK(scene.Do('A', "cast: 1"));
  EXPECT_OK(scene.Do('A', "cast: 3"));
  EXPECT_OK(scene.Do('A', "cast: 3"));
  EXPECT_THAT(scene.Do('A', "cast: 3"), IsRefused(REASON_NOT_ENOUGH_MP));
  scene.RunFor(10s);
  EXPECT_OK(scene.Do('A', "cast: 3"));
  EXPECT_THAT(scene.Do('A', "cast: 5"), IsRefused(REASON_UNKNOWN_SKILL));
  EXPECT_THAT(scene.Do('A', "cast: -8"), IsRefused(REASON_UNKNOWN_SKILL));
  EXPECT_THAT(scene['A'].view.self().skills(), ElementsAre(1, 2, 3, 4));
}

TEST(SkillMelee, LandsEachBlowInItsOwnBoxAndTime) {
  Scene scene(R"(.m...
                 .mm..
                 A..mm
                 .m...)");
  EXPECT_OK(scene.Cast('A', kSweep, DIRECTION_RIGHT));
  scene.RunFor(150ms);
  EXPECT_THAT(scene.Hurt(), IsEmpty());
  scene.Tick();
  EXPECT_THAT(scene.Hurt(), UnorderedElementsAre(Cell{1, 0}, Cell{1, 2}));
  scene.RunFor(300ms);
  ASSERT_THAT(scene.Hurt(), SizeIs(3));
  EXPECT_EQ(scene.Hurt().back(), (Cell{3, 1}));
  EXPECT_EQ(scene['A'].events.back().amount(), 20);
}

TEST(SkillMelee, FollowsADiagonalAndStopsAtWalls) {
  Scene scene(R"(....m
                 ...m.
                 ..#..
                 mm...
                 Am...)",
              {.map = R"("directions": 8)"});
  EXPECT_OK(scene.Cast('A', kSweep, DIRECTION_UP_RIGHT));
  scene.RunFor(1s);
  EXPECT_THAT(scene.Hurt(), UnorderedElementsAre(Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, 1}));
}

TEST(SkillBuff, RaisesAttackForItsDurationAndDoesNotStack) {
  Scene scene("A.");
  EXPECT_OK(scene.Do('A', "cast: 4"));
  EXPECT_OK(scene.Do('A', "cast: 4"));
  scene.RunFor(1950ms);
  EXPECT_EQ(scene['A'].view.self().attack(), 17);
  scene.Tick();
  EXPECT_EQ(scene['A'].view.self().attack(), 10);
}

TEST(Projectile, ViewersLearnItsSkillAndOwner) {
  Scene scene("A....\nB....");
  EXPECT_OK(scene.Cast('A', kSlowArrow, DIRECTION_RIGHT));
  scene.RunFor(500ms);
  const v1::Entity& arrow = scene.Nearest('B', ENTITY_KIND_PROJECTILE);
  EXPECT_EQ(client::CellOf(arrow), (Cell{2, 1}));
  EXPECT_EQ(arrow.content_id(), kSlowArrow);
  EXPECT_EQ(arrow.owner(), scene['B'].view.FindPlayer("A")->handle());
}

TEST(Projectile, H1FastOneStopsAtTheFirstTargetOrWallAndNeverPastItsRange) {
  for (int distance = 1; distance <= 11; ++distance) {
    const std::string before = "A" + std::string(distance - 1, '.');
    Scene open(before + "m...");
    Scene walled(before + "#m..");
    for (Scene* scene : {&open, &walled}) {
      EXPECT_OK(scene->Cast('A', kArrow, DIRECTION_RIGHT));
      scene->RunFor(1s);
      EXPECT_THAT(scene->world().projectiles, IsEmpty());
    }
    EXPECT_THAT(open.Hurt(), SizeIs(distance <= 10 ? 1 : 0)) << distance;
    EXPECT_THAT(walled.Hurt(), IsEmpty()) << distance;
  }
}

TEST(Projectile, H1TargetThatWalksTowardItCannotSwapCellsWithIt) {
  for (const Time tick : {Time(50ms), Time(250ms), Time(600ms)}) {
    for (int wait = 0; wait < 8; ++wait) {
      Scene scene("A" + std::string(8 + wait % 2, '.') + "B", {.map = kPvp.map, .tick = tick});
      EXPECT_OK(scene.Cast('A', kSlowArrow, DIRECTION_RIGHT));
      scene.RunFor(wait * 50ms);
      for (int step = 0; step < 8; ++step) scene.Send('B', "move: DIRECTION_LEFT");
      scene.RunFor(4s);
      EXPECT_EQ(scene.Me('B').hp(), 85) << tick.count() << " " << wait;
    }
  }
}

TEST(Projectile, H2HurtsOnlyTheNearerOfTwoTargetsOnce) {
  Scene scene("A..mm.#");
  EXPECT_OK(scene.Cast('A', kArrow, DIRECTION_RIGHT));
  scene.RunFor(1s);
  EXPECT_THAT(scene.Hurt(), ElementsAre(Cell{3, 0}));
}

TEST(Projectile, H3ShooterWhoLeftCreditsNobodyAndStillSparesPlayers) {
  Scene scene("A.C.m", {.monster = R"("stat": {"maxHp": 1},
                                      "rewards": [{"probability": 100, "itemId": 3}],
                                      "noticeRange": 0)"});
  EXPECT_OK(scene.Cast('A', kSlowArrow, DIRECTION_RIGHT));
  scene.Leave('A');
  scene.Tick();
  scene.Join('B', {.cell = Cell{0, 0}});
  scene.RunFor(2s);
  EXPECT_THAT(scene.Hurt(), ElementsAre(Cell{4, 0}));
  EXPECT_THAT(scene.Requests<KillCredit>('B'), IsEmpty());
  EXPECT_THAT(scene['B'].events.back(),
              AllOf(Property(&v1::Event::kind, EVENT_KIND_DEATH), Property(&v1::Event::actor, 0)));
  EXPECT_FALSE(scene.Nearest('B', ENTITY_KIND_LOOT).kept());
}

TEST(Players, HurtEachOtherOnlyWhereTheMapAllows) {
  Scene scene("AB");
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  EXPECT_THAT(scene.Hurt(), IsEmpty());
}

// Leaves B dead beside A.
void Slay(Scene& scene) {
  while (scene.Me('B').hp() > 0) scene.Cast('A', kArrow, DIRECTION_RIGHT).IgnoreError();
}

TEST(Players, TheDeadCannotActAndReturnAtTheStart) {
  Scene scene("....AB", kPvp);
  Slay(scene);
  EXPECT_THAT(scene['B'].events,
              testing::Contains(AllOf(Property(&v1::Event::kind, EVENT_KIND_DEATH),
                                      Property(&v1::Event::target, scene.Me('B').handle()))));
  for (const char* input : {"move: 3", "turn: 3", "cast: 1", "use_item: 3", "grab: 1"}) {
    EXPECT_THAT(scene.Do('B', input), IsRefused(REASON_DEAD)) << input;
  }
  scene.RunFor(2s);
  EXPECT_EQ(scene.At('B'), (Cell{0, 0}));
  EXPECT_EQ(scene.Me('B').hp(), 100);
}

TEST(Potion, HealsOnlyAfterItsCommit) {
  Scene scene("..", {.more = R"("rules": {"mpRegenPercent": 0})"});
  scene.Join('A', {.vitals = Vitals{50, 1}});
  for (const char* input : {"use_item: 3", "use_item: 3", "use_item: 4"}) {
    EXPECT_OK(scene.Do('A', input));
  }
  EXPECT_EQ(scene.Me('A').hp(), 50);
  for (const UseItem& use : scene.Requests<UseItem>('A')) {
    EXPECT_TRUE(FinishUseItem(scene.world(), scene['A'].id, use));
  }
  scene.Tick();
  EXPECT_EQ(scene.Me('A').hp(), 100);
  EXPECT_EQ(scene['A'].view.self().mp(), 6);
  EXPECT_THAT(scene.Do('A', "use_item: 1"), IsRefused(REASON_NOT_USABLE));
  EXPECT_THAT(scene.Do('A', "use_item: 77"), IsRefused(REASON_UNKNOWN_ITEM));
}

TEST(Potion, IsOwedBackInAnotherLifeOrRoom) {
  Scene scene("....AB", kPvp);
  EXPECT_OK(scene.Do('B', "use_item: 3"));
  const UseItem use = scene.Requests<UseItem>('B').at(0);
  const EntityId drinker = scene['B'].id;
  Slay(scene);
  EXPECT_FALSE(FinishUseItem(scene.world(), drinker, use));
  scene.RunFor(3s);
  EXPECT_FALSE(FinishUseItem(scene.world(), drinker, use));
  scene.Leave('B');
  EXPECT_FALSE(FinishUseItem(scene.world(), drinker, use));
}

TEST(Chat, ReachesThoseInViewAndIsChecked) {
  Scene scene("AB" + std::string(15, '.') + "C");
  EXPECT_OK(scene.Do('A', "chat: '안녕'"));
  EXPECT_THAT(scene['B'].events, ElementsAre(Property(&v1::Event::text, "안녕")));
  EXPECT_THAT(scene['C'].events, IsEmpty());
  for (const std::string& text : {std::string(), std::string(257, 'a'), std::string("a\\nb")}) {
    EXPECT_FALSE(scene.Do('A', "chat: '" + text + "'").ok()) << text;
  }
  EXPECT_THAT(scene['B'].events, SizeIs(1));
}

TEST(Effects, ASkillComposesThemInData) {
  Scene scene("Am....\nB.....", {.skills = R"({
    "id": 9, "skillType": "SkillBuff", "attackBonus": 0, "effects": [
      {"target": "Ahead", "remove": {}},
      {"spawn": {"propId": 2, "seconds": 1}},
      {"target": "Role", "give": {"money": 3}},
      {"target": "Role", "buff": {"seconds": 5, "defence": 2}},
      {"damage": {"amount": 12}},
      {"teleport": {"to": {"x": 5, "y": 0}}, "delaySeconds": 0.5},
      {"customEvent": "blinked", "delaySeconds": 0.5}]})"});
  EXPECT_OK(scene.Cast('A', 9, DIRECTION_RIGHT));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), IsEmpty());
  EXPECT_THAT(scene.Requests<KillCredit>('A'), IsEmpty());
  EXPECT_EQ(client::CellOf(scene.Nearest('B', ENTITY_KIND_PROP)), (Cell{1, 1}));
  EXPECT_EQ(scene.Requests<Gift>('B').at(0).reward->money(), 3);
  EXPECT_EQ(scene.Me('A').hp(), 90);
  EXPECT_EQ(scene.At('A'), (Cell{0, 1}));
  scene.RunFor(1s);
  EXPECT_EQ(scene.At('A'), (Cell{5, 0}));
  EXPECT_THAT(scene.Requests<CustomEvent>('A'), ElementsAre(Field(&CustomEvent::name, "blinked")));
  EXPECT_THAT(scene.Seen('B', ENTITY_KIND_PROP), IsEmpty());
}

TEST(Effects, ASummonedMonsterLeavesForGood) {
  Scene scene("A..", {.skills = R"({"id": 9, "skillType": "SkillBuff",
                                    "effects": [{"spawn": {"monsterId": 1, "seconds": 2}}]})"});
  EXPECT_OK(scene.Cast('A', 9, DIRECTION_RIGHT));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), SizeIs(1));
  scene.RunFor(10s);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), IsEmpty());
}

TEST(Effects, DeathCallsOffADelayedBlow) {
  Scene scene("ABm", {.map = R"("pvp": true)", .more = R"("rules": {"playerRespawnSeconds": 0})"});
  scene.Leave('B');
  scene.Join('B', {.cell = Cell{1, 0}, .vitals = Vitals{1, 20}});
  EXPECT_OK(scene.Cast('B', kSweep, DIRECTION_RIGHT));
  EXPECT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  scene.RunFor(1s);
  EXPECT_EQ(scene.At('B'), (Cell{1, 0}));
  EXPECT_EQ(MonsterHp(scene), 100);
}

// The course's own skill file, with a corridor and a target of the test's.
Scene CourseScene(const std::filesystem::path& course, int distance) {
  const test::TempDir overlay;
  overlay.Write("Map_002.txt", "0\n14\n0\n0\n000000000000000\n");
  overlay.Write("MonsterData.json", R"({"monsters": [
      {"id": 1, "giveUpRange": 0, "stat": {"maxHp": 1000, "defence": 0, "speed": 0}}]})");
  overlay.Write("WorldData.json",
                absl::StrCat(R"({"maps": [{"id": 2, "start": {"x": 0, "y": 0}, "spawns": [
                                 {"monsterId": 1, "area": {"y": 0, "x": )",
                             distance, "}}]}]}"));
  const content::Loaded loaded = content::Load({.folders = {course, overlay.path()}});
  if (!loaded.status().ok()) throw std::runtime_error(loaded.status().ToString());
  Scene scene(MakeWorld(loaded.content, PlaceId(2), 1).value());
  scene.Join('A');
  scene.Tick();
  return scene;
}

TEST(RealSkillData, DevHalosBlowAndArrowPlayAsWritten) {
  const auto course = test::OutsideData("course/dev-halo+Inflearn_Unity_Part7_MMOContents");
  if (!course) GTEST_SKIP() << "the dev-halo data set is absent";
  Scene near = CourseScene(*course, 1);
  const uint32_t attack = near['A'].view.self().attack();
  EXPECT_OK(near.Cast('A', 1, DIRECTION_RIGHT));
  EXPECT_EQ(near['A'].events.back().amount(), 10 + attack);
  near.RunFor(400ms);
  EXPECT_THAT(near.Do('A', "cast: 1"), IsRefused(REASON_ON_COOLDOWN));
  EXPECT_OK(near.Do('A', "cast: 1"));

  Scene far = CourseScene(*course, 10);
  EXPECT_OK(far.Cast('A', 2, DIRECTION_RIGHT));
  far.RunFor(450ms);
  EXPECT_EQ(far.Nearest('A', ENTITY_KIND_PROJECTILE).x(), 9);
  far.Tick();
  EXPECT_THAT(far.Hurt(), ElementsAre(Cell{10, 0}));
  EXPECT_EQ(far['A'].events.back().amount(), 5 + attack);

  Scene too_far = CourseScene(*course, 11);
  EXPECT_OK(too_far.Cast('A', 2, DIRECTION_RIGHT));
  too_far.RunFor(2s);
  EXPECT_THAT(too_far.Hurt(), IsEmpty());
}

}  // namespace
}  // namespace madang::sim
