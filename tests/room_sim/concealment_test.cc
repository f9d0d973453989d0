// Twin runs: two games that differ only in what concealed players do must send everyone else the
// same bytes. Views are not compared with the world here, so that only the twins can tell.

#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <google/protobuf/util/json_util.h>

#include <functional>

#include "libs/content/loader/load.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/match.h"
#include "services/room/sim/tick.h"
#include "tests/room_sim/random_play.h"
#include "tests/room_sim/scene.h"

namespace madang::sim {
namespace {

std::string Json(const v1::ServerFrame& frame) {
  std::string json;
  EXPECT_TRUE(google::protobuf::util::MessageToJsonString(frame, &json).ok());
  return json;
}

class Twins {
 public:
  explicit Twins(const std::function<Scene()>& make) : scenes_{make(), make()} {}

  Scene& operator[](int twin) { return scenes_[twin]; }

  void Both(const std::function<void(Scene&)>& act) {
    for (Scene& scene : scenes_) act(scene);
  }

  void Tick() {
    Both([](Scene& scene) { scene.Tick(); });
  }

  // Compares the last tick's frames, and the requests whose answers would reach the player later.
  testing::AssertionResult SameFor(char name) {
    const Scene::Client& a = scenes_[0][name];
    const Scene::Client& b = scenes_[1][name];
    snapshots_ += static_cast<int>(a.frame.has_snapshot());
    if (a.frame.SerializeAsString() == b.frame.SerializeAsString() &&
        Json(a.frame) == Json(b.frame) && a.requests.size() == b.requests.size()) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << name << " can tell the twins apart at " << scenes_[0].world().now.count() << " us:\n"
           << Json(a.frame) << "\n"
           << Json(b.frame);
  }

  // Ticks on, with a reconnect halfway.
  void ExpectSameFor(char name, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      if (tick == ticks / 2) Both([&](Scene& scene) { scene[name].viewer.Reset(); });
      Tick();
      ASSERT_TRUE(SameFor(name));
    }
  }

  // Everyone plays at random until the phase is `last`, those with the `concealed` role differently
  // in each twin.
  void PlayUntil(absl::string_view last, absl::string_view concealed, uint32_t seed) {
    std::map<char, std::mt19937> luck[2];
    for (uint32_t tick = 0; scenes_[0].Phase() != last && tick < 400; ++tick) {
      const std::string hidden = scenes_[0].With(concealed);
      for (const int twin : {0, 1}) {
        for (const auto& [name, client] : scenes_[twin].clients()) {
          std::mt19937& random = luck[twin].try_emplace(name, seed * 256 + name).first->second;
          if (twin == 1 && absl::StrContains(hidden, name)) random.discard(1);
          PlayAtRandom(scenes_[twin], name, random);
        }
      }
      Tick();
      if (scenes_[0].Phase() == last) return;
      for (const auto& [name, client] : scenes_[0].clients()) {
        if (!absl::StrContains(hidden, name)) {
          ASSERT_TRUE(SameFor(name));
        } else if (scenes_[0].At(name) != scenes_[1].At(name)) {
          ++ticks_apart_;
        }
      }
    }
  }

  // Without these a comparison would prove nothing.
  void ExpectThatItWasAFairTest() const {
    EXPECT_GT(ticks_apart_, 50) << "the concealed players did the same in both twins";
    EXPECT_GT(snapshots_, 0) << "no snapshot was compared";
  }

 private:
  std::array<Scene, 2> scenes_;
  int ticks_apart_ = 0;
  int snapshots_ = 0;
};

TEST(TwinRuns, NothingThatAGhostDoesReachesAnyoneElse) {
  for (uint32_t seed = 1; seed <= 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    Twins twins([&] { return MatchPlayground(seed, false); });
    twins.PlayUntil("Hide", "", seed);
    twins.Both([](Scene& scene) { scene.Join('W'); });
    twins.PlayUntil("Hunt", "Ghost", seed + 1000);
    twins.ExpectThatItWasAFairTest();
  }
}

Scene SampleMatch(absl::string_view mode, uint32_t seed, absl::string_view phase) {
  static const content::ContentPtr sample = content::Load({}).content;
  Scene scene(MakeMatchWorld(sample, mode, seed).value(), {.check_views = false});
  for (const char name : {'A', 'B', 'C', 'D', 'E'}) scene.Join(name);
  scene.Tick();
  for (const char name : {'A', 'B', 'C', 'D', 'E'}) scene.Send(name, "ready: true");
  scene.RunUntilPhase(phase);
  scene.Join('W');
  return scene;
}

TEST(TwinRuns, TheSampleModesKeepTheirSecrets) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    const auto play = [&](const char* phase, const char* next, const char* concealed) {
      Twins twins(
          [&] { return SampleMatch(seed % 2 ? "infection" : "hide-and-seek", seed, phase); });
      // The spectator is meant to see the tagger.
      if (concealed == std::string("Tagger")) twins.Both([](Scene& scene) { scene.Leave('W'); });
      twins.PlayUntil(next, concealed, seed);
      twins.ExpectThatItWasAFairTest();
    };
    play("Scouting", "InGame", "Hider");
    play("Scouting", "InGame", "Tagger");
    play("InGame", "GameOver", "Spectator");
  }
}

// One player becomes the Seeker and the others Hiders. Skill 9 tags and skill 10 changes sides.
Setup Duel(absl::string_view hide_phase) {
  const char* may =
      R"("skills": [1, 2, 5, 9, 10], "usesProps": true, "hurts": ["Hider", "Seeker"])";
  return {.monster = R"("stat": {"maxHp": 100})",
          .skills = R"(
            {"id": 9, "skillType": "SkillBuff", "effects": [
              {"target": "Role", "role": "Hider", "setRole": "Out"}]},
            {"id": 10, "skillType": "SkillBuff", "effects": [{"setRole": "Hider"}]})",
          .mode = absl::StrCat(
              R"("lateRole": "Out",
                 "roles": [{"name": "Guest"}, {"name": "Seeker"}, {"name": "Hider"}, {"name": "Out"}],
                 "phases": [
                   {"name": "Gather", "seconds": 0},
                   {"name": "Open", "seconds": 1,
                    "deal": [{"role": "Seeker", "onePerPlayers": 9}, {"role": "Hider"}],
                    "rules": [{"role": "Hider", )",
              may, R"(}, {"role": "Seeker", )", may, R"(},
                              {"role": "Out", "hiddenFrom": ["Seeker"]}]},
                   {"name": "Hide", "seconds": 9, "winnerAtDeadline": "Hider", )",
              absl::StrReplaceAll(hide_phase, {{"MAY", may}}), R"(},
                   {"name": "End", "seconds": 9}])"),
          .check_views = false};
}

constexpr char kHiderHidden[] =
    R"("rules": [{"role": "Hider", "hiddenFrom": ["Seeker"], MAY}, {"role": "Seeker", MAY}])";

// Begins in the phase Open.
Scene DuelScene(absl::string_view picture, absl::string_view hide_phase = kHiderHidden,
                char seeker = 'A') {
  for (Setup setup = Duel(hide_phase);; ++setup.seed) {
    Scene scene(picture, setup);
    if (scene.RoleOf(seeker) == "Seeker") return scene;
  }
}

TEST(TwinRuns, E1AHiderWhoMovesShootsIsHurtTakesAPropAndDropsLooksLikeOneWhoStoodStill) {
  Twins twins([] {
    return DuelScene("A.....\n.Bp..C",
                     absl::StrCat(R"("propsHiddenFrom": ["Seeker"], )", kHiderHidden));
  });
  twins.Both([](Scene& scene) { scene.RunUntilPhase("Hide"); });
  Scene& busy = twins[1];
  busy.Send('C', "turn: DIRECTION_LEFT");
  busy.Send('C', "cast: 2");
  busy.Send('B', absl::StrCat("grab: ", busy.Nearest('B', ENTITY_KIND_PROP).handle()));
  twins.ExpectSameFor('A', 4);
  for (const char* input : {"move: 1", "turn: 7", "cast: 1", "cast: 2", "chat: 'boo'"}) {
    busy.Send('B', input);
  }
  twins.ExpectSameFor('A', 10);
  EXPECT_LT(busy.Me('B').hp(), 100);
  EXPECT_TRUE(busy.Nearest('B', ENTITY_KIND_PROP).carried());
  EXPECT_EQ(busy.At('B'), (Cell{1, 1}));
  twins.Both([](Scene& scene) { scene.Send('A', "move: DIRECTION_RIGHT"); });
  SetConnected(busy.world(), busy['B'].id, false);
  twins.ExpectSameFor('A', 10);
  EXPECT_EQ(busy.At('A'), busy.At('B'));
}

TEST(TwinRuns, AHidersStepDoesNotSetOffAnArrowThatRestsOnSomeoneElse) {
  Twins twins([] { return DuelScene("A..\n.B."); });
  twins.Both([](Scene& scene) {
    scene.RunUntilPhase("Hide");
    scene.Join('C');
    ChangeRole(scene.world(), PlayerOf(scene.world(), scene['C'].id), 1);
    scene.Place('C', {2, 0});
    EXPECT_OK(scene.Cast('A', kSlowArrow, DIRECTION_RIGHT));
    scene.RunFor(250ms);
    scene.Place('C', {1, 1});
  });
  twins[1].Send('B', "move: DIRECTION_UP");
  twins.ExpectSameFor('A', 4);
  EXPECT_EQ(twins[1].At('B'), client::CellOf(twins[1].Nearest('A', ENTITY_KIND_PROJECTILE)));
}

TEST(TwinRuns, WhatIsSaidInTheTickOfATagIsNotHeard) {
  Twins twins([] { return DuelScene("AB"); });
  twins.Both([](Scene& scene) { scene.Send('A', "cast: 9"); });
  twins[1].Send('B', "chat: 'they are in the shed'");
  twins.ExpectSameFor('A', 4);
  EXPECT_EQ(twins[1]['B'].events.back().text(), "they are in the shed");
}

TEST(TwinRuns, WhatWasSaidInHidingIsNotHeardByOneWhoChangesSidesThatTick) {
  Twins twins([] { return DuelScene("AB", kHiderHidden, 'B'); });
  twins.Both([](Scene& scene) { scene.RunUntilPhase("Hide"); });
  twins[1].Send('A', "chat: 'a secret'");
  twins.Both([](Scene& scene) { scene.Send('B', "cast: 10"); });
  twins.ExpectSameFor('B', 4);
  EXPECT_TRUE(twins[1].Sees('B', 'A'));
}

TEST(TwinRuns, AGrabThatWaitedUntilItsPropWasConcealedLearnsNothingFromItsRefusal) {
  Twins twins([] { return DuelScene(".....\nA.pB."); });
  twins.Both([](Scene& scene) {
    EXPECT_OK(scene.Grab('B'));
    for (const int way : {1, 5, 1, 5, 1, 5, 1, 5, 3}) scene.Send('A', absl::StrCat("move: ", way));
    scene.Send('A', absl::StrCat("grab: ", scene.Nearest('A', ENTITY_KIND_PROP).handle()));
    scene.RunUntilPhase("Hide");
  });
  twins[1].Send('B', "move: DIRECTION_RIGHT");
  twins.ExpectSameFor('A', 30);
  EXPECT_THAT(twins[1]['A'].replies.rbegin()->second, IsRefused(REASON_UNKNOWN_HANDLE));
}

TEST(TwinRuns, WhereWallsBlockSightAHiderBehindOneIsUnsent) {
  Twins twins([] {
    return DuelScene("..#...\nA.#.Bp",
                     R"("wallsBlockSight": true, "rules": [{"role": "Hider", MAY}])");
  });
  twins.Both([](Scene& scene) { scene.RunUntilPhase("Hide"); });
  twins[1].Send('B', absl::StrCat("grab: ", twins[1].Nearest('B', ENTITY_KIND_PROP).handle()));
  for (const char* input : {"move: 7", "cast: 2", "chat: 'boo'"}) twins[1].Send('B', input);
  twins.ExpectSameFor('A', 10);
  EXPECT_NE(twins[0].At('B'), twins[1].At('B'));
}

}  // namespace
}  // namespace madang::sim
