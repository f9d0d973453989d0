// The content of the quest tests.

#pragma once

#include <absl/strings/str_replace.h>

#include <utility>
#include <vector>

#include "libs/content/loader/load.h"
#include "tests/stack/must.h"

namespace madang::test {

inline constexpr int32_t kElder = 1;  // Gives every quest, at (1, 0) of the town.
inline constexpr int32_t kSmith = 2;
inline constexpr int32_t kTown = 1;
inline constexpr int32_t kCave = 2;
inline constexpr int32_t kWolf = 0;
inline constexpr int32_t kBoar = 1;
inline constexpr int32_t kHerbItem = 20;

inline constexpr int32_t kHunt = 1;     // 3 wolves, for 100 gold and level 2.
inline constexpr int32_t kPatrol = 2;   // 1 wolf, for 10 gold. Repeats.
inline constexpr int32_t kHerbs = 3;    // 5 herbs, for 7 gold and two swords. Repeats.
inline constexpr int32_t kExplore = 4;  // 5 wolves, 6 boars, the cave and the town.
inline constexpr int32_t kErrand = 5;   // Talk to the smith, 2 fish and a herb. The smith takes it.
inline constexpr int32_t kVeteran = 6;  // Needs level 2, the hunt and the patrol.
inline constexpr int32_t kClosed = 7;

// `edits` replace pieces of the text, as a designer would between two versions.
inline content::ContentPtr QuestGame(
    const std::vector<std::pair<absl::string_view, absl::string_view>>& edits = {}) {
  constexpr char kGame[] = R"({
    "rules": {"maxActiveQuests": 3},
    "stats": [{"level": 1, "totalExp": 0}, {"level": 2, "totalExp": 50}],
    "weapons": [{"id": 1}],
    "materials": [{"id": 20, "maxCount": 99}],
    "monsters": [{"id": 0, "stat": {"maxHp": 1}}, {"id": 1, "stat": {"maxHp": 1}}],
    "maps": [{"id": 1, "npcs": [{"npcId": 1, "x": 1, "y": 0}, {"npcId": 2, "x": 6, "y": 0}]},
             {"id": 2}],
    "npcs": [{"id": 1, "name": "Elder", "quests": [1, 2, 3, 4, 5, 6, 7], "idleLine": "Hm."},
             {"id": 2}],
    "quests": [
      {"id": 1, "goals": [{"monsterId": 0, "count": 3}], "reward": {"exp": 50, "money": 100},
       "title": "Hunt", "pages": ["One", "<b>둘</b>"], "acceptLine": "Go", "refuseLine": "Pity",
       "notYetLine": "More", "clearLine": "Thanks"},
      {"id": 2, "repeat": "AtOnce", "goals": [{"monsterId": 0, "count": 1}],
       "reward": {"money": 10}},
      {"id": 3, "repeat": "AtOnce", "goals": [{"itemId": 20, "count": 5}],
       "reward": {"money": 7, "items": [{"itemId": 1, "count": 2}]}},
      {"id": 4, "goals": [{"monsterId": 0, "count": 5}, {"monsterId": 1, "count": 6},
                          {"placeId": 2}, {"placeId": 1}]},
      {"id": 5, "turnInNpcId": 2,
       "goals": [{"npcId": 2}, {"event": "fish", "count": 2}, {"itemId": 20, "count": 1}]},
      {"id": 6, "minLevel": 2, "prerequisites": [1, 2], "goals": [{"monsterId": 1, "count": 10}]},
      {"id": 7, "enabled": false, "goals": [{"monsterId": 1, "count": 1}]}
    ]})";
  return Must(content::ParseContent(absl::StrReplaceAll(kGame, edits), {"........", "...."}));
}

}  // namespace madang::test
