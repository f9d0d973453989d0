// What well-meant files turn into.

#include <absl/strings/str_format.h>

#include "tests/content/folders.h"
#include "tests/support/matchers.h"

namespace madang::content {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr char kCast[] = R"("npcs": [{"id": 1, "quests": [1]}], "materials": [{"id": 5}, {"id": 6}],
                            "monsters": [{"id": 0, "stat": {"maxHp": 1}}])";

Quest ParseQuest(absl::string_view array, absl::string_view fields) {
  return *Parse(absl::StrFormat(R"({%s, "%s": [{"id": 1, %s}]})", kCast, array, fields))
              ->FindQuest(QuestId(1));
}

TEST(Forms, NumbersMayBeQuotedPaddedOrDecimal) {
  const std::map<std::string, int> forms = {
      {"20", 20},  {R"("20")", 20},  {R"("20.0")", 20}, {"20.0", 20},   {R"("011")", 11},
      {"011", 11}, {R"(" 80")", 80}, {R"("80 ")", 80},  {R"("+7")", 7}, {"1e3", 1000}};
  for (const auto& [text, value] : forms) {
    const ContentPtr content = Parse(R"({"weapons": [{"id": 1, "damage": )" + text + "}]}");
    EXPECT_EQ(content->FindItem(ItemId(1))->damage(), value) << text;
  }
}

TEST(Forms, BooleansAndEnumsMatchInAnyCase) {
  const std::map<std::string, v1::Repeat> forms = {{R"("isRepeated": true)", v1::REPEAT_AT_ONCE},
                                                   {R"("isRepeated": "True")", v1::REPEAT_AT_ONCE},
                                                   {R"("ISREPEATED": "false")", v1::REPEAT_NEVER},
                                                   {R"("repeat": "at_once")", v1::REPEAT_AT_ONCE},
                                                   {R"("repeat": "DAILY")", v1::REPEAT_DAILY},
                                                   {R"("repeat": null)", v1::REPEAT_NEVER}};
  for (const auto& [text, value] : forms) {
    EXPECT_EQ(ParseQuest("enters", R"("goals": 2, )" + text).repeat(), value) << text;
  }
  EXPECT_FALSE(ParseQuest("enters", R"("goals": 2, "enabled": " FALSE")").enabled());
}

TEST(Forms, TheThreeCommonSpellingsMeanTheSame) {
  const auto version = [](const char* defence, const char* projectile, const char* exp) {
    return Parse(absl::StrFormat(R"({"armors": [{"id": 1, "%s": 3}],
        "skills": [{"id": 1, "skillType": "skillprojectile", "%s": {"speed": 2}}],
        "monsters": [{"id": 1, "stat": {"maxHp": 1, "%s": 4}}]})",
                                 defence, projectile, exp))
        ->version();
  };
  EXPECT_EQ(version("defence", "projectile", "exp"),
            version("defense", "projectileInfo", "totalExp"));
  EXPECT_NE(version("defence", "projectile", "exp"), version("defence", "projectile", "attack"));
}

TEST(Forms, CommentsAndTrailingCommasMayStandAnywhere) {
  const ContentPtr content = Parse(R"(// [[[
      {"npcs" /* a */ : [{"id": 1, "name": "a // b /* c */ \" \\",}, // last
      ], /* } */ } // end)");
  EXPECT_EQ(content->FindNpc(NpcId(1))->name(), R"(a // b /* c */ " \)");
}

TEST(Forms, ABattleBecomesTheOneQuestShape) {
  const Quest quest = ParseQuest("battles", R"("demandLevel": "3", "demandQuest": "0",
      "questDescription": ["<color=red>a</color>", "b"], "goals": [{"enemyId": "0", "count": "3"}],
      "reward": {"exp": "5", "money": "10", "itemId": "5"})");
  EXPECT_EQ(quest.kind(), v1::QUEST_KIND_BATTLE);
  EXPECT_EQ(quest.min_level(), 3);
  EXPECT_THAT(quest.prerequisites(), IsEmpty());
  EXPECT_THAT(quest.pages(), ElementsAre("<color=red>a</color>", "b"));
  EXPECT_EQ(quest.goals(0).ShortDebugString(), "kind: GOAL_KIND_KILL monster_id: 0 count: 3");
  EXPECT_EQ(quest.reward().ShortDebugString(), "exp: 5 money: 10 items { item_id: 5 count: 1 }");
  EXPECT_TRUE(quest.enabled());
  EXPECT_EQ(quest.credit(), v1::CREDIT_LAST_HIT);
}

TEST(Forms, AnEnterQuestNamesOnePlaceAndMinusOneIsNoItem) {
  const Quest quest = ParseQuest("enters", R"("goals": "2", "reward": {"itemId": "-1"})");
  EXPECT_EQ(quest.goals(0).ShortDebugString(), "kind: GOAL_KIND_ENTER place_id: 2 count: 1");
  EXPECT_THAT(quest.reward().items(), IsEmpty());
}

TEST(Forms, AMixedQuestHasEveryKindOfGoal) {
  const Quest quest = ParseQuest("quests", R"("turnInNpcId": 1, "credit": "participants",
      "goals": [{"monsterId": 0, "count": 2}, {"itemId": 5, "count": 4}, {"placeId": 9},
                {"npcId": 1}, {"event": "fish", "count": 7}],
      "reward": {"choices": [{"itemId": 5}, {"itemId": -1, "count": 0}, {"itemId": 6, "count": 2}]})");
  std::vector<GoalKey> keys;
  for (const Goal& goal : quest.goals()) keys.push_back(KeyOf(goal));
  EXPECT_EQ(keys, (std::vector<GoalKey>{{v1::GOAL_KIND_KILL, 0},
                                        {v1::GOAL_KIND_HOLD, 5},
                                        {v1::GOAL_KIND_ENTER, 9},
                                        {v1::GOAL_KIND_TALK, 1},
                                        {v1::GOAL_KIND_CUSTOM, 0, "fish"}}));
  EXPECT_EQ(quest.reward().choices_size(), 2);
  EXPECT_EQ(quest.credit(), v1::CREDIT_PARTICIPANTS);
}

TEST(Forms, ItemsGetTheirKindSlotAndStack) {
  const ContentPtr content = Parse(R"({"weapons": [{"id": 0}], "consumables": [{"id": 2}],
      "armors": [{"id": 1, "armorType": "CAPE"}], "materials": [{"id": 3, "maxCount": 7, "sellGold": 8}],
      "npcs": [{"id": 1, "npcSellLists": [{"templateId": 3}, {"templateId": 0, "sellGold": 0}]}]})");
  std::vector<std::string> items;
  for (const Item& item : content->data().items()) {
    items.push_back(
        absl::StrCat(item.kind(), " ", item.slot(), " ", item.max_count(), " ", item.heal_val()));
  }
  EXPECT_THAT(items, ElementsAre("1 weapon 1 0", "2 cape 1 0", "3  99 50", "4  7 0"));
  EXPECT_EQ(content->FindNpc(NpcId(1))->shop(0).price(), 8);
  EXPECT_EQ(content->FindItem(kMoney), nullptr);
}

TEST(Forms, ArmourTypesThatLookAlikeShareASlot) {
  const ContentPtr content = Parse(R"({"armors": [{"id": 1, "armorType": "Hat 투"},
      {"id": 2, "armorType": " ＨＡＴ\u00a0\u1110\u116e"}]})");
  EXPECT_EQ(content->FindItem(ItemId(1))->slot(), "hat 투");
  EXPECT_EQ(content->FindItem(ItemId(2))->slot(), "hat 투");
}

TEST(Forms, MonstersInheritTheRulesButKeepAWrittenZero) {
  const ContentPtr content = Parse(R"({"rules": {"noticeRange": 4}, "monsters": [
      {"id": 1, "stat": {"hp": 5}}, {"id": 2, "noticeRange": 0, "stat": {"maxHp": 6, "speed": 0}}]})");
  const Monster& first = *content->FindMonster(MonsterId(1));
  const Monster& second = *content->FindMonster(MonsterId(2));
  EXPECT_EQ(std::tuple(first.notice_range(), first.stat().max_hp(), first.stat().speed()),
            std::tuple(4, 5, 3.0));
  EXPECT_EQ(std::tuple(second.notice_range(), second.stat().hp(), second.stat().speed()),
            std::tuple(0, 6, 0.0));
}

TEST(Forms, PlayersHaveTheSkillsThatNoMonsterListsUnlessTold) {
  const std::string game = R"({"skills": [{"id": 1, "type": "Auto"}, {"id": 2, "type": "Buff"}],
                               "monsters": [{"id": 1, "skills": [1], "stat": {"hp": 1}}])";
  EXPECT_THAT(Parse(game + "}")->data().player_skills(), ElementsAre(2));
  EXPECT_THAT(Parse(game + R"(, "playerSkills": [1]})")->data().player_skills(), ElementsAre(1));
  EXPECT_THAT(Parse(game + R"(, "playerSkills": []})")->data().player_skills(), IsEmpty());
}

TEST(Forms, UnknownKeysReachClientsAndListedOnesRaiseNoWarning) {
  const Loaded loaded = LoadFiles(
      {{"MonsterData.json",
        R"({"monsters": [{"id": 1, "Glow": [0.1, "붉은"], "stat": {"hp": 1, "luk": 07}}]})"},
       {"Sounds.json", "{}"},
       {"overlay/WorldData.json", R"({"clientFields": ["glow", "LUK", "sounds.json"]})"}});
  EXPECT_THAT(Messages(loaded), IsEmpty());
  const auto& fields = Require(loaded)->FindMonster(MonsterId(1))->client_fields();
  ASSERT_EQ(fields.size(), 2);
  EXPECT_EQ(fields[0].name() + "=" + fields[0].value(), R"(Glow=[0.1,"붉은"])");
  EXPECT_EQ(fields[1].name() + "=" + fields[1].value(), "stat.luk=07");
}

TEST(Overlay, ChangesSingleFieldsAddsEntriesAndReplacesPlainLists) {
  const ContentPtr content = Require(
      LoadFiles({{"MonsterData.json",
                  R"({"monsters": [{"id": 2, "name": "rat", "stat": {"maxHp": 5, "attack": 7},
          "rewards": [{"probability": 1, "itemId": 1000, "count": 9}, {"probability": 2, "itemId": 1000}]}]})"},
                 {"overlay/monsterdata.JSON", R"({"monsters": [{"id": 1, "stat": {"hp": 1}},
          {"id": "02", "stat": {"attack": 0}, "rewards": [{"probability": 3, "itemId": 1000}]}]})"}}));
  const Monster& rat = *content->FindMonster(MonsterId(2));
  EXPECT_EQ(std::tuple(rat.name(), rat.stat().max_hp(), rat.stat().attack()),
            std::tuple("rat", 5, 0));
  ASSERT_EQ(rat.rewards_size(), 1);
  EXPECT_EQ(rat.rewards(0).ShortDebugString(), "probability: 3 item_id: 1000 count: 1");
  EXPECT_NE(content->FindMonster(MonsterId(1)), nullptr);
}

TEST(Config, GivesSettingsAndFoldersRelativeToItself) {
  const test::TempDir dir;
  dir.Write("client/data/NpcData.json", R"({"npcs": [{"id": 4}]})");
  dir.Write("maps/Map_007.txt", kSmallMap);
  dir.Write("other/NpcData.json", R"({"npcs": [{"id": 5}]})");
  const auto config = dir.Write("server/my.json", R"({"DataPath": "..\\client\\data",
      "mapDataPath": "../maps", "port": "7777", "maxPlayers": 12})");
  const Loaded loaded = Load({{}, config});
  EXPECT_EQ(Require(loaded)->FindNpcLocation(NpcId(4))->map, PlaceId(7));
  EXPECT_EQ(loaded.settings.port, 7777);
  EXPECT_EQ(loaded.settings.max_players, 12);

  const Loaded named = Load({{dir.path() / "other"}, config});
  EXPECT_EQ(Require(named)->FindNpc(NpcId(4)), nullptr);
  EXPECT_EQ(named.settings.port, 7777);
}

TEST(Config, Cp949IsTheWindowsCodePageAndAPathPicksOneFolder) {
  // 0x8C63 is a syllable that only Windows' extension of EUC-KR has.
  const Loaded loaded =
      LoadFiles({{"config.json",
                  R"({"encodings": {"npcdata.json": "CP949", "overlay/NpcData.json": "utf-8"}})"},
                 {"NpcData.json", "{\"npcs\": [{\"id\": 1, \"name\": \"\xB0\xA1\\n\x8C\x63\"}]}"},
                 {"overlay/NpcData.json", R"({"npcs": [{"id": 2, "name": "나"}]})"}});
  EXPECT_THAT(Messages(loaded), IsEmpty());
  EXPECT_EQ(Require(loaded)->FindNpc(NpcId(1))->name(), "가\n똠");
  EXPECT_EQ(loaded.content->FindNpc(NpcId(2))->name(), "나");
}

TEST(Levels, ComeFromTotalsUnlessThereAreCosts) {
  const std::string stats = R"({"stats": [{"level": 2, "totalExp": 10, "attack": 2},
      {"level": 1, "totalExp": 5, "attack": 1}, {"level": 3, "totalExp": 30, "attack": 3}])";
  const ContentPtr totals = Parse(stats + "}");
  for (const auto& [exp, level] :
       std::map<int64_t, int>{{0, 1}, {9, 1}, {10, 2}, {29, 2}, {30, 3}, {INT64_MAX, 3}}) {
    EXPECT_EQ(totals->LevelFor(exp), level) << exp;
  }
  EXPECT_EQ(totals->ExpFor(1), 0);

  const ContentPtr costs = Parse(stats + R"(, "exps": [{"level": 1, "requiredExp": 1},
      {"level": 2, "requiredExp": 2}, {"level": 3, "requiredExp": 4}]})");
  EXPECT_EQ(std::tuple(costs->max_level(), costs->ExpFor(3), costs->ExpFor(99)),
            std::tuple(4, 3, 7));
  EXPECT_EQ(costs->PlayerStats(2).attack(), 2);
  EXPECT_EQ(costs->PlayerStats(4).attack(), 3);
}

TEST(Content, FindsQuestsByGoalAndGivers) {
  const ContentPtr content =
      Parse(R"({"npcs": [{"id": 3, "quests": [2]}, {"id": 1, "quests": [1, 2]}],
      "quests": [{"id": 2, "goals": [{"npcId": 1}, {"placeId": 1}]}, {"id": 1, "goals": [{"placeId": 1}]}]})");
  EXPECT_EQ(content->QuestsWithGoal({v1::GOAL_KIND_ENTER, 1}).size(), 2);
  EXPECT_EQ(content->QuestsWithGoal({v1::GOAL_KIND_TALK, 1})[0]->id(), 2);
  EXPECT_TRUE(content->QuestsWithGoal({v1::GOAL_KIND_KILL, 1}).empty());
  EXPECT_EQ(content->GiversOf(QuestId(2))[1], NpcId(3));
  EXPECT_TRUE(content->IsPlace(PlaceId(12345))) << "with no map, places are the caller's";
  EXPECT_EQ(content->start_map(), nullptr);
}

TEST(Content, FromTextRefusesAMisspeltKey) {
  EXPECT_THAT(ParseContent(R"({"rules": {"raech": 3}})").status().message(),
              HasSubstr("\"reach\""));
  EXPECT_EQ(Parse("{}")->rules().bag_slots(), 20);
}

TEST(TextMap, TheFirstRowIsTheTopAndOnlyOneBlocks) {
  const ContentPtr content = Require(
      LoadFiles({{"map_2.TXT", "-1\n1\n5\n6\n120\n\n093\n\n"}, {"Map_002_Collision.txt", "junk"}}));
  const Grid& grid = content->FindMap(PlaceId(2))->grid();
  EXPECT_EQ(std::pair(grid.min(), grid.max()), std::pair(Cell{-1, 5}, Cell{1, 6}));
  EXPECT_TRUE(grid.IsBlocked({-1, 6}));
  EXPECT_EQ(std::ranges::count(grid.blocked(), 1), 1);
  EXPECT_TRUE(grid.IsBlocked({INT32_MAX, INT32_MIN}));
}

TEST(TextMap, OneRowAndColumnFewerStartsBelowMaxY) {
  const ContentPtr content = Require(LoadFiles({{"Map_001.txt", "0\n3\n0\n2\n100\n000\n"}}));
  const Grid& grid = content->start_map()->grid();
  EXPECT_EQ(grid.max(), (Cell{2, 1}));
  EXPECT_TRUE(grid.IsBlocked({0, 1}));
}

TEST(GameMap, WithNoWorldEverythingStartsInsideTheWall) {
  const ContentPtr content =
      Parse(R"({"npcs": [{"id": 1}, {"id": 2}], "monsters": [{"id": 1, "stat": {"hp": 1}}]})", {R"(
      .......
      .#####.
      .#...#.
      .#####.
      .......)"});
  const GameMap& map = *content->start_map();
  std::set<Cell> cells = {content->FindNpcLocation(NpcId(1))->cell,
                          content->FindNpcLocation(NpcId(2))->cell};
  for (uint64_t random = 0; random < 50; ++random) {
    cells.insert(*map.PickCell(map.data().start(), random, [](Cell) { return true; }));
  }
  EXPECT_THAT(cells, ElementsAre(Cell{2, 2}, Cell{3, 2}, Cell{4, 2}));
  EXPECT_EQ(map.PickCell({}, 1, [](Cell) { return false; }), std::nullopt);
  EXPECT_EQ(map.data().spawns(0).count(), 3);
}

TEST(GameMap, KnowsItsZonesPortalsAndCages) {
  const ContentPtr content =
      Parse(R"({"monsters": [{"id": 1, "stat": {"hp": 1}}], "maps": [{"id": 1,
      "start": {"x": 0, "y": 0}, "spawns": [{"monsterId": 1, "area": {"x": 3, "y": 0, "width": 2}}],
      "zones": [{"id": 7, "area": {"x": 0, "y": 0, "width": 2}}, {"id": 8, "area": {"x": 1, "y": 0}}],
      "portals": [{"x": 2, "y": 0, "toMap": 1, "to": {"x": 0, "y": 0}}]}]})",
            {"...#."});
  const GameMap& map = *content->start_map();
  EXPECT_THAT(map.PlacesAt({1, 0}), ElementsAre(PlaceId(1), PlaceId(7), PlaceId(8)));
  EXPECT_THAT(map.PlacesAt({2, 0}), ElementsAre(PlaceId(1)));
  EXPECT_NE(map.PortalAt({2, 0}), nullptr);
  EXPECT_FALSE(map.IsPlayable({4, 0}));
  EXPECT_EQ(map.PickCell(map.data().spawns(0).area(), 0, [](Cell) { return true; }), (Cell{4, 0}));
  EXPECT_TRUE(content->IsPlace(PlaceId(8)));
  EXPECT_FALSE(content->IsPlace(PlaceId(9)));
}

}  // namespace
}  // namespace madang::content
