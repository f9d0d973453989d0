#include "libs/content/analysis/reachability.h"

#include <absl/strings/str_format.h>

#include "tests/content/folders.h"

namespace madang::content {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

// Map 1 is "start, NPC 1, monster 1, portal, zone 11 | wall | NPC 2, monster 2". Its portal leads
// to map 2 and stands before zone 11. Nothing leads to map 3. NPC 3 and monster 3 are nowhere.
// Monster n drops item n. NPC 1 sells items 5, 8 and, for less than it pays, 10. NPC 2 sells
// item 6.
constexpr char kWorld[] = R"({
  "rules": {"reach": 1, "bagSlots": 2},
  "skills": [{"id": 1, "type": "Auto"}],
  "exps": [{"level": 1, "requiredExp": 10}, {"level": 2, "requiredExp": 10}],
  "materials": [{"id": 1, "maxCount": 5}, {"id": 2}, {"id": 3}, {"id": 4}, {"id": 5}, {"id": 6},
                {"id": 7, "sellGold": 20}, {"id": 8, "sellGold": 20}, {"id": 10, "sellGold": 200}],
  "monsters": [
    {"id": 1, "stat": {"hp": 1}, "rewards": [{"probability": 1, "itemId": 1}, {"probability": 0, "itemId": 4}]},
    {"id": 2, "stat": {"hp": 1, "exp": 5}, "rewards": [{"probability": 1, "itemId": 2}]},
    {"id": 3, "stat": {"hp": 1}, "rewards": [{"probability": 1, "itemId": 3}]}],
  "npcs": [{"id": 1, "quests": [%s], "shop": [{"itemId": 5, "price": 10}, {"itemId": 8, "price": 10},
                                                {"itemId": 10, "price": 99}]},
           {"id": 2, "quests": [%s], "shop": [{"itemId": 6}]}, {"id": 3}],
  "maps": [{"id": 1, "start": {"x": 0, "y": 0},
    "npcs": [{"npcId": 1, "x": 1, "y": 0}, {"npcId": 2, "x": 6, "y": 0}],
    "spawns": [{"monsterId": 1, "area": {"x": 2, "y": 0}}, {"monsterId": 2, "area": {"x": 7, "y": 0}}],
    "portals": [{"x": 3, "y": 0, "toMap": 2, "to": {"x": 0, "y": 0}}],
    "zones": [{"id": 11, "area": {"x": 4, "y": 0}}]}],
  "quests": [{"id": 1, %s}, {"id": 2, %s}] %s})";
constexpr char kEasy[] = R"("goals": [{"placeId": 2}])";

struct Case {
  std::string why_not;  // Of quest 1.
  std::string first;
  std::string second = kEasy;
  std::string more;
  std::string near_npc_gives = "1, 2";
  std::string far_npc_gives;
};

std::string WhyNot(const Case& each, Travel travel = Travel::kOnFoot) {
  const ContentPtr content = Parse(absl::StrFormat(kWorld, each.near_npc_gives, each.far_npc_gives,
                                                   each.first, each.second, each.more),
                                   {".....#..", ".", "."});
  const Reachability reachability(*content, travel);
  EXPECT_EQ(reachability.CanFinish(QuestId(1)), reachability.WhyNot(QuestId(1)).empty());
  return reachability.WhyNot(QuestId(1));
}

std::string Needs(const std::string& goal) { return R"("goals": [{)" + goal + "}]"; }
std::string Holds(int item, int count) {
  return Needs(absl::StrFormat(R"("itemId": %d, "count": %d)", item, count));
}
std::string Easy(const std::string& fields) { return absl::StrCat(kEasy, ", ", fields); }

TEST(Reachability, NamesEachKindOfCause) {
  const std::vector<Case> cases = {
      {"it is not enabled", Easy(R"("enabled": false)")},
      {.why_not = "it is in no NPC's list", .first = kEasy, .near_npc_gives = "2"},
      {"it is given by npc 2, who stands on map 1 where no path or portal leads", kEasy, kEasy, "",
       "2", "1"},
      {"it is turned in at npc 3, who stands on no map", Easy(R"("turnInNpcId": 3)")},
      {"it needs a talk with npc 3, who stands on no map", Needs(R"("npcId": 3)")},
      {"it needs level 4, and levels end at 3", Easy(R"("minLevel": 4)")},
      {"it needs level 3, and the experience to be had ends at level 2", Easy(R"("minLevel": 3)"),
       Easy(R"("reward": {"exp": 19})")},
      {"it needs place 3, which no path or portal leads to", Needs(R"("placeId": 3)")},
      {"it needs place 11, which no path or portal leads to", Needs(R"("placeId": 11)")},
      {"it needs kills of monster 2, which lives on map 1 where no path or portal leads",
       Needs(R"("monsterId": 2, "count": 1)")},
      {"it needs kills of monster 1, and players have no skill that hurts",
       Needs(R"("monsterId": 1, "count": 1)"), kEasy, R"(, "playerSkills": [])"},
      {R"(it needs the event "fish", which nothing causes and outside.events does not list)",
       Needs(R"("event": "fish", "count": 1)")},
      {"it needs item 3, which is dropped by monster 3, which spawns on no map", Holds(3, 1)},
      {"it needs item 4, which nothing drops, sells or rewards", Holds(4, 1)},
      {"it needs item 6, which is sold by npc 2, who stands on map 1 where no path or portal leads",
       Holds(6, 1)},
      {"it needs 11 of item 1, more than a bag holds", Holds(1, 11)},
      {"it needs more items at once than a bag holds",
       R"("goals": [{"itemId": 1, "count": 6}, {"itemId": 4, "count": 1}])",
       Easy(R"("reward": {"itemId": 4})")},
      {"it needs 2 of item 4, and only 1 can be had", Holds(4, 2),
       Easy(R"("reward": {"itemId": 4})")},
      {"it needs 2 of item 5, and the money to be had does not buy enough", Holds(5, 2),
       Easy(R"("reward": {"money": 19})")},
      {"it needs 2 of item 8, and the money to be had does not buy enough", Holds(8, 2),
       Easy(R"("reward": {"itemId": 8})")},
      {"it needs quest 2, which needs quest 1, and that is a circle", Easy(R"("demandQuest": 2)"),
       Easy(R"("demandQuest": 1)")},
      {"it needs quest 2, which needs item 4, which nothing drops, sells or rewards",
       Easy(R"("demandQuest": 2)"), Holds(4, 1)},
      {"it needs item 4, which is a reward of quest 2, which needs quest 1, and that is a circle",
       Holds(4, 1), Easy(R"("demandQuest": 1, "reward": {"itemId": 4})")},
  };
  for (const Case& each : cases) EXPECT_EQ(WhyNot(each), each.why_not);
}

TEST(Reachability, CountsEverySourceAlsoFromLaterQuests) {
  const std::vector<Case> cases = {
      {"", Holds(1, 10)},
      {"", Easy(R"("demandQuest": 2)")},
      {"", Easy(R"("minLevel": 3)"), Easy(R"("reward": {"exp": 20})")},
      {"", Easy(R"("minLevel": 3)"), Easy(R"("repeat": "Daily", "reward": {"exp": 1})")},
      {"", Holds(4, 9), Easy(R"("isRepeated": true, "reward": {"choices": [{"itemId": 4}]})")},
      {"", Holds(5, 2), Easy(R"("reward": {"money": 10, "itemId": 7})")},
      {"", Holds(5, 50), Easy(R"("reward": {"money": 99})")},
      {"", Holds(4, 2), Easy(R"("reward": {"itemId": 4})"), R"(, "startingKit": [{"itemId": 4}])"},
      {"", R"("minLevel": 3, "goals": [{"itemId": 4, "count": 9}, {"event": "fish", "count": 1},
               {"npcId": 3}, {"monsterId": 3, "count": 1}, {"placeId": 50}])",
       kEasy,
       R"(, "outside": {"exp": true, "items": [4], "events": ["fish"], "npcs": [3], "monsters": [3], "places": [50]})"},
  };
  for (const Case& each : cases) EXPECT_EQ(WhyNot(each), "") << each.first;
}

TEST(Reachability, CountsWhatEffectsDoButNotThoseOfAPropThatIsNowhere) {
  const std::string goals = R"("goals": [{"event": "rang", "count": 1}, {"itemId": 4, "count": 9},
                                         {"monsterId": 3, "count": 1}, {"placeId": 11}])";
  const std::string bell = R"(, "props": [{"id": 1, "onUse": [{"customEvent": "rang"},
      {"give": {"itemId": 4}}, {"spawn": {"monsterId": 3}}, {"teleport": {"to": {"x": 4, "y": 0}}}]}])";
  const std::string kit = R"(, "consumables": [{"id": 9, "effects": [{"spawn": {"propId": 1}}]}])";
  EXPECT_THAT(WhyNot({"", goals, kEasy, bell}), testing::StartsWith("it needs the event"));
  EXPECT_EQ(WhyNot({"", goals, kEasy, bell + kit}), "");
}

TEST(Reachability, ATeleportDoesNotPassAWallSinceTheRoomSendsThePlayerToTheStart) {
  const std::string scroll =
      R"(, "consumables": [{"id": 9, "effects": [{"teleport": {"to": {"x": 7, "y": 0}}}]}])";
  EXPECT_THAT(WhyNot({"", Needs(R"("npcId": 2)"), kEasy, scroll}),
              EndsWith("no path or portal leads"));
}

TEST(Reachability, NothingAppearsBehindAPortalWhereItCouldAppearWithinReach) {
  const ContentPtr content = Parse(R"({"maps": [{"id": 1, "start": {"x": 0, "y": 0},
      "portals": [{"x": 2, "y": 0, "toMap": 1, "to": {"x": 0, "y": 0}}]}]})",
                                   {"........"});
  for (uint64_t random = 0; random < 50; ++random) {
    EXPECT_LT(content->start_map()->PickCell({}, random, [](Cell) { return true; })->x, 2);
  }
}

TEST(Reachability, CountsWhatMatchesPay) {
  EXPECT_EQ(
      WhyNot({"", R"("goals": [{"event": "won", "count": 1}, {"itemId": 4, "count": 9}])", kEasy,
              R"(, "modes": [{"name": "m", "mapId": 3, "lateRole": "a",
          "roles": [{"name": "a", "win": {"events": ["won"]}, "lose": {"reward": {"itemId": 4}}}],
          "phases": [{"name": "wait", "seconds": 1},
                     {"name": "play", "seconds": 1, "deal": [{"role": "a"}], "winnerAtDeadline": "a"},
                     {"name": "end", "seconds": 1}]}])"}),
      "");
}

TEST(Reachability, WithNoWorldOnlyItemsLevelsAndEventsCanBeLacking) {
  EXPECT_EQ(WhyNot({"", Holds(3, 1) + R"(, "turnInNpcId": 3)"}, Travel::kAnywhere), "");
  EXPECT_THAT(WhyNot({"", Holds(4, 1)}, Travel::kAnywhere),
              EndsWith("nothing drops, sells or rewards"));
}

TEST(Reachability, LoadingWarnsButNotOfAQuestThatWasClosedOnPurpose) {
  EXPECT_THAT(
      Messages(LoadFiles({{"Map_001.txt", kSmallMap},
                          {"Map_002.txt", kSmallMap},
                          {"StatData.json", kStats},
                          {"NpcData.json", R"({"npcs": [{"id": 1, "quests": [1, 2, 3]}]})"},
                          {"QuestData.json", R"({"enters": [{"id": 1, "goals": 1, "enabled": false},
                                        {"id": 2, "goals": 1, "demandQuest": 1},
                                        {"id": 3, "goals": 2}]})"}})),
      ElementsAre("QuestData.json:2: warning: quest 2 cannot be finished: it needs quest 1, which "
                  "is not enabled"));
}

TEST(Reachability, ALongChainIsOrderedAndItsExplanationStaysShort) {
  constexpr int kQuests = 2000;
  const auto chain = [](bool last_enabled) {
    std::string ids;
    std::string quests;
    for (int id = 1; id <= kQuests; ++id) {
      absl::StrAppend(&ids, id, ",");
      absl::StrAppendFormat(&quests, R"({"id": %d, "goals": 1, "demandQuest": %d, "enabled": %s},)",
                            id, id == kQuests ? 0 : id + 1,
                            id < kQuests || last_enabled ? "true" : "false");
    }
    return Parse(
        absl::StrFormat(R"({"npcs": [{"id": 1, "quests": [%s]}], "enters": [%s]})", ids, quests));
  };
  const std::vector<QuestId> order = Reachability(*chain(true)).order();
  EXPECT_EQ(order.size(), kQuests);
  EXPECT_TRUE(std::ranges::is_sorted(order, std::greater()));
  EXPECT_THAT(Reachability(*chain(false)).WhyNot(QuestId(1)),
              EndsWith("which needs quest 9, which cannot be finished either"));
}

}  // namespace
}  // namespace madang::content
