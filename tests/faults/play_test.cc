// `madang play` against stacks that are killed, and games that are not the sample.

#include <gmock/gmock.h>

#include <sstream>

#include "clients/cpp/bot/quest_bot.h"
#include "clients/cpp/walk/walker.h"
#include "libs/content/loader/load.h"
#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using client::Client;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class PlayFaults : public ::testing::Test {
 protected:
  void Start() { stack_ = StartStack({.data = data_.path(), .content = content_}); }

  void KillEverythingAndRestart() {
    for (local::Part* part : stack_->parts()) part->Kill();
    stack_.reset();
    Start();
  }

  std::vector<std::string> Play() { return {"play", "--data", data_.path(), "--player", "ada"}; }

  Client LogIn() {
    Client ada = Must(Client::Connect({.endpoint = client::Endpoint::Local(stack_->port()),
                                       .token = stack_->PlayerToken(PlayerId("ada"))}));
    Must(ada.Join());
    return ada;
  }

  static std::string Belongings(const Client& player) {
    std::string text = player.view().inventory().DebugString();
    for (const auto& [id, quest] : player.view().quests()) text += quest.DebugString();
    return text;
  }

  void ExpectAKillToLoseNothing() {
    const Client before = LogIn();
    KillEverythingAndRestart();
    EXPECT_EQ(Belongings(LogIn()), Belongings(before));
    const process::Finished audit = RunMadang({"audit", "--data", data_.path()});
    EXPECT_EQ(audit.exit_code, 0) << audit.out << audit.err;
  }

  // A corridor with the NPC at one end and one monster at the other.
  void WriteCorridor(const std::string& quests, const std::string& monster) {
    game_.Write("Map_001.txt", "0\n9\n0\n0\n0000000000\n");
    game_.Write("QuestData.json", quests);
    game_.Write("MonsterData.json", absl::StrCat(R"({"monsters": [)", monster, "]}"));
    game_.Write("NpcData.json", R"({"npcs": [{"id": 1, "quests": [1, 2]}]})");
    game_.Write("ItemData.json", R"({"consumables": [{"id": 1, "name": "Tonic", "healVal": 1}],
                                     "materials": [{"id": 2, "name": "Token"}]})");
    game_.Write("SkillData.json",
                R"({"skills": [{"id": 1, "skillType": "SkillAuto", "cooldown": 0.1}]})");
    game_.Write("StatData.json",
                R"({"stats": [{"level": 1, "maxHp": 100, "attack": 10, "speed": 20}]})");
    game_.Write("WorldData.json", R"({
        "maps": [{"id": 1, "start": {"x": 1, "y": 0}, "npcs": [{"npcId": 1, "x": 0, "y": 0}],
                  "spawns": [{"monsterId": 1, "area": {"x": 9, "y": 0}}]}],
        "startingKit": [{"itemId": 1}],
        "rules": {"noticeRange": 1, "playerRespawnSeconds": 0.2, "monsterRespawnSeconds": 0.2}})");
    content_ = {game_.path()};
  }

  DataDir data_;
  TempDir game_;
  std::vector<std::filesystem::path> content_;
  std::unique_ptr<local::Stack> stack_;
};

TEST_F(PlayFaults, KillingEverythingMidwayAndAtTheEndLosesNothing) {
  Start();
  const auto bot = Must(process::Child::Start(MadangCommand(Play())));
  const auto midway = [&] { return absl::StrContains(bot->out(), "1/3 collect Bundle of Straw"); };
  ASSERT_TRUE(Eventually(midway, absl::Minutes(3))) << bot->out() << bot->err();
  KillEverythingAndRestart();
  EXPECT_EQ(bot->Wait(absl::Minutes(1)), 1);
  EXPECT_THAT(bot->err(), HasSubstr("the connection to the server ended"));
  {
    const Client ada = LogIn();
    EXPECT_EQ(ada.view().quest(QuestId(1)).state(), quest::v1::QUEST_STATE_COMPLETED);
    ASSERT_EQ(ada.view().quest(QuestId(3)).goals_size(), 1);
    EXPECT_GE(ada.view().quest(QuestId(3)).goals(0).count(), 1);
    EXPECT_GE(ada.view().inventory().level(), 2);
  }
  ExpectAKillToLoseNothing();

  const process::Finished rest = RunMadang(Play());
  ASSERT_EQ(rest.exit_code, 0) << rest.out << rest.err;
  ExpectAKillToLoseNothing();
  const Client ada = LogIn();
  EXPECT_EQ(ada.view().quests().size(), content::Load({}).content->data().quests().size());
  for (const auto& [id, quest] : ada.view().quests()) EXPECT_EQ(quest.times_completed(), 1) << id;
}

TEST_F(PlayFaults, FinishesARealCourseGameButForTheQuestThatNothingSupplies) {
  const auto kim = OutsideData("course/Kim-minseok123+RPG");
  if (!kim) GTEST_SKIP() << "the Kim-minseok123+RPG data set is absent";
  content_ = {*kim, SourceDir() / "tests/data/kim-overlay"};
  Start();
  const process::Finished play = RunMadang(Play());
  ASSERT_EQ(play.exit_code, 0) << play.out << play.err;
  EXPECT_THAT(play.out, HasSubstr("It needs level 5"));
  EXPECT_THAT(play.out, ContainsRegex("Quest 101[^\n]*\n[^\n]*Skipped: [^\n]*item 4"));

  const Client ada = LogIn();
  for (const int id : {1, 2, 201}) EXPECT_EQ(ada.view().quest(QuestId(id)).times_completed(), 1);
  EXPECT_EQ(ada.view().quest(QuestId(101)).state(), quest::v1::QUEST_STATE_UNSPECIFIED);
}

TEST_F(PlayFaults, DrinksDiesComesBackAndRepeatsAQuestForItsReward) {
  // Each monster lands one blow, and the second is a death.
  WriteCorridor(
      R"({"quests": [
      {"id": 1, "repeat": "AtOnce", "goals": [{"npcId": 1}], "reward": {"items": [{"itemId": 2}]}},
      {"id": 2, "goals": [{"itemId": 2, "count": 2}, {"monsterId": 1, "count": 2}]}]})",
      R"({"id": 1, "attackSeconds": 999, "stat": {"maxHp": 60, "attack": 60, "speed": 0}})");
  Start();
  const process::Finished play = RunMadang(Play());
  ASSERT_EQ(play.exit_code, 0) << play.out << play.err;
  EXPECT_THAT(play.out, HasSubstr("Healed with Tonic"));
  EXPECT_THAT(play.out, HasSubstr("Knocked out by monster 1"));
  const Client ada = LogIn();
  EXPECT_EQ(ada.view().quest(QuestId(1)).times_completed(), 2);
  EXPECT_EQ(ada.view().quest(QuestId(2)).times_completed(), 1);
}

TEST_F(PlayFaults, GoesOnRoundAWallThatTakesItOutOfSightOfItsPrey) {
  WriteCorridor(R"({"quests": [{"id": 1, "goals": [{"monsterId": 1, "count": 1}]},
                               {"id": 2, "goals": [{"npcId": 1}]}]})",
                R"({"id": 1, "stat": {"maxHp": 1, "speed": 0}})");
  game_.Write("Map_001.txt", "0\n9\n0\n2\n0000000000\n1111111110\n0000000000\n");
  // A search would most likely lead to the left, and so back into sight of the first one.
  std::string spawns = R"({"monsterId": 1, "area": {"x": 5, "y": 2}})";
  for (int more = 0; more < 20; ++more) spawns += R"(, {"monsterId": 1, "area": {"x": 0, "y": 0}})";
  game_.Write("WorldData.json", absl::StrCat(R"({"rules": {"viewRange": 2}, "maps": [
      {"id": 1, "creaturesBlock": false, "start": {"x": 5, "y": 0},
       "npcs": [{"npcId": 1, "x": 4, "y": 0}], "spawns": [)",
                                             spawns, "]}]}"));
  Start();
  Client ada = LogIn();
  std::ostringstream story;
  EXPECT_OK(bot::PlayQuests(ada, *content::Load({content_}).content, story, absl::Seconds(10)))
      << story.str();
}

TEST_F(PlayFaults, SaysWhereItIsStuckWhenAMonsterCannotBeBeaten) {
  WriteCorridor(R"({"quests": [{"id": 1, "goals": [{"monsterId": 1, "count": 1}]},
                               {"id": 2, "goals": [{"npcId": 1}]}]})",
                R"({"id": 1, "name": "Dragon", "noticeRange": 5, "attackRange": 5,
                    "attackSeconds": 0.01, "stat": {"maxHp": 1000, "attack": 1000, "speed": 0}})");
  Start();
  Client ada = LogIn();
  std::ostringstream story;
  const absl::Status status =
      bot::PlayQuests(ada, *content::Load({content_}).content, story, absl::Seconds(10)).status();
  EXPECT_THAT(std::string(status.message()), ContainsRegex("stuck.*defeat Dragon")) << story.str();
}

TEST_F(PlayFaults, AWalkerReachesAnotherMapAnNpcAndACell) {
  Start();
  const content::ContentPtr game = content::Load({}).content;
  Client ada = LogIn();
  client::Walker walker(ada, *game);
  const content::Location start = walker.here();
  ASSERT_OK(walker.TravelToPlace(PlaceId(2)));
  EXPECT_EQ(walker.here().map, PlaceId(2));
  ASSERT_OK(walker.WalkToNpc(NpcId(1)));
  EXPECT_OK(ada.Call(client::input::Accept(NpcId(1), QuestId(1))));
  ASSERT_OK(walker.WalkTo(start.cell));
  EXPECT_EQ(walker.here(), start);
}

TEST_F(PlayFaults, SaysSoWhenNoServerAnswers) {
  const int port = Must(process::FindFreePorts(local::kPortCount));
  const process::Finished play =
      RunMadang({"play", "--data", data_.path(), "--port", absl::StrCat(port)});
  EXPECT_EQ(play.exit_code, 1);
  EXPECT_THAT(play.err, HasSubstr(absl::StrCat("no server answers at ws://127.0.0.1:", port + 3)));
}

}  // namespace
}  // namespace madang::test
