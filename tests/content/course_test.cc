// Real data sets of people who followed the course. They are not part of the project.

#include "libs/content/analysis/reachability.h"
#include "tests/content/folders.h"

namespace madang::content {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Course : public testing::Test {
 protected:
  void SetUp() override {
    const std::optional<fs::path> root = test::OutsideData("course");
    if (!root) GTEST_SKIP() << "the course's data sets are not on this machine";
    root_ = *root;
  }

  Loaded LoadSet(const std::string& name, const std::string& config = "{}",
                 const fs::path& overlay = {}) const {
    const test::TempDir dir;
    LoadOptions options{{root_ / name}, dir.Write("config.json", config)};
    if (!overlay.empty()) options.folders.push_back(overlay);
    Loaded loaded = Load(options);
    for (Diagnostic& each : loaded.diagnostics) each.file = fs::path(each.file).filename();
    return loaded;
  }

  fs::path root_;
};

std::vector<std::string> Errors(const Loaded& loaded) {
  std::vector<std::string> errors = Messages(loaded);
  std::erase_if(
      errors, [](const std::string& each) { return each.find(": error: ") == std::string::npos; });
  return errors;
}

constexpr char kKim[] = "Kim-minseok123+RPG";
constexpr char kQuest101[] =
    "QuestData.json:74: warning: quest 101 cannot be finished: it needs item 4, which nothing "
    "drops, sells or rewards";

TEST_F(Course, KimsQuestsLoadUnchanged) {
  const Loaded loaded = LoadSet(kKim);
  const Content& content = *Require(loaded);
  EXPECT_EQ(loaded.diagnostics.size(), 14);
  EXPECT_THAT(Messages(loaded), Contains(kQuest101));
  EXPECT_THAT(
      Messages(loaded),
      Contains(
          R"(QuestData.json:27: warning: unknown key "questItemIconPath;"; the nearest known key is "questItemIconPath", so this is probably a typing slip)"));

  const Quest& first = *content.FindQuest(QuestId(1));
  EXPECT_EQ(first.goals(0).ShortDebugString(), "kind: GOAL_KIND_KILL monster_id: 1 count: 3");
  EXPECT_EQ(first.reward().ShortDebugString(), "exp: 5 money: 10");
  EXPECT_EQ(first.pages_size(), 4);
  EXPECT_THAT(first.accept_line(), HasSubstr("<color=red>스켈레톤</color>"));
  const Quest& collection = *content.FindQuest(QuestId(101));
  EXPECT_EQ(collection.repeat(), v1::REPEAT_AT_ONCE);
  EXPECT_THAT(collection.prerequisites(), ElementsAre(2));
  EXPECT_EQ(collection.reward().items(0).item_id(), 5);
  EXPECT_EQ(content.FindQuest(QuestId(201))->goals(0).place_id(), 2);
  EXPECT_THAT(content.FindNpc(NpcId(5))->quests(), ElementsAre(2, 201));
  EXPECT_EQ(content.FindNpc(NpcId(1))->shop(3).price(), 200);
  EXPECT_EQ(std::pair(content.ExpFor(5), content.max_level()), std::pair(int64_t{76}, 10));
  EXPECT_EQ(content.FindMonster(MonsterId(1))->stat().speed(), 3.5);
  EXPECT_EQ(content.FindSkill(SkillId(3))->hits(1).ShortDebugString(),
            "delay_seconds: 0.5 damage_percent: 90 range { width: 2.2 depth: 3 }");
  EXPECT_TRUE(content.maps().empty());
}

TEST_F(Course, KimsSetIsPlayableWithTheOverlayButFor101) {
  const Loaded loaded = LoadSet(kKim, "{}", test::SourceDir() / "tests/data/kim-overlay");
  EXPECT_THAT(Messages(loaded), ElementsAre(kQuest101));
  const Content& content = *Require(loaded);
  EXPECT_THAT(Reachability(content).order(), ElementsAre(QuestId(1), QuestId(2), QuestId(201)));
  const v1::MonsterStats& stat = content.FindMonster(MonsterId(1))->stat();
  EXPECT_EQ(std::tuple(stat.attack(), stat.max_hp(), stat.exp()), std::tuple(2, 30, 6));
}

TEST_F(Course, DevHaloIsCleanAndPlayableWithNoWorldFile) {
  const Loaded loaded = LoadSet("dev-halo+Inflearn_Unity_Part7_MMOContents");
  EXPECT_THAT(Messages(loaded), IsEmpty());
  const Content& content = *Require(loaded);
  const v1::Projectile& arrow = content.FindSkill(SkillId(2))->projectile();
  EXPECT_EQ(std::pair(arrow.speed(), arrow.range()), std::pair(20.0, 10));
  EXPECT_EQ(content.PlayerStats(content.LevelFor(10)).max_hp(), 250);
  const GameMap& map = *content.start_map();
  EXPECT_EQ(std::pair(map.grid().min(), map.grid().max()), std::pair(Cell{-23, -11}, Cell{23, 11}));
  EXPECT_TRUE(map.IsPlayable({0, 0}));
  EXPECT_FALSE(map.IsPlayable(map.grid().min()));
}

TEST_F(Course, DeukYusMisplacedValuesAreNotReadInSilence) {
  const Loaded loaded = LoadSet("DeukYu+MMO_Game");
  EXPECT_EQ(loaded.diagnostics.size(), 8);
  EXPECT_THAT(
      Messages(loaded),
      Contains("ItemData.json:30: warning: item 101: damage has no effect on the kind Armor"));
  EXPECT_THAT(Messages(loaded),
              Contains("ItemData.json:35: warning: item 200: healVal is not given, so it is 50"));
  const Content& content = *Require(loaded);
  EXPECT_EQ(content.FindSkill(SkillId(1))->projectile().speed(), 10);
  EXPECT_EQ(content.FindMonster(MonsterId(1))->stat().exp(), 10);
  EXPECT_EQ(std::pair(content.ExpFor(1), content.ExpFor(2)), std::pair(int64_t{0}, int64_t{10}));
}

TEST_F(Course, GaramansMapsAreOneRowAndColumnShort) {
  const Loaded loaded = LoadSet("garaman+MMOGame_Client");
  EXPECT_EQ(loaded.diagnostics.size(), 3);
  const Content& content = *Require(loaded);
  EXPECT_EQ(content.FindMap(PlaceId(1))->grid().max(), (Cell{13, 14}));
  EXPECT_EQ(content.FindMap(PlaceId(2))->grid().max(), (Cell{13, 9}));
  EXPECT_TRUE(content.start_map()->IsPlayable(content.FindNpcLocation(NpcId(1))->cell));
}

TEST_F(Course, YijunsCp949NeedsTheSettingAndOneSkillTypeIsMisspelt) {
  const std::string name = "Yijun-Jeon+MMO_Game_Mini_DB";
  const auto misspelt =
      testing::AllOf(StartsWith("SkillData.json:15: error: skill 2: skillType must be one of"),
                     testing::EndsWith(R"(not "SkillProjecttile"; did you mean SkillProjectile?)"));
  EXPECT_THAT(
      Errors(LoadSet(name)),
      ElementsAre(StartsWith("ItemData.json:5: error: this line is not UTF-8"),
                  StartsWith("MonsterData.json:5: error: this line is not UTF-8"), misspelt));
  EXPECT_THAT(
      Errors(LoadSet(name,
                     R"({"encodings": {"ItemData.json": "cp949", "MonsterData.json": "cp949"}})")),
      ElementsAre(misspelt));
}

TEST_F(Course, YijunsKoreanNamesAreDecoded) {
  const fs::path set = root_ / "Yijun-Jeon+MMO_Game_Mini_DB";
  const ContentPtr content = Require(LoadFiles(
      {{"config.json", R"({"encodings": {"ItemData.json": "cp949", "MonsterData.json": "cp949"}})"},
       {"ItemData.json", test::ReadFile(set / "ItemData.json")},
       {"MonsterData.json", test::ReadFile(set / "MonsterData.json")}}));
  EXPECT_EQ(content->FindItem(ItemId(1))->name(), "견습생의 검");
  EXPECT_EQ(content->FindMonster(MonsterId(1))->name(), "도플갱어");
}

TEST_F(Course, MangpengsOwnArraysAndSkillTypesAreNamed) {
  const Loaded loaded =
      LoadSet("mangpeng+MyFirstMMORenew", R"({"encodings": {"MonsterData.json": "cp949"}})");
  EXPECT_THAT(
      Messages(loaded),
      testing::IsSupersetOf(
          {StartsWith(R"(ItemData.json:46: warning: unknown top-level key "helmets")"),
           StartsWith("ItemData.json:153: error: item 1000 is money"),
           StartsWith("SkillData.json:60: error: skill 5: skillType must be one of"),
           StartsWith(
               R"(StatData.json:9: warning: unknown key "moveSpeed"; the nearest known key is "speed")")}));
  EXPECT_THAT(Errors(loaded), Contains(HasSubstr("monster 0: there is no item 100")));
}

TEST_F(Course, HeroJhosQuestSchemaIsAnotherGames) {
  const Loaded loaded = LoadSet("HeroJho+2DMMORPG");
  EXPECT_THAT(
      Errors(loaded),
      testing::IsSupersetOf({"QuestData.Json:1: error: the file has none of these keys: battles, "
                             "collections, enters, quests",
                             "MonsterData.Json:72: error: monster 1: there is no item 1001"}));
  EXPECT_THAT(Messages(loaded), Contains(StartsWith("Map_")).Times(0));
}

}  // namespace
}  // namespace madang::content
