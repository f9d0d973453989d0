#include "libs/content/loader/normalize.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "libs/content/loader/built_in_effects.h"

namespace madang::content {
namespace {

constexpr int32_t kDefaultSpawnCount = 3;

void NormalizeItem(Item& item) {
  if (item.kind() == v1::ITEM_KIND_WEAPON) item.set_slot("weapon");
  if (item.kind() == v1::ITEM_KIND_ARMOR) {
    const std::string type = FoldText(item.armor_type());
    item.set_slot(type.empty() ? "armor" : type);
  }
  if (!item.slot().empty()) item.set_max_count(1);
}

void NormalizeMonster(Monster& monster, const Rules& rules, const Origins& origins) {
  v1::MonsterStats& stat = *monster.mutable_stat();
  if (stat.max_hp() == 0) stat.set_max_hp(stat.hp());
  if (stat.hp() == 0) stat.set_hp(stat.max_hp());
  if (!origins.IsWritten(monster, Monster::kNoticeRangeFieldNumber)) {
    monster.set_notice_range(rules.notice_range());
  }
  if (!origins.IsWritten(monster, Monster::kGiveUpRangeFieldNumber)) {
    monster.set_give_up_range(rules.give_up_range());
  }
  if (!origins.IsWritten(monster, Monster::kRespawnSecondsFieldNumber)) {
    monster.set_respawn_seconds(rules.monster_respawn_seconds());
  }
}

void FillShopPrices(Draft& draft) {
  absl::flat_hash_map<int32_t, int64_t> prices;
  for (const Item& item : draft.data.items()) prices[item.id()] = item.sell_gold();
  for (Npc& npc : *draft.data.mutable_npcs()) {
    for (v1::ShopEntry& entry : *npc.mutable_shop()) {
      if (draft.origins.IsWritten(entry, v1::ShopEntry::kPriceFieldNumber)) continue;
      entry.set_price(prices[entry.item_id()]);
    }
  }
}

void FillPlayerSkills(v1::GameData& data) {
  absl::flat_hash_set<int32_t> of_others;
  for (const Monster& monster : data.monsters()) {
    of_others.insert(monster.skills().begin(), monster.skills().end());
  }
  for (const v1::Mode& mode : data.modes()) {
    for (const v1::Phase& phase : mode.phases()) {
      for (const v1::RoleRule& rule : phase.rules()) {
        of_others.insert(rule.skills().begin(), rule.skills().end());
      }
    }
  }
  for (const Skill& skill : data.skills()) {
    if (!of_others.contains(skill.id())) data.add_player_skills(skill.id());
  }
}

// Each NPC's cell depends on its id alone where it can, so adding an NPC moves no other.
void PlaceNpcs(v1::Map& data, Draft& draft) {
  const GameMap map(data, draft.grids.at(data.id()), {});
  absl::flat_hash_set<Cell> taken;
  for (const Npc& npc : draft.data.npcs()) {
    const std::optional<Cell> cell =
        map.PickCell({}, npc.id(), [&](Cell each) { return !taken.contains(each); });
    if (!cell) {
      return draft.report.Warn(draft.origins.Of(npc), Prefix(LabelOf(npc)), "map ", data.id(),
                               " has no cell left for this NPC or those after it");
    }
    taken.insert(*cell);
    v1::NpcPlace& place = *data.add_npcs();
    place.set_npc_id(npc.id());
    place.set_x(cell->x);
    place.set_y(cell->y);
  }
}

void PopulateMaps(Draft& draft) {
  for (v1::Map& map : *draft.data.mutable_maps()) {
    if (map.id() == draft.data.start_map()) PlaceNpcs(map, draft);
    for (const Monster& monster : draft.data.monsters()) {
      v1::Spawn& spawn = *map.add_spawns();
      spawn.set_monster_id(monster.id());
      spawn.set_count(kDefaultSpawnCount);
    }
  }
}

}  // namespace

bool HasWorld(const Draft& draft) {
  return draft.origins.IsWritten(draft.data, v1::GameData::kMapsFieldNumber);
}

void Normalize(Draft& draft) {
  v1::GameData& data = draft.data;
  for (Quest& quest : *data.mutable_quests()) {
    for (Goal& goal : *quest.mutable_goals()) {
      goal.set_kind(KeyOf(goal).kind);
      goal.set_count(std::max<int64_t>(goal.count(), 1));
    }
  }
  for (Item& item : *data.mutable_items()) NormalizeItem(item);
  for (Monster& monster : *data.mutable_monsters()) {
    NormalizeMonster(monster, data.rules(), draft.origins);
  }
  FillShopPrices(draft);
  AddBuiltInEffects(data);
  data.mutable_stats(0)->set_total_exp(0);
  if (!draft.origins.IsWritten(data, v1::GameData::kPlayerSkillsFieldNumber)) {
    FillPlayerSkills(data);
  }
  if (!data.maps().empty() && !draft.origins.IsWritten(data, v1::GameData::kStartMapFieldNumber)) {
    data.set_start_map(data.maps(0).id());
  }
  if (!HasWorld(draft)) PopulateMaps(draft);
}

}  // namespace madang::content
