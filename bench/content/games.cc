#include "bench/content/games.h"

#include <absl/functional/function_ref.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <cmath>

namespace madang::bench {
namespace {

// Past item 1000, which is money.
constexpr int kFirstItem = 2000;
constexpr int kPerNpc = 10;
constexpr int kSmallSide = 32;

// Entries 1 to `count`.
std::string List(int count, absl::FunctionRef<std::string(int)> entry) {
  std::string list = "[";
  for (int index = 1; index <= count; ++index) {
    absl::StrAppend(&list, index > 1 ? "," : "", entry(index));
  }
  return list + "]";
}

// Pillars, which leave the even rows and columns open.
bool IsWall(int x, int y) { return x % 4 == 1 && y % 4 == 1; }

std::string TextMap(int side) {
  std::string text = absl::StrFormat("0\n%d\n0\n%d\n", side - 1, side - 1);
  for (int y = side - 1; y >= 0; --y) {
    for (int x = 0; x < side; ++x) text += IsWall(x, y) ? '1' : '0';
    text += '\n';
  }
  return text;
}

std::string TiledMap(int side) {
  const std::string layers = List(3, [&](int layer) {
    const std::string data = List(side * side, [&](int place) {
      const bool wall = layer == 2 && IsWall((place - 1) % side, side - 1 - (place - 1) / side);
      return wall ? " 1" : absl::StrCat(" ", 2 + place % 200);
    });
    return absl::StrFormat(R"({"type": "tilelayer", "width": %d, "height": %d, "data": %s})", side,
                           side, data);
  });
  return absl::StrFormat(R"({"width": %d, "height": %d, "tilewidth": 32, "tileheight": 32,
  "tilesets": [{"firstgid": 1, "tiles": [
    {"id": 0, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}],
  "layers": %s})",
                         side, side, layers);
}

// As the course's files write one, with quoted numbers and all of its text.
std::string Quest(const Shape& shape, int id, int count) {
  const bool buys = shape.shopping && id <= count / 2;
  const int earlier = shape.chain               ? (buys ? 0 : (id + 1) % (count + 1))
                      : (id - 1) % kPerNpc == 0 ? 0
                                                : id - 1;
  const std::string goal =
      buys ? absl::StrFormat(R"({"collectionId": "%d", "count": "1"})", kFirstItem + count)
           : absl::StrFormat(R"({"enemyId": "%d", "count": "3"})", 1 + id % (count / 100));
  return absl::StrFormat(R"(
    {
      "id": "%1$d", "questTitle": "Errand %1$d", "demandLevel": "1", "demandQuest": "%2$d",
      "isRepeated": "false", "enabled": true,
      "questDescription": ["The fields are overrun again.", "Will you clear the east one?"],
      "questAcceptString": "Good. Take the <color=red>east</color> road.",
      "questRefuseString": "Another day, then.", "questNonClearString": "I still hear them.",
      "questClearString": "Quiet at last. This is yours.", "questSummary": "Clear field %1$d",
      "goals": [%3$s, %4$s],
      "reward": {"exp": "5", "money": "10", "itemId": "%5$d"}%6$s
    })",
                         id, earlier, goal,
                         shape.faulty ? R"({"event": "never", "count": 1})" : R"({"placeId": 1})",
                         kFirstItem + (id == count ? 1 : id),
                         shape.faulty ? absl::StrFormat(R"(, "note%d": 1)", id) : "");
}

std::string Item(int id) {
  return absl::StrFormat(R"(
    {"id": "%1$d", "name": "Sword %1$d", "description": "It has seen use.", "weaponType": "Sword",
     "damage": "7", "sellGold": "0", "requirementLevel": "1", "iconPath": "Items/Sword%1$d"})",
                         id);
}

std::string Npc(const Shape& shape, int id, int count) {
  const std::string quests =
      List(kPerNpc, [&](int each) { return absl::StrCat((id - 1) * kPerNpc + each); });
  // In reach only when the last of the other quests has paid.
  const std::string ware =
      absl::StrFormat(R"({"itemId": %d, "price": %d})", kFirstItem + count, count / 2 * 10);
  return absl::StrFormat(R"(
    {"id": %1$d, "name": "Farmer %1$d", "npcQuestLists": %2$s, "npcSellLists": [%3$s]})",
                         id, quests, shape.shopping ? ware : "");
}

std::string Monster(int id) {
  return absl::StrFormat(R"(
    {"id": %d, "stat": {"maxHp": 30, "attack": 2, "defence": 0, "speed": 3, "exp": 6},
     "rewards": [{"probability": 10, "itemId": %d}]})",
                         id, kFirstItem + id);
}

// The NPCs and monsters are dealt out to the maps, and each map leads to the next.
std::string MapEntry(int id, int maps, int side, int count) {
  const auto share = [&](int all) { return (all + maps - id) / maps; };
  const std::string npcs = List(share(count / kPerNpc), [&](int each) {
    return absl::StrFormat(R"({"npcId": %d, "x": %d, "y": %d})", id + (each - 1) * maps,
                           each * 2 % side, 2 + each * 2 / side * 2);
  });
  const std::string spawns = List(share(count / 100), [&](int each) {
    return absl::StrFormat(R"({"monsterId": %d, "count": 3})", id + (each - 1) * maps);
  });
  return absl::StrFormat(R"(
    {"id": %d, "npcs": %s, "spawns": %s,
     "portals": [{"x": 4, "y": 0, "toMap": %d, "to": {"x": 8, "y": 0}}]})",
                         id, npcs, spawns, id % maps + 1);
}

}  // namespace

std::vector<Shape> Shapes() {
  return {{.name = "plain"},
          {.name = "chain", .chain = true},
          {.name = "shop", .chain = true, .shopping = true},
          {.name = "maps", .many_maps = true},
          {.name = "tiled", .tiled = true},
          {.name = "warnings", .chain = true, .faulty = true}};
}

ContentFiles GenerateGame(const Shape& shape, int count) {
  const double cells = 1024.0 * 1024 * count / 10'000;
  // Even, so that the NPCs keep off the pillars.
  const int side =
      shape.many_maps ? kSmallSide : static_cast<int>(std::lround(std::sqrt(cells) / 2)) * 2;
  const int maps = static_cast<int>(std::lround(cells / side / side));
  const auto file = [](const char* key, const std::string& list) {
    return absl::StrFormat("{\"%s\": %s}\n", key, list);
  };
  ContentFiles files = {
      {"QuestData.json",
       file("quests", List(count, [&](int id) { return Quest(shape, id, count); }))},
      {"ItemData.json", file("weapons", List(count, [](int id) { return Item(kFirstItem + id); }))},
      {"NpcData.json",
       file("npcs", List(count / kPerNpc, [&](int id) { return Npc(shape, id, count); }))},
      {"MonsterData.json", file("monsters", List(count / 100, Monster))},
      {"WorldData.json",
       file("maps", List(maps, [&](int id) { return MapEntry(id, maps, side, count); }))},
      {"SkillData.json",
       file("skills", R"([{"id": 1, "type": "SkillAuto", "damage": 5, "cooldown": 1}])")},
      {"StatData.json",
       file("stats", R"([{"level": 1, "maxHp": 100, "attack": 10, "speed": 5}])")}};
  for (int id = 1; id <= maps; ++id) {
    files[absl::StrFormat("Map_%03d.%s", id, shape.tiled ? "tmj" : "txt")] =
        shape.tiled ? TiledMap(side) : TextMap(side);
  }
  return files;
}

}  // namespace madang::bench
