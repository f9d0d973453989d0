#include "services/room/sim/match.h"

#include <set>

#include "libs/content/loader/load.h"
#include "services/room/sim/tick.h"
#include "tests/room_sim/scene.h"
#include "tests/support/files.h"

namespace madang::sim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Property;
using testing::SizeIs;

// The sample arena's row 8 is open from end to end, and has props at x = 9 and x = 15.
Scene Lobby(absl::string_view mode, absl::string_view names, uint64_t seed = 1) {
  static const content::ContentPtr sample = content::Load({}).content;
  Scene scene(MakeMatchWorld(sample, mode, seed).value());
  for (const char name : names) scene.Join(name);
  scene.Tick();
  return scene;
}

Scene Round(absl::string_view mode, absl::string_view names, absl::string_view phase) {
  Scene scene = Lobby(mode, names);
  scene.RunUntilPhase(phase);
  return scene;
}

void Tag(Scene& scene, char tagger, char victim) {
  scene.RunFor(500ms);
  scene.Place(tagger, {4, 8});
  scene.Place(victim, {5, 8});
  EXPECT_OK(scene.Cast(tagger, scene[tagger].view.self().skills(0), DIRECTION_RIGHT));
}

// Such as "A+30 B-10": who won and who lost, and the money of each.
std::string Paid(const RoundResult& result) {
  std::string text;
  for (const Placing& placing : result.placings) {
    absl::StrAppend(&text, text.empty() ? "" : " ", placing.player.value(), placing.won ? "+" : "-",
                    placing.reward->money());
  }
  return text;
}

TEST(Gathering, NeedsEnoughConnectedPlayersAndThenCountsDown) {
  Scene scene = Lobby("hide-and-seek", "A");
  EXPECT_OK(scene.Do('A', "ready: true"));
  scene.RunFor(30s);
  EXPECT_TRUE(IsWaiting(scene.world()));
  EXPECT_EQ(scene['A'].view.match().remaining_ms(), 0);
  scene.Join('B');
  scene.Tick();
  EXPECT_EQ(scene['A'].view.match().remaining_ms(), 15000);
  SetConnected(scene.world(), scene['B'].id, false);
  scene.RunFor(30s);
  EXPECT_EQ(scene['A'].view.match().remaining_ms(), 0);
  SetConnected(scene.world(), scene['B'].id, true);
  scene.RunFor(15s);
  EXPECT_TRUE(IsWaiting(scene.world()));
  scene.Tick();
  EXPECT_FALSE(IsWaiting(scene.world()));
}

TEST(Gathering, EndsWhenAllAreReadyUnlessResultsCannotBeQueued) {
  Scene scene = Lobby("hide-and-seek", "AB");
  SetResultsBacklogged(scene.world(), true);
  for (const char name : {'A', 'B'}) EXPECT_OK(scene.Do(name, "ready: true"));
  EXPECT_TRUE(IsWaiting(scene.world()));
  SetResultsBacklogged(scene.world(), false);
  scene.Tick();
  EXPECT_EQ(scene['A'].view.match().phase(), "AssignRole");
  EXPECT_THAT(scene.Do('A', "ready: true"), IsRefused(REASON_NOT_ALLOWED_NOW));
}

TEST(Gathering, AFullRoomRefusesTheNext) {
  Scene scene = Lobby("hide-and-seek", "ABCDEFGHIJ");
  EXPECT_THAT(AddPlayer(scene.world(), {}), IsRefused(REASON_ROOM_FULL));
  scene.Leave('A');
  EXPECT_TRUE(HasFreeSeat(scene.world()));
}

TEST(Deal, GivesOneTaggerPerFivePlayersByLot) {
  EXPECT_THAT(Round("hide-and-seek", "ABCDEFGHI", "Scouting").With("Tagger"), SizeIs(1));
  EXPECT_THAT(Round("hide-and-seek", "ABCDEFGHIJ", "Scouting").With("Tagger"), SizeIs(2));
  std::set<std::string> taggers;
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    Scene scene = Lobby("hide-and-seek", "ABC", seed);
    for (const char name : {'A', 'B', 'C'}) EXPECT_OK(scene.Do(name, "ready: true"));
    taggers.insert(scene.With("Tagger"));
  }
  EXPECT_THAT(taggers, ElementsAre("A", "B", "C"));
}

TEST(Scouting, TheTaggerIsFastCannotTagAndSeesNeitherHidersNorProps) {
  Scene scene = Round("hide-and-seek", "ABC", "Scouting");
  const char tagger = scene.With("Tagger")[0];
  const std::string hiders = scene.With("Hider");
  EXPECT_EQ(scene.Me(tagger).speed(), 2 * scene.Me(hiders[0]).speed());
  EXPECT_THAT(scene[tagger].view.entities(), SizeIs(1));
  EXPECT_THAT(scene[tagger].view.match().roster(), SizeIs(3));
  EXPECT_FALSE(scene.Sees(hiders[0], tagger));
  EXPECT_TRUE(scene.Sees(hiders[0], hiders[1]));
  EXPECT_THAT(scene.Do(tagger, "cast: 21"), IsRefused(REASON_NOT_ALLOWED_NOW));
  EXPECT_THAT(scene.Do(tagger, "use_item: 200"), IsRefused(REASON_NOT_ALLOWED_NOW));
}

TEST(Scouting, E2AHiderAndItsPropLeaveWithOneRemovalEach) {
  Scene scene = Round("hide-and-seek", "AB", "AssignRole");
  const char tagger = scene.With("Tagger")[0];
  const char hider = scene.With("Hider")[0];
  scene = Lobby("hide-and-seek", "AB");
  scene.Place(hider, {10, 8});
  EXPECT_OK(scene.Grab(hider));
  scene.RunUntilPhase("AssignRole");
  const size_t others = scene[tagger].view.entities().size() - 1;
  scene.Tick();
  EXPECT_THAT(scene[tagger].frame.left(), SizeIs(others));
  EXPECT_TRUE(scene.Nearest(hider, ENTITY_KIND_PROP).carried());
  for (const char* input : {"move: DIRECTION_LEFT", "release {}"}) {
    EXPECT_OK(scene.Do(hider, input));
    EXPECT_EQ(scene[tagger].frame.ByteSizeLong(), 0);
  }
}

TEST(Scouting, E4ItsEndSendsTheTaggerHomeAndShowsItEveryHiderInSightAtOnce) {
  Scene scene = Round("hide-and-seek", "ABC", "Scouting");
  const char tagger = scene.With("Tagger")[0];
  const std::string hiders = scene.With("Hider");
  scene.Place(tagger, {1, 1});
  scene.Place(hiders[0], {12, 10});
  scene.Place(hiders[1], {23, 15});
  scene.RunUntilPhase("InGame");
  EXPECT_LE(Distance(scene.At(tagger), {12, 8}), 1);
  EXPECT_THAT(scene[tagger].frame.entered(),
              Contains(Property(&v1::Entity::name, hiders.substr(0, 1))));
  EXPECT_FALSE(scene.Sees(tagger, hiders[1]));
  EXPECT_EQ(scene[tagger].view.match().remaining_ms(), 120'000);
}

TEST(HideAndSeek, TheTaggedSeeWhatTheTaggerSeesAndAreNotHeard) {
  Scene scene = Round("hide-and-seek", "ABC", "InGame");
  const char tagger = scene.With("Tagger")[0];
  const std::string hiders = scene.With("Hider");
  scene.Place(hiders[1], {23, 15});
  Tag(scene, tagger, hiders[0]);
  EXPECT_EQ(scene.RoleOf(hiders[0]), "Spectator");
  EXPECT_FALSE(scene.Sees(tagger, hiders[0]));

  scene.Place(hiders[0], {22, 15});
  EXPECT_OK(scene.Do(hiders[0], "chat: 'over here'"));
  EXPECT_THAT(scene[hiders[1]].frame.events(), IsEmpty());
  EXPECT_FALSE(scene.Sees(hiders[0], hiders[1]));
  scene.Place(tagger, {20, 15});
  scene.Tick();
  EXPECT_TRUE(scene.Sees(hiders[0], hiders[1]));
}

TEST(HideAndSeek, TheResultIsShownOnlyOnceStoredAndThenTheNextRoundGathers) {
  Scene scene = Round("hide-and-seek", "AB", "InGame");
  const char tagger = scene.With("Tagger")[0];
  scene.Join('Z');
  EXPECT_EQ(scene.RoleOf('Z'), "Spectator");
  Tag(scene, tagger, scene.With("Hider")[0]);
  FinishRound(scene.world(), 2);
  scene.RunFor(150s);
  ASSERT_THAT(scene.results(), SizeIs(1));
  EXPECT_EQ(Paid(scene.results()[0]), tagger == 'A' ? "A+30 B-10" : "A-10 B+30");
  EXPECT_THAT(scene.results()[0].placings[tagger - 'A'].events, Contains("match_won"));
  EXPECT_EQ(scene['Z'].view.match().phase(), "InGame");
  EXPECT_EQ(scene['Z'].view.match().winning_role(), "");

  FinishRound(scene.world(), 1);
  scene.Tick();
  EXPECT_EQ(scene['Z'].view.match().phase(), "GameOver");
  EXPECT_EQ(scene['Z'].view.match().winning_role(), "Tagger");
  EXPECT_TRUE(scene['Z'].view.match().roster(tagger - 'A').won());
  scene.RunFor(10s);
  EXPECT_EQ(scene['Z'].view.match().round(), 2);
  EXPECT_EQ(scene.With("Guest"), "ABZ");
  EXPECT_THAT(scene.results(), SizeIs(1));
}

TEST(HideAndSeek, HidersWinWhenTimeIsUpAndPropsArePutDown) {
  Scene scene = Round("hide-and-seek", "AB", "InGame");
  const char hider = scene.With("Hider")[0];
  scene.Place(hider, {10, 8});
  scene.Tick();
  EXPECT_OK(scene.Grab(hider));
  scene.RunFor(119s);
  EXPECT_THAT(scene.results(), IsEmpty());
  scene.RunFor(1s);
  EXPECT_EQ(scene.results().at(0).winning_role, "Hider");
  FinishRound(scene.world(), 1);
  scene.Tick();
  EXPECT_FALSE(scene.Nearest(hider, ENTITY_KIND_PROP).carried());
}

TEST(HideAndSeek, ADroppedPlayerKeepsItsRoleAndOneWhoLeavesEndsTheRound) {
  for (const std::string role : {"Tagger", "Hider"}) {
    Scene scene = Round("hide-and-seek", "AB", "InGame");
    const char name = scene.With(role)[0];
    SetConnected(scene.world(), scene[name].id, false);
    scene.RunFor(5s);
    EXPECT_EQ(scene.RoleOf(name), role);
    EXPECT_THAT(scene.results(), IsEmpty());
    scene.Leave(name);
    scene.RunFor(5s);
    ASSERT_THAT(scene.results(), SizeIs(1));
    EXPECT_EQ(Paid(scene.results()[0]), name == 'A' ? "B+30" : "A+30");
  }
}

TEST(Infection, TheTaggedTagInTurnAndOnlyTheFirstTaggerWins) {
  Scene scene = Round("infection", "ABC", "InGame");
  const char first = scene.With("Tagger")[0];
  const std::string hiders = scene.With("Hider");
  SetConnected(scene.world(), scene[hiders[1]].id, false);
  Tag(scene, first, hiders[0]);
  EXPECT_EQ(scene[first].view.FindPlayer(hiders.substr(0, 1))->role(), "Tagger");
  Tag(scene, hiders[0], hiders[1]);
  ASSERT_THAT(scene.results(), SizeIs(1));
  for (const Placing& placing : scene.results()[0].placings) {
    EXPECT_EQ(placing.won, placing.player.value()[0] == first);
  }
}

TEST(Phase, MayFreezeAndMuteARoleAndPortalsDoNothing) {
  Scene scene("A.B", {.map = R"("portals": [{"x": 1, "y": 0, "toMap": 2, "to": {"x": 0, "y": 0}}])",
                      .mode = R"("lateRole": "R", "roles": [{"name": "R"}], "phases": [
      {"name": "Gather", "seconds": 1},
      {"name": "Statues", "seconds": 9, "deal": [{"role": "R"}], "winnerAtDeadline": "R",
       "rules": [{"role": "R", "speedPercent": 0, "muted": true}]},
      {"name": "End", "seconds": 1}])"});
  EXPECT_OK(scene.Do('A', "move: DIRECTION_RIGHT"));
  EXPECT_THAT(scene.Requests<Travel>('A'), IsEmpty());
  scene.RunUntilPhase("Statues");
  EXPECT_THAT(scene.Do('A', "move: DIRECTION_LEFT"), IsRefused(REASON_NOT_ALLOWED_NOW));
  EXPECT_THAT(scene.Do('A', "chat: 'mmm'"), IsRefused(REASON_NOT_ALLOWED_NOW));
}

TEST(Docs, TheExamplesOfModesMdLoadAndPlay) {
  const std::string page = test::ReadFile(test::SourceDir() / "docs/modes.md");
  const test::TempDir overlay;
  for (const std::string file : {"ModeData.json", "SkillData.json", "PropData.json"}) {
    const size_t start = page.find('{', page.find("```json " + file));
    overlay.Write(file, page.substr(start, page.find("```", start) - start));
  }
  const content::Loaded loaded =
      content::Load({.folders = {test::SourceDir() / "content", overlay.path()}});
  ASSERT_THAT(loaded.diagnostics, IsEmpty()) << loaded.diagnostics[0].ToString();
  Scene scene(MakeMatchWorld(loaded.content, "freeze-tag", 1).value());
  for (const char name : {'A', 'B', 'C'}) scene.Join(name);
  scene.RunUntilPhase("Chase");
  const char it = scene.With("It")[0];
  const std::string runners = scene.With("Runner");
  Tag(scene, it, runners[0]);
  EXPECT_EQ(scene.Me(runners[0]).speed(), 0);
  scene.Place(it, {12, 8});
  Tag(scene, runners[1], runners[0]);
  EXPECT_EQ(scene.With("Runner"), runners);
}

// Each edit breaks the sample game's file in one place, and the error must point there.
TEST(BrokenModes, AreRefusedWithFileLineAndCause) {
  struct Case {
    const char* file;
    const char* before;
    const char* after;
    const char* cause;
    // Text on the line that the error names, where that is not the edited one.
    const char* blamed = nullptr;
  };
  const char* modes = "ModeData.json";
  for (const Case& each : std::vector<Case>{
           {modes, R"("lateRole": "Spectator")", R"("lateRole": "Ghost")", "no role \"Ghost\""},
           {modes, R"("hiddenFrom": ["Hider"])", R"("hiddenFrom": ["Hidr"])", "roles are Guest"},
           {modes, R"("mapId": 4)", R"("mapId": 44)", "there is no map 44"},
           {modes, R"("skills": [21])", R"("skills": [99])", "there is no skill 99"},
           {modes, R"({"name": "Spectator"})", R"({"name": "Guest"})", "duplicate role"},
           {modes, R"("x": 11)", R"("x": 99)", "has no open cell"},
           {modes, R"(, "onePerPlayers": 5)", "", "needs onePerPlayers"},
           {modes, R"("target": "Role", )", "", "must be Role"},
           {modes, R"("seesThrough": "Tagger")", R"("seesThrough": "Spectator")", "no sight"},
           {modes, R"("seconds": 10)", R"("seconds": 10, "winnerAtDeadline": "Hider")", "outside"},
           {modes, R"("exp": 20)", R"("choices": [{"itemId": 1}])", "offer choices"},
           {modes, R"("match_won")", R"("")", "an event's name"},
           {modes, R"("winnerAtDeadline": "Hider")", "", "needs winnerAtDeadline", "InGame"},
           {modes, R"({"role": "Hider", "usesProps": true},)",
            R"({"role": "Hider", "hiddenFrom": ["Tagger"]},)", "shows the props", "InGame"},
           {"SkillData.json", R"("setRole": "Spectator")", R"("setRole": "Out")", "no role"},
           {"PropData.json", R"("remove": {})", R"("heal": {"hp": 1})", "on props can only"},
           {"PropData.json", R"(, "remove": {})", "", "needs one of"},
           {"WorldData.json", R"("x": 17, "y": 7)", R"("x": 0, "y": 7)", "which is blocked"}}) {
    SCOPED_TRACE(each.cause);
    const test::TempDir folder;
    std::filesystem::copy(test::SourceDir() / "content", folder.path());
    std::string text = test::ReadFile(folder.path() / each.file);
    size_t at = text.find(each.before);
    ASSERT_NE(at, std::string::npos);
    folder.Write(each.file, text.replace(at, strlen(each.before), each.after));
    if (each.blamed != nullptr) at = text.rfind('{', text.find(each.blamed));
    const auto line = std::count(text.begin(), text.begin() + at, '\n') + 1;
    EXPECT_THAT(
        std::string(content::Load({.folders = {folder.path()}}).status().message()),
        testing::ContainsRegex(absl::StrCat(each.file, ":", line, ": error: [^\n]*", each.cause)));
  }
}

}  // namespace
}  // namespace madang::sim
