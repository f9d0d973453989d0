#include <set>

#include "services/room/replication/handles.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/match.h"
#include "tests/room_sim/random_play.h"
#include "tests/room_sim/scene.h"

namespace madang::sim {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Property;
using testing::SizeIs;

TEST(Frames, NoneIsSentWhereNothingChanged) {
  Scene scene("A.m.pB");
  EXPECT_TRUE(scene['A'].frame.has_snapshot());
  for (int tick = 0; tick < 40; ++tick) {
    scene.Tick();
    ASSERT_EQ(scene['A'].frame.ByteSizeLong(), 0);
  }
}

TEST(Frames, E3AnEntityThatWalksAwayLeavesOnceAndEntersAgainWithItsState) {
  Scene scene("A" + std::string(15, '.') + "B..");
  const uint32_t handle = scene['A'].view.FindPlayer("B")->handle();
  EXPECT_OK(scene.Do('B', "move: DIRECTION_RIGHT"));
  EXPECT_THAT(scene['A'].frame.left(), ElementsAre(handle));
  SetGear(scene.world(), scene['B'].id, {.level = 2});
  scene.RunFor(200ms);
  EXPECT_OK(scene.Do('B', "move: DIRECTION_LEFT"));
  EXPECT_THAT(scene['A'].frame.entered(), ElementsAre(Property(&v1::Entity::max_hp, 120)));
  EXPECT_THAT(scene['A'].frame.steps(), IsEmpty());
}

TEST(Frames, E5ALateJoinerBeginsWithTheWholeView) {
  Scene scene = OpenPlayground(3);
  std::mt19937 random(3);
  for (int tick = 0; tick < 200; ++tick) {
    if (tick == 100) scene.Join('Z');
    for (const char name : {'A', 'B', 'C'}) PlayAtRandom(scene, name, random);
    scene.Tick();
    if (tick < 100) continue;
    ASSERT_EQ(scene['Z'].frame.has_snapshot(), tick == 100);
    ExpectViewMatches(scene.world(), scene['Z'].id, scene['Z'].view);
  }
  EXPECT_GT(scene['Z'].view.entities().size(), 5);
}

TEST(Frames, E6APropEntersWithItsFinalOwnerWhileOneArrowEndsAndAnotherStarts) {
  Scene scene("A...C#" + std::string(10, '.') + "B.p");
  EXPECT_OK(scene.Cast('C', kSlowArrow, DIRECTION_RIGHT));
  const uint32_t old_arrow = scene.Nearest('A', ENTITY_KIND_PROJECTILE).handle();
  scene.RunFor(200ms);
  scene.Send('C', "cast: 5");
  EXPECT_OK(scene.Grab('B'));
  const v1::ServerFrame& frame = scene['A'].frame;
  EXPECT_THAT(frame.left(), ElementsAre(old_arrow));
  EXPECT_THAT(frame.entered(),
              ElementsAre(Property(&v1::Entity::owner, scene['A'].view.FindPlayer("B")->handle()),
                          Property(&v1::Entity::handle, testing::Ne(old_arrow))));
  EXPECT_THAT(frame.changes(), IsEmpty());
}

TEST(Frames, E7OnlyTheArrowLeavesWhenAnArrowEnds) {
  Scene scene("mmm\nA.#");
  EXPECT_OK(scene.Cast('A', kSlowArrow, DIRECTION_RIGHT));
  const uint32_t arrow = scene.Nearest('A', ENTITY_KIND_PROJECTILE).handle();
  scene.RunFor(500ms);
  EXPECT_THAT(scene['A'].frame.left(), ElementsAre(arrow));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER), SizeIs(3));
}

TEST(Handles, RestBeforeTheyAreReusedAndSurviveASnapshot) {
  Scene scene("AB....p");
  const uint32_t old_handle = scene['A'].view.FindPlayer("B")->handle();
  const uint32_t prop = scene.Nearest('A', ENTITY_KIND_PROP).handle();
  scene.Leave('B');
  scene.Tick();
  scene.Join('C');
  scene['A'].viewer.Reset();
  scene.Tick();
  EXPECT_EQ(scene.Nearest('A', ENTITY_KIND_PROP).handle(), prop);
  EXPECT_THAT(scene.Do('A', absl::StrCat("grab: ", old_handle)), IsRefused(REASON_UNKNOWN_HANDLE));
  scene.RunFor(replication::Handles::kRest);
  scene.Join('D');
  scene.Tick();
  EXPECT_EQ(scene['A'].view.FindPlayer("D")->handle(), old_handle);
}

void ExpectOneHolderEach(const World& world) {
  std::set<EntityId> held;
  for (const Player& player : world.players) {
    if (player.held == kNobody) continue;
    ASSERT_TRUE(held.insert(player.held).second) << "a prop has two holders";
    const Entity* prop = Find(world, player.held);
    ASSERT_NE(prop, nullptr);
    ASSERT_EQ(prop->look.owner, player.body->id);
    ASSERT_EQ(prop->look.cell, player.body->look.cell);
    ASSERT_GT(player.body->look.hp, 0);
  }
  for (const Prop& prop : world.props) {
    ASSERT_EQ(prop.body->look.owner != kNobody, held.contains(prop.body->id));
  }
}

// Players come, go, fall behind and do anything. Returns every frame that they were sent.
std::string PlayRandomGame(Scene scene, uint32_t seed) {
  std::mt19937 random(seed);
  std::string frames;
  for (int tick = 0; tick < 450 && !testing::Test::HasFailure(); ++tick) {
    if (random() % 25 == 0) {
      const auto name = static_cast<char>('A' + random() % 9);
      scene.clients().contains(name) ? scene.Leave(name) : scene.Join(name);
    }
    if (random() % 5 == 0 && !scene.results().empty()) {
      FinishRound(scene.world(), scene.results().back().round);
    }
    for (const auto& [name, client] : scene.clients()) PlayAtRandom(scene, name, random);
    for (auto& [name, client] : scene.clients())
      client.behind ^= random() % (client.behind ? 5 : 99) == 0;
    scene.Tick();
    for (const auto& [name, client] : scene.clients()) frames += client.frame.SerializeAsString();
    ExpectOneHolderEach(scene.world());
  }
  return frames;
}

// The scene compares every replica with the world after every tick.
TEST(RandomGames, EveryReplicaAlwaysEqualsTheServersViewAndNoPropHasTwoHolders) {
  for (uint32_t seed = 0; seed < 22 && !HasFailure(); ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    EXPECT_NO_THROW(PlayRandomGame(OpenPlayground(seed), seed));
    EXPECT_NO_THROW(PlayRandomGame(MatchPlayground(seed, true), seed));
  }
}

TEST(RandomGames, TheSameSeedAndInputsGiveTheSameGameAndAnotherSeedAnother) {
  const auto play = [](uint32_t seed) { return PlayRandomGame(MatchPlayground(seed, false), 7); };
  EXPECT_TRUE(play(1) == play(1));
  // These two seeds choose the same rules.
  EXPECT_FALSE(play(1) == play(1 + 32 * 3 * 5 * 7));
}

}  // namespace
}  // namespace madang::sim
