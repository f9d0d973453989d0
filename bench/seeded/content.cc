#include "bench/seeded/content.h"

#include <absl/strings/str_join.h>
#include <absl/strings/substitute.h>

#include <algorithm>
#include <array>

#include "bench/realtime/open_map.h"

namespace madang::bench {
namespace {

constexpr int kFinishableQuests = 2000;
constexpr std::array kQuestsOfFirstNpc = {1, 2, 21, 101, 102, 103, 104, 105, 106, 107};

}  // namespace

ContentFiles SeededContent() {
  std::vector<std::string> quests;
  std::vector<int> other_quests;
  const auto add = [&](int id, const char* goal, const char* repeat) {
    quests.push_back(absl::Substitute(
        R"({"id": $0, "title": "The errand numbered $0", "goals": [$1], "repeat": "$2",
            "pages": ["The fields are overrun again.", "Will you clear the east one?"],
            "reward": {"exp": 5, "money": 10, "itemId": 2}})",
        id, goal, repeat));
    if (std::ranges::count(kQuestsOfFirstNpc, id) == 0) other_quests.push_back(id);
  };
  for (int id = 1; id <= kActiveQuests; id += 2) {
    add(id, R"({"monsterId": 2, "count": 1000000})", "Never");
    add(id + 1, R"({"itemId": 3, "count": 1000000})", "Never");
  }
  constexpr char kOneKill[] = R"({"monsterId": 1, "count": 1})";
  add(kActiveQuests + 1, kOneKill, "AtOnce");
  for (int index = 0; index < kFinishableQuests; ++index) {
    add(kFirstFinishedQuest + index, kOneKill, "Never");
  }

  std::vector<std::string> materials;
  for (int id = 2; id <= kBagSlots; ++id) {
    materials.push_back(absl::Substitute(R"({"id": $0, "maxCount": $1, "sellGold": 2})", id,
                                         id == kBagSlots ? 1 : 1'000'000));
  }
  return {{"Map_001.txt", OpenMap(32)},
          {"Map_002.txt", OpenMap(256)},
          {"StatData.json", R"({"stats": [{"level": 1, "maxHp": 100, "attack": 1, "speed": 5}]})"},
          {"QuestData.json", absl::Substitute(R"({"quests": [$0]})", absl::StrJoin(quests, ","))},
          {"ItemData.json",
           absl::Substitute(R"({"weapons": [{"id": 1, "damage": 1}], "materials": [$0]})",
                            absl::StrJoin(materials, ","))},
          {"MonsterData.json", R"({"monsters": [{"id": 1, "stat": {"maxHp": 1}},
                                                {"id": 2, "stat": {"maxHp": 1}}]})"},
          {"NpcData.json", absl::Substitute(R"({"npcs": [{"id": 1, "quests": [$0],
                                          "shop": [{"itemId": 2, "price": 1}]},
                                         {"id": 2, "quests": [$1]}]})",
                                            absl::StrJoin(kQuestsOfFirstNpc, ","),
                                            absl::StrJoin(other_quests, ","))},
          {"WorldData.json", R"({"startMap": 1, "startingKit": [{"itemId": 1000, "count": 100}],
                                 "outside": {"npcs": [1, 2], "monsters": [1, 2], "items": [3]},
                                 "maps": [{"id": 1, "creaturesBlock": false},
                                          {"id": 2, "creaturesBlock": false}]})"}};
}

}  // namespace madang::bench
