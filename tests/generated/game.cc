#include "tests/generated/game.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <json/json.h>

#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "tests/generated/terrain.h"

namespace madang::test {
namespace {

using Json::Value;

constexpr int kMonsters = 3;  // Monster n drops item n.
constexpr int kNpcs = 4;
constexpr int kExpPerLevel = 10;
constexpr int kLevels = 40;
constexpr int kPrice = 6;
// Enough for two goals of two stacks each, two keepsakes and something to sell.
constexpr int kLeastBagSlots = 7;
constexpr int kMostKeepsakes = 2;

// Items.
constexpr int kJunk = 10, kWare = 11, kHeirloom = 12, kGoods = 13, kToken = 14, kSword = 15,
              kTonic = 16, kNoSource = 17, kFirstKeepsake = 20;
// NPCs, monsters, places and items that are out of reach each in their way.
constexpr int kInVault = 90, kOnIsland = 91, kNowhere = 92;

// Where experience, or money, comes from.
enum class Source : uint8_t { kKills, kChore, kOneTimeRewards, kSales };

Value Object(std::initializer_list<std::pair<const char*, Value>> members) {
  Value object(Json::objectValue);
  for (const auto& [key, value] : members) object[key] = value;
  return object;
}

Value At(Cell cell, Value object = {}) {
  object["x"] = cell.x;
  object["y"] = cell.y;
  return object;
}

Value Some(const char* key, int id, int count) { return Object({{key, id}, {"count", count}}); }

class Generator {
 public:
  explicit Generator(uint32_t seed) : dice_(seed) {
    std::iota(free_ids_.begin(), free_ids_.end(), 1);
  }

  Game Generate() {
    AddMaps();
    AddItems();
    AddMonsters();
    AddNpcs();
    AddPlayer();
    AddChore();
    for (int count = dice_.Between(5, 7); count > 0; --count) AddSoundQuest();
    for (int count = dice_.Between(1, 4); count > 0; --count) PlantFault();

    for (const auto& [id, quest] : quests_) files_["QuestData.json"]["quests"].append(quest);
    for (const auto& [id, npc] : npcs_) files_["NpcData.json"]["npcs"].append(npc);
    for (const auto& [id, map] : maps_) world()["maps"].append(map);
    for (const auto& [name, json] : files_) game_.files[name] = json.toStyledString();
    return game_;
  }

 private:
  Value& world() { return files_["WorldData.json"]; }
  int AnyMap() { return dice_.Between(1, map_count_); }
  int AnyNpc() { return dice_.Between(1, kNpcs); }

  // A cell of its own.
  void Place(int map, const char* list, const Value& thing) {
    maps_[map][list].append(At(dice_.Take(terrain_[map].floor), thing));
  }

  void AddPortal(int from, int to) {
    maps_[from]["portals"].append(
        At(dice_.Take(terrain_[from].doors),
           Object({{"toMap", to}, {"to", At(dice_.Pick(terrain_[to].floor))}})));
  }

  void AddMap(int id) {
    Terrain& terrain = terrain_[id] = MakeTerrain(dice_);
    game_.files[absl::StrFormat("Map_%03d.txt", id)] = terrain.text;
    maps_[id] = Object({{"id", id},
                        {"directions", dice_.Pick<int>({4, 8})},
                        {"creaturesBlock", dice_.OneIn(2)},
                        {"start", At(dice_.Take(terrain.floor))}});
  }

  void AddMaps() {
    for (int id = 1; id <= map_count_; ++id) {
      AddMap(id);
      const Value area =
          At(dice_.Take(terrain_[id].floor), Object({{"width", dice_.Between(1, 2)}}));
      maps_[id]["zones"].append(Object({{"id", 100 + id}, {"area", area}}));
    }
    AddMap(kOnIsland);
    AddPortal(kOnIsland, 1);
    for (int id = 1; id <= map_count_; ++id) {
      AddPortal(id, id % map_count_ + 1);
      if (dice_.OneIn(2)) AddPortal(id, AnyMap());
    }
    world()["startMap"] = AnyMap();
    maps_[1]["zones"].append(Object({{"id", kInVault}, {"area", At(terrain_[1].vault[0])}}));

    Value bell = Object({{"id", 1}, {"cooldown", 0.05}});
    bell[dice_.Pick<const char*>({"onUse", "onGrab", "onRelease"})]["customEvent"] = "rang";
    files_["PropData.json"]["props"].append(bell);
    Place(AnyMap(), "props", Object({{"propId", 1}}));
  }

  void AddItem(const char* kind, int id, Value item) {
    item["id"] = id;
    if (!item.isMember("sellGold")) item["sellGold"] = 0;
    files_["ItemData.json"][kind].append(item);
  }

  void AddItems() {
    for (const int id : {1, 2, 3, kGoods, kToken, kNoSource, kInVault, kOnIsland, kNowhere}) {
      AddItem("materials", id, Object({{"maxCount", dice_.Pick<int>({2, 3, 99})}}));
    }
    AddItem("materials", kJunk, Object({{"maxCount", 1}}));
    AddItem("materials", kWare, Object({{"maxCount", 5}, {"sellGold", 2 * kPrice}}));
    AddItem("armors", kHeirloom, Object({{"defence", 1}, {"sellGold", 2 * kPrice}}));
    AddItem("weapons", kSword, Object({{"damage", 2}}));
    AddItem("consumables", kTonic, Object({{"maxCount", 3}, {"healVal", 20}}));
  }

  void AddMonster(int id, int exp) {
    Value monster = Object({{"id", id},
                            {"stat", Object({{"maxHp", dice_.Between(5, 25)},
                                             {"attack", dice_.Between(0, 8)},
                                             {"defence", dice_.Between(0, 2)},
                                             {"speed", dice_.Pick<int>({0, 2, 6})},
                                             {"exp", exp}})}});
    const auto drop = [&](int item, int count, int percent) {
      monster["rewards"].append(
          Object({{"itemId", item}, {"count", count}, {"probability", percent}}));
    };
    drop(id, dice_.Between(1, 2), dice_.Between(60, 100));
    drop(dice_.Pick<int>({kJunk, kTonic}), 1, dice_.Between(0, 40));
    if (id == 1 && money_ == Source::kKills) drop(kMoney.value(), kPrice - 1, 90);
    if (id == 1 && money_ == Source::kSales) drop(kWare, 1, 90);
    files_["MonsterData.json"]["monsters"].append(monster);
  }

  void AddMonsters() {
    for (int id = 1; id <= kMonsters; ++id) {
      AddMonster(id, exp_ == Source::kKills ? dice_.Between(4, 12) : 0);
      const int map = AnyMap();
      Value spawn = Some("monsterId", id, dice_.Between(1, 2));
      // An area may take in walls and pockets.
      const Value size = Object({{"width", dice_.Between(1, 3)}, {"height", dice_.Between(1, 3)}});
      if (!dice_.OneIn(3)) spawn["area"] = At(dice_.Take(terrain_[map].floor), size);
      maps_[map]["spawns"].append(spawn);
    }
    for (const int id : {kInVault, kOnIsland, kNowhere}) AddMonster(id, 1000);
    maps_[1]["spawns"].append(
        Object({{"monsterId", kInVault}, {"area", At(terrain_[1].vault[1])}}));
    maps_[kOnIsland]["spawns"].append(Object({{"monsterId", kOnIsland}}));
  }

  void AddNpcs() {
    for (const int id : {1, 2, 3, 4, kInVault, kOnIsland}) npcs_[id]["id"] = id;
    for (int id = 1; id <= kNpcs; ++id) Place(AnyMap(), "npcs", Object({{"npcId", id}}));
    Place(kOnIsland, "npcs", Object({{"npcId", kOnIsland}}));
    maps_[1]["npcs"].append(At(terrain_[1].vault[2], Object({{"npcId", kInVault}})));

    const int cheap = AnyNpc();
    npcs_[cheap]["shop"].append(Object({{"itemId", kGoods}, {"price", kPrice}}));
    npcs_[cheap % kNpcs + 1]["shop"].append(Object({{"itemId", kGoods}, {"price", 3 * kPrice}}));
    npcs_[kInVault]["shop"].append(Object({{"itemId", kGoods}, {"price", 1}}));
  }

  void AddPlayer() {
    files_["SkillData.json"]["skills"] =
        Object({{"id", 1}, {"type", "SkillAuto"}, {"cooldown", 0.05}, {"damage", 0}});
    files_["StatData.json"]["stats"] =
        Object({{"level", 1}, {"maxHp", 60}, {"attack", 10}, {"speed", 100}});
    for (int level = 1; level < kLevels; ++level) {
      files_["ExpData.json"]["exps"].append(
          Object({{"level", level}, {"requiredExp", kExpPerLevel}}));
    }
    const int slots = kLeastBagSlots + dice_.Between(0, 2);
    world()["rules"] = Object({{"reach", dice_.Between(1, 2)},
                               {"bagSlots", slots},
                               {"noticeRange", dice_.Between(0, 3)},
                               {"monsterRespawnSeconds", 0.3},
                               {"playerRespawnSeconds", 0.1}});
    world()["startingKit"].append(Some("itemId", kSword, 1));
    // A full bag sends rewards to the mailbox.
    if (!dice_.OneIn(3)) world()["startingKit"].append(Some("itemId", kJunk, slots + 1));
  }

  // Ids are drawn, so that their order says nothing about the order of play.
  Value& NewQuest(int giver) {
    const int id = dice_.Take(free_ids_);
    npcs_[giver]["quests"].append(id);
    return quests_[id] = Object({{"id", id}});
  }

  Value& NewErrand(int giver) {
    Value& quest = NewQuest(giver);
    quest["goals"].append(Object({{"npcId", AnyNpc()}}));
    return quest;
  }

  // It may be the only source of experience, of money and of tokens.
  void AddChore() {
    const int npc = AnyNpc();
    Value& chore = NewQuest(npc);
    chore["repeat"] = "AtOnce";
    chore["goals"].append(Object({{"npcId", npc}}));
    if (exp_ == Source::kChore) chore["reward"]["exp"] = kExpPerLevel - 1;
    if (money_ == Source::kChore) chore["reward"]["money"] = kPrice + 1;
    chore["reward"]["choices"].append(Some("itemId", kJunk, 1));
    chore["reward"]["choices"].append(Some("itemId", kToken, 1));
  }

  // Where money is scarce, a quest of its own pays for exactly `count` goods.
  void Fund(int count) {
    if (money_ != Source::kOneTimeRewards) return;
    Value& reward = NewErrand(AnyNpc())["reward"];
    const int heirlooms = dice_.Between(0, count);
    reward["money"] = (count - heirlooms) * kPrice;
    if (heirlooms > 0) reward["items"].append(Some("itemId", kHeirloom, heirlooms));
  }

  // An item that only one earlier quest pays, which is not named as a prerequisite.
  Value Keepsake() {
    const int id = kFirstKeepsake + keepsakes_++;
    AddItem("materials", id, Object({{"maxCount", 9}}));
    Value& reward = quests_[dice_.Pick(sound_)]["reward"];
    const Value some = Some("itemId", id, dice_.Between(1, 3));
    if (reward.isMember("choices") || dice_.OneIn(2)) return reward["items"].append(some);
    reward["choices"].append(Some("itemId", kTonic, 1));
    return reward["choices"].append(some);
  }

  // Null if the game has run out of this kind.
  Value HoldGoal(int kind) {
    const int count = dice_.Between(1, 3);
    switch (kind) {
      case 0:
        return Some("itemId", dice_.Between(1, kMonsters), count);
      case 1:
        Fund(count);
        return Some("itemId", kGoods, count);
      case 2:
        Fund(1);
        return Some("itemId", kMoney.value(), kPrice);
      case 3:
        return Some("itemId", kToken, count);
      case 4:
        return std::exchange(sword_is_free_, false) ? Some("itemId", kSword, 1) : Value();
      default:
        return keepsakes_ < kMostKeepsakes && !sound_.empty() ? Keepsake() : Value();
    }
  }

  Value DeedGoal(int kind) {
    switch (kind) {
      case 0:
        return Some("monsterId", dice_.Between(1, kMonsters), dice_.Between(1, 2));
      case 1:
        return Object({{"placeId", AnyMap()}});
      case 2:
        return Object({{"placeId", 100 + AnyMap()}});
      case 3:
        return Object({{"npcId", AnyNpc()}});
      default:
        return Object({{"event", "rang"}, {"count", dice_.Between(1, 2)}});
    }
  }

  void AddSoundQuest() {
    Value& quest = NewQuest(AnyNpc());
    std::vector<int> holds = {0, 1, 2, 3, 4, 5};
    std::vector<int> deeds = {0, 1, 2, 3, 4};
    const int hold_count = dice_.Between(0, 2);
    for (int index = 0; index < hold_count; ++index) {
      if (const Value goal = HoldGoal(dice_.Take(holds)); !goal.isNull())
        quest["goals"].append(goal);
    }
    for (int count = dice_.Between(quest["goals"].empty() ? 1 : 0, 2); count > 0; --count) {
      quest["goals"].append(DeedGoal(dice_.Take(deeds)));
    }

    std::vector<int> earlier = sound_;
    while (!earlier.empty() && dice_.OneIn(2)) quest["prerequisites"].append(dice_.Take(earlier));
    if (dice_.OneIn(3)) quest["turnInNpcId"] = AnyNpc();
    if (dice_.OneIn(2)) {
      quest["minLevel"] = exp_ == Source::kOneTimeRewards ? level() : level() + dice_.Between(0, 2);
    }
    const int exp = dice_.Between(0, 8);
    quest["reward"]["exp"] = exp;
    rewarded_exp_ += exp;
    sound_.push_back(quest["id"].asInt());
  }

  // With the rewards so far.
  int level() const { return 1 + rewarded_exp_ / kExpPerLevel; }

  // A quest that is sound but for one thing. What it would pay must not count.
  Value& NewFault(int giver, const std::string& cause) {
    Value& quest = NewErrand(giver);
    quest["reward"] = Object({{"exp", 1000}, {"money", 1000}});
    game_.faults[QuestId(quest["id"].asInt())] = cause;
    return quest;
  }

  void PlantGoal(const Value& goal, const std::string& cause) {
    NewFault(AnyNpc(), cause)["goals"].append(goal);
  }

  void PlantCircle() {
    Value& first = NewFault(AnyNpc(), "and that is a circle");
    Value& second = NewFault(AnyNpc(), "and that is a circle");
    first["prerequisites"].append(second["id"]);
    second["prerequisites"].append(first["id"]);
  }

  void PlantLevel() {
    const bool scarce = exp_ == Source::kOneTimeRewards;
    NewFault(AnyNpc(), scarce ? absl::StrCat("the experience to be had ends at level ", level())
                              : absl::StrCat("levels end at ", kLevels))["minLevel"] =
        (scarce ? level() : kLevels) + 1;
  }

  void PlantFollower() {
    if (game_.faults.empty()) PlantCircle();
    const auto [earlier, cause] = *game_.faults.rbegin();
    NewFault(AnyNpc(), cause)["prerequisites"].append(earlier.value());
  }

  void PlantFault() {
    const int far = dice_.Pick<int>({kInVault, kOnIsland});
    const std::string cut_off =
        absl::StrCat("on map ", far == kInVault ? 1 : far, " where no path or portal leads");
    const char* by = dice_.Pick<const char*>({"monsterId", "itemId"});
    dice_.Pick<std::function<void()>>({
        [&] { PlantCircle(); },
        [&] { PlantLevel(); },
        [&] { PlantFollower(); },
        [&] { NewFault(far, cut_off); },
        [&] { NewFault(AnyNpc(), cut_off)["turnInNpcId"] = far; },
        [&] { PlantGoal(Object({{"placeId", far}}), "which no path or portal leads to"); },
        [&] { PlantGoal(Some(by, far, 1), cut_off); },
        [&] { PlantGoal(Some(by, kNowhere, 1), "which spawns on no map"); },
        [&] { PlantGoal(Some("itemId", kNoSource, 1), "which nothing drops, sells or rewards"); },
    })();
  }

  Dice dice_;
  const int map_count_ = dice_.Between(2, 4);
  const Source exp_ = dice_.Pick<Source>({Source::kKills, Source::kChore, Source::kOneTimeRewards});
  const Source money_ =
      dice_.Pick<Source>({Source::kKills, Source::kChore, Source::kOneTimeRewards, Source::kSales});

  Game game_;
  std::map<std::string, Value> files_;
  std::map<int, Terrain> terrain_;
  std::map<int, Value> maps_;
  std::map<int, Value> npcs_;
  std::map<int, Value> quests_;
  std::vector<int> free_ids_ = std::vector<int>(60);
  // The quests that others may build on.
  std::vector<int> sound_;
  int rewarded_exp_ = 0;
  int keepsakes_ = 0;
  bool sword_is_free_ = true;
};

}  // namespace

Game GenerateGame(uint32_t seed) { return Generator(seed).Generate(); }

}  // namespace madang::test
