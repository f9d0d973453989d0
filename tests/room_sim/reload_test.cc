#include "services/room/sim/reload.h"

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <random>
#include <vector>

#include "libs/content/loader/load.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/items.h"
#include "services/room/sim/match.h"
#include "tests/room_sim/random_play.h"
#include "tests/room_sim/scene.h"

namespace madang::sim {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using Watched = std::weak_ptr<const content::Content>;

constexpr int kSpell = 9;

sim::Setup WithSpell(absl::string_view keys) {
  return {.skills = absl::StrCat(R"({"id": 9, )", keys, "}"), .more = R"("playerSkills": [9])"};
}

sim::Setup WithMonster(int max_hp) {
  return {.monster =
              absl::StrCat(R"("giveUpRange": 0, "stat": {"speed": 0, "maxHp": )", max_hp, "}")};
}

// The round lasts two seconds, and pays the player `prize`.
sim::Setup WithMode(int prize) {
  return {.mode = absl::StrCat(R"("minPlayers": 1, "lateRole": "Guest",
    "roles": [{"name": "Guest"}, {"name": "Runner", "win": {"reward": {"money": )",
                               prize, R"(}}}],
    "phases": [{"name": "Gather", "seconds": 1},
               {"name": "Run", "seconds": 2, "deal": [{"role": "Runner"}],
                "winnerAtDeadline": "Runner"},
               {"name": "End", "seconds": 1}])")};
}

void FinishTheRound(Scene& scene) {
  while (!scene.world().match->settling) scene.Tick();
  FinishRound(scene.world(), scene.world().match->round);
}

TEST(Reload, I2_AnArrowWhoseSkillHasLeftLandsUnderTheOldRulesAndThenFreesThem) {
  Scene scene("A....m",
              WithSpell(R"("skillType": "SkillProjectile", "projectile": {"speed": 4, "range": 9},
    "effects": [{"target": "Ahead", "damage": {"amount": 30, "attackPercent": 0}},
                {"target": "Ahead", "delaySeconds": 1, "damage": {"amount": 2, "attackPercent": 0}},
                {"delaySeconds": 1, "give": {"money": 3}}])"));
  const Watched old = scene.world().content;
  ASSERT_OK(scene.Cast('A', kSpell, DIRECTION_RIGHT));
  scene.Reload("A....m");
  EXPECT_THAT(scene.Cast('A', kSpell, DIRECTION_RIGHT), IsRefused(REASON_UNKNOWN_SKILL));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_PROJECTILE), SizeIs(1));

  scene.RunFor(4s);
  std::vector<int> wounds;
  for (const v1::Event& event : scene['A'].events) {
    if (event.kind() == EVENT_KIND_DAMAGE) wounds.push_back(event.amount());
  }
  // The arrow's own blow, and then its effects.
  EXPECT_THAT(wounds, ElementsAre(10, 30, 2));
  EXPECT_EQ(scene.Requests<Gift>('A').at(0).reward->money(), 3);
  scene['A'].requests.clear();
  EXPECT_TRUE(old.expired());
}

TEST(Reload, AnOldEffectSummonsNothingThatHasLeft) {
  sim::Setup setup = WithSpell(
      R"("skillType": "SkillBuff", "effects": [{"delaySeconds": 1, "spawn": {"propId": 2}}])");
  Scene scene("A..", setup);
  ASSERT_OK(scene.Cast('A', kSpell, DIRECTION_RIGHT));
  scene.Reload("A..", {.props = R"({"id": 1})"});
  scene.RunFor(2s);
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_PROP), IsEmpty());
}

TEST(Reload, APotionThatWasTakenWorksThoughItHasLeft) {
  Scene scene("A..");
  Alter(scene.world(), *PlayerOf(scene.world(), scene['A'].id).body).hp = 10;
  ASSERT_OK(scene.Do('A', "use_item: 3"));
  ChangeContent(scene.world(), content::ParseContent("{}", {"..."}).value());
  EXPECT_TRUE(FinishUseItem(scene.world(), scene['A'].id, scene.Requests<UseItem>('A').at(0)));
  scene.Tick();
  EXPECT_EQ(scene.Me('A').hp(), 40);
}

TEST(Reload, ABuffLastsAndDoesNotAddToItsNewSelf) {
  Scene scene("A..");
  const auto attack = [&] { return scene['A'].view.self().attack(); };
  ASSERT_OK(scene.Cast('A', kRage, DIRECTION_RIGHT));
  scene.Reload("A...");
  scene.Tick();
  EXPECT_EQ(attack(), 17);
  ASSERT_OK(scene.Cast('A', kRage, DIRECTION_RIGHT));
  EXPECT_EQ(attack(), 17);
}

TEST(Reload, MovesOnlyThePlayerWhoseCellIsBuiltOnWalledInOrCutOff) {
  const sim::Setup setup = {.map = R"("start": {"x": 0, "y": 0})"};
  Scene scene(".A.B.C.....D", setup);
  scene.Reload("...#..#", setup);
  scene.Tick();
  EXPECT_EQ(scene.At('A'), (Cell{1, 0}));
  EXPECT_EQ(scene.At('B'), (Cell{2, 0}));
  for (const char name : {'C', 'D'}) EXPECT_LT(scene.At(name).x, 3) << name;
}

TEST(Reload, AMonsterKeepsItsPlaceAndItsShareOfWoundsUnderItsNewStats) {
  Scene scene("Am", WithMonster(100));
  ASSERT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  const v1::Entity before = scene.Nearest('A', ENTITY_KIND_MONSTER);
  scene.Reload("Am", WithMonster(200));
  scene.Tick();
  const v1::Entity& after = scene.Nearest('A', ENTITY_KIND_MONSTER);
  EXPECT_EQ(after.handle(), before.handle());
  EXPECT_EQ(after.max_hp(), 200);
  EXPECT_EQ(after.hp(), 2 * before.hp());
}

TEST(Reload, BringsNoDeadMonsterBackEarly) {
  Scene scene("Am", WithMonster(1));
  ASSERT_OK(scene.Cast('A', kPunch, DIRECTION_RIGHT));
  scene.Reload("Am..m", WithMonster(1));
  scene.Tick();
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_MONSTER),
              ElementsAre(testing::Property(&v1::Entity::x, 4)));
}

TEST(Reload, MovesAddsAndRemovesNpcs) {
  const auto with = [](absl::string_view places) {
    return sim::Setup{.map = absl::StrCat(R"("npcs": [)", places, "]"),
                      .more = R"("npcs": [{"id": 1}, {"id": 2}, {"id": 3}])"};
  };
  Scene scene("A....", with(R"({"npcId": 1, "x": 1, "y": 0}, {"npcId": 2, "x": 2, "y": 0})"));
  scene.Reload("A....", with(R"({"npcId": 2, "x": 3, "y": 0}, {"npcId": 3, "x": 4, "y": 0})"));
  scene.Tick();
  std::vector<std::pair<int, int>> seen;
  for (const v1::Entity& npc : scene.Seen('A', ENTITY_KIND_NPC)) {
    seen.emplace_back(npc.content_id(), npc.x());
  }
  EXPECT_THAT(seen, testing::UnorderedElementsAre(std::pair(2, 3), std::pair(3, 4)));
}

TEST(Reload, AHeldPropStaysInHandUntilItsPlaceLeavesTheMap) {
  Scene scene("Ap.");
  ASSERT_OK(scene.Grab('A'));
  scene.Reload("Ap..");
  ASSERT_OK(scene.Do('A', R"(prop_state: "lit")"));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_PROP), SizeIs(1));
  scene.Reload("A...");
  EXPECT_THAT(scene.Do('A', "release {}"), IsRefused(REASON_HANDS_EMPTY));
  EXPECT_THAT(scene.Seen('A', ENTITY_KIND_PROP), IsEmpty());
}

TEST(Reload, ARoundFinishesUnderTheOldRulesAndTheNextHasTheNewest) {
  Scene scene("A..", WithMode(10));
  const Watched first = scene.world().content;
  scene.RunUntilPhase("Run");
  scene.Reload("A..", WithMode(20));
  const Watched skipped = scene.world().next_content;
  scene.Reload("A..", WithMode(30));
  EXPECT_TRUE(skipped.expired());
  FinishTheRound(scene);
  EXPECT_EQ(scene.results().back().placings.at(0).reward->money(), 10);

  scene.RunUntilPhase("Run");
  EXPECT_TRUE(first.expired());
  FinishTheRound(scene);
  EXPECT_EQ(scene.results().back().placings.at(0).reward->money(), 30);
}

TEST(Reload, AModeThatHasLeftFinishesItsRoundAndStartsNoOtherUntilItReturns) {
  Scene scene("A..", WithMode(10));
  scene.RunUntilPhase("Run");
  scene.Reload("A..");
  EXPECT_FALSE(IsObsolete(scene.world()));
  FinishTheRound(scene);
  scene.RunFor(5s);
  EXPECT_EQ(scene.Phase(), "Gather");
  EXPECT_TRUE(IsObsolete(scene.world()));
  scene.Reload("A..", WithMode(10));
  EXPECT_FALSE(IsObsolete(scene.world()));
  scene.RunUntilPhase("Run");
}

TEST(Reload, AMapThatHasLeftRunsOnUntilItsPlayersAreMoved) {
  Scene scene("A..");
  ChangeContent(scene.world(), content::ParseContent("{}").value());
  EXPECT_TRUE(IsObsolete(scene.world()));
  ASSERT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  EXPECT_EQ(scene.At('A'), (Cell{1, 0}));
}

void PlayOneTick(Scene& scene, std::mt19937& random) {
  for (const auto& [name, client] : scene.clients()) PlayAtRandom(scene, name, random);
  scene.Tick();
  if (scene.world().match) FinishRound(scene.world(), scene.world().match->round);
}

TEST(Reload, I1_TheSameVersionChangesNoFrame) {
  Scene reloaded = OpenPlayground(3);
  Scene untouched = OpenPlayground(3);
  std::mt19937 random(3);
  std::mt19937 same_random(3);
  for (int tick = 0; tick < 100; ++tick) {
    if (tick % 20 == 0) ChangeContent(reloaded.world(), OpenPlayground(3).world().content);
    PlayOneTick(reloaded, random);
    PlayOneTick(untouched, same_random);
    for (const auto& [name, client] : reloaded.clients()) {
      ASSERT_EQ(client.frame.DebugString(), untouched[name].frame.DebugString());
    }
  }
}

template <typename Message>
bool IsOneOf(const Message* message, const google::protobuf::RepeatedPtrField<Message>& list) {
  return std::ranges::any_of(list, [&](const Message& each) { return &each == message; });
}

// As many monsters and props as a fresh world of that content has, all pointing into it.
void ExpectFitsItsContent(const World& world) {
  const content::v1::Map& map = world.map->data();
  int monsters = 0;
  for (const Monster& monster : world.monsters) {
    EXPECT_EQ(monster.data, world.content->FindMonster(MonsterId(monster.body->content_id)));
    EXPECT_EQ(monster.body->look.max_hp, monster.data->stat().max_hp());
    EXPECT_TRUE(IsAlive(*monster.body));
    monsters += IsOneOf(monster.spawn, map.spawns());
  }
  for (const auto& absent : world.absent_monsters) monsters += IsOneOf(absent.spawn, map.spawns());
  EXPECT_EQ(monsters, map.spawns_size());

  int props = 0;
  for (const Prop& prop : world.props) {
    EXPECT_EQ(prop.data, world.content->FindProp(prop.body->content_id));
    props += IsOneOf(prop.place, map.props());
  }
  for (const auto& absent : world.absent_props) props += IsOneOf(absent.place, map.props());
  EXPECT_EQ(props, map.props_size());

  for (const Entity& entity : world.entities) {
    if (entity.gone || entity.kind == ENTITY_KIND_LOOT) continue;
    EXPECT_FALSE(world.map->grid().IsBlocked(entity.look.cell)) << "kind " << entity.kind;
  }
}

// Each tick also compares every client's replica with the world.
TEST(Reload, RandomVersionsInRandomPlayLeaveASoundWorldAndAreFreed) {
  for (uint32_t seed = 1; seed <= 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    const bool is_match = seed % 3 == 0;
    Scene scene = is_match ? MatchPlayground(seed, /*check_views=*/true) : OpenPlayground(seed);
    std::mt19937 random(seed);
    std::vector<Watched> versions = {scene.world().content};
    for (int tick = 0; tick < 500 && !HasFailure(); ++tick) {
      if (random() % 15 == 0) {
        const content::ContentPtr next = OtherPlayground(random(), is_match);
        versions.push_back(next);
        ChangeContent(scene.world(), next);
      }
      PlayOneTick(scene, random);
      ExpectFitsItsContent(scene.world());
    }
    EXPECT_THAT(scene.world().players, SizeIs(7));

    scene.RunFor(5s);
    for (auto& [name, client] : scene.clients()) client.requests.clear();
    const auto kept = std::ranges::count(versions, false, &Watched::expired);
    EXPECT_EQ(kept, scene.world().next_content == nullptr ? 1 : 2);
  }
}

}  // namespace
}  // namespace madang::sim
