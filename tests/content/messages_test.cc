// What faulty files are told.

#include "libs/content/parse/source.h"
#include "tests/content/folders.h"

namespace madang::content {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

struct Case {
  std::string file;
  std::string bytes;
  std::string message;  // The start of the only one, after the file's name.
};

void ExpectMessages(const std::vector<Case>& cases, const Files& beside = {}) {
  for (const Case& each : cases) {
    Files files = beside;
    files[each.file] = each.bytes;
    const Loaded loaded = LoadFiles(files);
    EXPECT_THAT(Messages(loaded), ElementsAre(StartsWith(each.file + ":" + each.message)));
    EXPECT_EQ(loaded.content == nullptr, each.message.find(": error:") != std::string::npos)
        << each.message;
  }
}

Case Npcs(const std::string& bytes, const std::string& message) {
  return {"NpcData.json", bytes, message};
}

// A file with one array, whose entries begin on line 2.
Case In(const std::string& file, const std::string& array, const std::string& entries,
        const std::string& message) {
  return {file + "Data.json", "{\"" + array + "\": [\n" + entries + "]}", message};
}

TEST(Messages, ForAShopThatPaysMoreThanItAsks) {
  ExpectMessages({In("Npc", "npcs", R"({"id": 1, "shop": [{"itemId": 1, "price": 5},
                                        {"itemId": 2}, {"itemId": 3, "price": 4}]})",
                     "3: warning: npc 1: item 3 costs 4 and sells back for 5")},
                 {{"ItemData.json", R"({"materials": [{"id": 1, "sellGold": 10},
                     {"id": 2, "sellGold": 10}, {"id": 3, "sellGold": 10}]})"}});
}

TEST(Messages, ForAMapFileUnderTheWrongName) {
  EXPECT_THAT(Messages(LoadFiles({{"Map1.txt", kSmallMap},
                                  {"Map_001_Collision.txt", kSmallMap},
                                  {"StatData.json", kStats}})),
              ElementsAre(StartsWith("Map1.txt:1: warning: this file is not read; a map's name")));
}

TEST(Messages, ForFilesThatAreNotJson) {
  using namespace std::string_literals;
  ExpectMessages(
      {
          Npcs("", "1: error: the file is empty"),
          Npcs("\xEF\xBB\xBF \r\n", "1: error: the file is empty"),
          Npcs("{\n<<<<<<< HEAD\n=======\n>>>>>>> b\n}", "2: error: the file has merge markers"),
          Npcs(
              "{\r\n\"a\":\r\n\"\xB0\xA1\"}",
              R"(3: error: this line is not UTF-8 text; save the file as UTF-8, or name its encoding in the working folder's config.json or in --config FILE, such as "encodings": {"NpcData.json": "cp949"})"),
          Npcs("{\0}\0"s, "1: error: this line is not UTF-8 text"),
          Npcs("{\"npcs\": [\n{\"id\": 1}\n{\"id\": 2}]}",
               "3: error: not valid JSON at column 1: Missing ','"),
          Npcs("{\"npcs\": []}\n{}", "2: error: not valid JSON at column 1: Extra"),
          Npcs("{\"npcs\": [],\n\"npcs\": []}",
               "2: error: not valid JSON at column 1: Duplicate key"),
          Npcs("{\"npcs\": [],\n\"NPCS\": []}", R"(2: error: duplicate key "NPCS")"),
          Npcs("{\n/* open", "2: error: this comment is never closed"),
          Npcs("[]", "1: error: the file must hold one object"),
          Npcs("{}", "1: error: the file has none of these keys: npcs"),
          Npcs("{\"npcs\": [],\n\"shops\":\n[]}",
               R"(2: warning: unknown top-level key "shops" is not read; expected: npcs)"),
          Npcs("\n" + std::string(100'000, '['),
               "2: error: nesting is deeper than the limit of 64"),
          {"QuestsData.json", "{}",
           "1: warning: this file is not read; the nearest known name is QuestData.json"},
          {"statdata.json", kStats, "1: error: duplicate file: the folder also has StatData.json"},
          {"config.json", "{\n\"prot\": 1}",
           R"(2: warning: unknown key "prot"; the nearest known key is "port")"},
          {"config.json", R"({"port": 70000})", "1: error: port must be from 1 to 65532"},
          {"config.json", R"({"encodings": {"a.json": "hangul"}})",
           R"(1: error: unknown encoding "hangul" for "a.json")"},
      },
      {{"StatData.json", kStats}});
  ExpectMessages(
      {Npcs(R"({"npcs": [{"id": 1, "name": "é"}]})", "1: warning: the file is valid UTF-8, but")},
      {{"config.json", R"({"encodings": {"NpcData.json": "cp1252"}})"}});
}

TEST(Messages, ForValues) {
  const auto weapon = [](const std::string& fields, const std::string& message) {
    return In("Item", "weapons", "{\"id\": 1,\n" + fields + "}", "3: " + message);
  };
  ExpectMessages({
      weapon(R"("damage": "ten")", R"(error: item 1: damage must be a number, not "ten")"),
      weapon(R"("damage": "")", R"(error: item 1: damage must be a number, not "")"),
      weapon(R"("damage": "1,000")", "error: item 1: damage must be a number"),
      weapon(R"("damage": "NaN")", "error: item 1: damage must be a number"),
      weapon(R"("damage": "0x10")", "error: item 1: damage must be a number"),
      weapon(R"("damage": true)", "error: item 1: damage must be a number"),
      weapon(R"("damage": -)", "error: item 1: damage must be a number"),
      weapon(R"("damage": 1.5)", R"(error: item 1: damage must be a whole number, not "1.5")"),
      weapon(R"("damage": -1)", R"(error: item 1: damage must be from 0 to 1000000000, not "-1")"),
      weapon(R"("damage": 4294967297)", "error: item 1: damage must be from 0 to"),
      weapon(R"("sellGold": "1e999")", "error: item 1: sellGold must be from 0 to"),
      weapon(R"("damage": [1])", "error: item 1: damage must be a plain value"),
      weapon(R"("name": "\u0000")",
             R"(error: item 1: name holds a \u escape that is not a character)"),
      weapon(R"("odd": "\udc00")", R"(error: item 1: this line holds a \u escape)"),
      weapon(R"("damage": 1, "Damage": 2)",
             R"(error: item 1: duplicate key: "Damage" cannot stand beside "damage")"),
      weapon(R"("damgae": 1}, {"id": 2, "DAMGAE": 1)",
             R"(warning: unknown key "damgae"; the nearest known key is "damage")"),
      weapon(R"("sellGold": null)", "warning: item 1: sellGold is null"),
      weapon(R"("healVal": 1)", "warning: item 1: healVal has no effect on the kind Weapon"),
      In("Item", "weapons", "{\"id\": 1}],\n\"armors\": [{\"id\": \"01\"}",
         "3: error: duplicate id 1; it is also on line 2"),
      In("Item", "weapons", R"({"name": "x"})", "2: error: this entry has no id"),
      In("Item", "weapons", "null", "2: error: weapons must be a list of objects"),
      In("Item", "materials", R"({"id": 1000})", "2: error: item 1000 is money"),
      In("Skill", "skills", R"({"id": 1})", "2: error: skill 1: type (skillType) is missing"),
      In("Skill", "skills", R"({"id": 1, "skillType": 1})",
         R"(2: error: skill 1: skillType must be one of SkillAuto, SkillProjectile, SkillMeleeAttack, SkillBuff)"),
      In("Skill", "skills", R"({"id": 1, "skillType": "SkillProjectile"})",
         "2: error: skill 1: projectile (projectileInfo) is missing"),
      In("Skill", "skills", "{\"id\": 1, \"skillType\": \"SkillProjectile\",\n\"projectile\": {}}",
         "3: error: skill 1: speed is missing"),
      In("Monster", "monsters", R"({"id": 1, "stat": {}})",
         "2: error: monster 1: maxHp is missing"),
      In("Monster", "monsters", R"({"id": 1, "stat": 5})",
         "2: error: monster 1: stat must be an object"),
      In("Monster", "monsters", R"({"id": 1, "stat": {"hp": 2, "maxHp": 1}})",
         "2: error: monster 1: hp is above maxHp"),
      In("Npc", "npcs", "{\"id\": 1, \"npcQuestLists\": [\n\"0\",\n\"8\"]}",
         "4: error: npc 1: there is no quest 8"),
      In("Npc", "npcs", R"({"id": 1, "shop": [{"itemId": 1000}]})",
         "2: error: npc 1: a shop cannot sell money"),
      In("Stat", "stats", R"({"level": 1}, {"level": 3, "totalExp": 1})",
         "2: error: level 2 is missing before level 3"),
      In("Stat", "stats", R"({"level": 1}, {"level": 2})",
         "2: error: level 2: totalExp is missing"),
      In("Stat", "stats", R"({"level": 1}, {"level": 2, "totalExp": 0})",
         "2: warning: level 2: totalExp does not rise"),
      In("Stat", "stats",
         R"({"level": 1}, {"level": 2, "totalExp": 5}, {"level": 3, "totalExp": 4})",
         "2: error: level 3: totalExp is less than the 5"),
      In("Exp", "exps", R"({"level": 2, "requiredExp": 1})",
         "2: error: level 1 is missing before level 2"),
      {"WorldData.json", R"({"rules": {"timeZone": "Asia/Soul"}})",
       "1: error: timeZone must be an IANA name"},
      {"WorldData.json", R"({"rules": {"timeZone": "localtime"}})",
       "1: error: timeZone must be an IANA name"},
  });
}

TEST(Messages, ForQuests) {
  const auto quest = [](const std::string& array, const std::string& fields,
                        const std::string& cause) {
    return In("Quest", array, R"({"id": 1, )" + fields + "}", "2: error: quest 1: " + cause);
  };
  ExpectMessages(
      {
          quest("battles", R"("title": "x")", "goals is missing"),
          quest("battles", R"("goals": [])", "goals cannot be empty"),
          quest("battles", R"("goals": [{"enemyId": 1}])", "count is missing"),
          quest("battles", R"("goals": [{"enemyId": 1, "count": 0}])", "count must be from 1"),
          quest("battles", R"("goals": [{"enemyId": 2, "count": 1}])", "there is no monster 2"),
          quest("battles", R"("goals": "1")", "a goal in battles needs an enemyId"),
          quest("collections", R"("goals": [{"enemyId": 1, "count": 1}])",
                "a goal in collections needs a collectionId"),
          quest("enters", R"("goals": [2])", "goals must be a list of objects"),
          quest("enters", R"("goals": 2, "demandQuest": 3)", "there is no quest 3"),
          quest("enters", R"("goals": 2, "reward": {"itemId": 0})", "there is no item 0"),
          quest("enters", R"("goals": 2, "prerequisites": [1, 1])",
                "prerequisites (demandQuest) lists 1 twice"),
          quest("enters", R"("goals": 2, "enabled": "yes")", "enabled must be true or false"),
          quest("quests", R"("goals": [{"count": 1}])",
                "this goal needs one of monsterId (enemyId), itemId"),
          quest("quests", R"("goals": [{"placeId": 1, "npcId": 1}])", "duplicate key"),
          quest("quests", R"("goals": [{"placeId": 1}, {"placeId": 1}])", "duplicate goal"),
          quest("quests", R"("goals": [{"npcId": 1, "count": 2}])",
                "a place or a talk counts once"),
          quest("quests", R"("goals": [{"event": "", "count": 2}])",
                "event must be a name of 1 to 128 bytes"),
      },
      {{"NpcData.json", R"({"npcs": [{"id": 1, "quests": [1]}]})"},
       {"MonsterData.json", R"({"monsters": [{"id": 1, "stat": {"hp": 1}}]})"}});
}

TEST(Messages, ForMapsAndWhatStandsOnThem) {
  const auto text = [](const std::string& bytes, const std::string& message) {
    return Case{"Map_001.txt", bytes, message};
  };
  const auto map = [](const std::string& fields, const std::string& cause) {
    return In("World", "maps", "{\"id\": 1,\n" + fields + "}", "3: error: " + cause);
  };
  ExpectMessages(
      {
          text("0\n1\n0\n", "1: error: a map needs four lines"),
          text("0\nx\n0\n0\n00", R"(2: error: MaxX must be a whole number)"),
          text("1\n0\n0\n0\n00", "1: error: the header's order is"),
          text("0\n1\n0\n2\n00\n00\n", "6: error: the map has 2 rows, but the header calls for 3"),
          text("0\n1\n0\n1\n00\n000\n",
               "6: error: this row has 3 cells, but the header calls for 2"),
          text("0\n1\n0\n1\n00\n0#\n", "6: error: cell 2 of this row is not a digit"),
          text("0\n4096\n0\n0\n0",
               "1: error: the map is 4097 x 1 cells, larger than the limit of 4096 x 4096"),
          text("0\n0\n0\n0\n1", "1: error: map 1: the start has no free cell"),
          In("World", "maps", R"({"id": 2})", "2: error: map 2: there is no file Map_002.txt"),
          map(R"("directions": 6)", "map 1: directions must be 4 or 8"),
          map(R"("start": {"x": 2, "y": 1})", "map 1: the start has no free cell"),
          map(R"("start": {"x": 2})", "map 1: y is missing"),
          map(R"("npcs": [{"npcId": 1, "x": 2, "y": 1}])",
              "map 1: npc 1 is at (2, 1), which is blocked"),
          map(R"("npcs": [{"npcId": 1, "x": 5, "y": 1}])",
              "map 1: npc 1 is at (5, 1), outside the map, which spans (0, 0) to (4, 2)"),
          map(R"("npcs": [{"npcId": 1, "x": 0, "y": 0}], "portals": [{"x": 0, "y": 0, "toMap": 1, "to": {"x": 1, "y": 1}}])",
              "map 1: a portal is at (0, 0), and so is npc 1"),
          map(R"("portals": [{"x": 0, "y": 0, "toMap": 3, "to": {"x": 0, "y": 0}}])",
              "map 1: there is no map 3"),
          map(R"("portals": [{"x": 0, "y": 0, "toMap": 1, "to": {"x": 2, "y": 1}}])",
              "map 1: the arrival on map 1 is at (2, 1), which is blocked"),
          map(R"("zones": [{"id": 1, "area": {"x": 0, "y": 0}}])",
              "duplicate place 1; it is also at WorldData.json:2"),
          map(R"("zones": [{"id": 2, "area": {"x": 9, "y": 0}}])",
              "map 1: zone 2 has no free cell"),
          In("Quest", "enters", R"({"id": 1, "goals": 2})",
             "2: error: quest 1: there is no place 2"),
      },
      {{"Map_001.txt", kSmallMap},
       {"StatData.json", kStats},
       {"NpcData.json", R"({"npcs": [{"id": 1}]})"}});
}

TEST(Messages, OfGuessedValuesComeOnlyWhereARoomWouldUseThem) {
  Files files = {{"ItemData.json",
                  R"({"consumables": [{"id": 1, "maxCount": 1}, {"id": 2, "maxCount": 1}]})"}};
  EXPECT_THAT(Messages(LoadFiles(files)), ElementsAre());
  files["Map_001.txt"] = kSmallMap;
  EXPECT_THAT(Messages(LoadFiles(files)),
              ElementsAre("ItemData.json:1: warning: item 1: healVal is not given, so it is 50 (2 "
                          "entries of this file)",
                          StartsWith("Map_001.txt:1: warning: no StatData.json gives stats")));
}

TEST(Messages, AllComeInOneRunAndPointAtTheOverlayThatWroteTheValue) {
  EXPECT_THAT(
      Messages(LoadFiles(
          {{"ItemData.json", "{"},
           {"QuestData.json",
            "{\"battles\": [{\"id\": 1, \"reward\": {\"itemId\": 7},\n\"goals\": [{\"enemyId\": 4, "
            "\"count\": 1}]}]}"},
           {"overlay/QuestData.json", "{\"battles\": [{\"id\": 1,\n\n\"demandQuest\": 9}]}"}})),
      ElementsAre(
          StartsWith("ItemData.json:1: error: not valid JSON"),  // So item 7 may well exist.
          "QuestData.json:2: error: quest 1: there is no monster 4",
          "overlay/QuestData.json:3: error: quest 1: there is no quest 9"));
}

TEST(Messages, ForMissingEmptyAndOversizedThings) {
  const test::TempDir dir;
  EXPECT_THAT(Messages(Load({{dir.path()}})),
              ElementsAre(HasSubstr("warning: the folder holds no content files")));
  EXPECT_THAT(Messages(Load({{dir.path() / "no"}})),
              ElementsAre(HasSubstr("error: cannot read the folder")));
  EXPECT_THAT(Messages(Load({{}, dir.path() / "no.json"})),
              ElementsAre(HasSubstr("error: cannot read the file")));
  std::filesystem::resize_file(dir.Write("NpcData.json", ""), kMaxFileBytes + 1);
  EXPECT_THAT(Messages(Load({{dir.path()}})),
              ElementsAre(HasSubstr("error: the file is larger than the limit of 64 MiB")));
}

TEST(Messages, StopBeingListedPastTheLimit) {
  std::string entries;
  for (size_t count = 0; count < Report::kMaxListed + 5; ++count) entries += "1,";
  const Loaded loaded = LoadFiles({{"NpcData.json", "{\"npcs\": [" + entries + "]}"}});
  EXPECT_EQ(loaded.diagnostics.size(), Report::kMaxListed + 1);
  EXPECT_EQ(loaded.diagnostics.back().cause, "5 more messages are not listed");
}

}  // namespace
}  // namespace madang::content
