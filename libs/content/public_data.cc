#include "libs/content/public_data.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <google/protobuf/reflection.h>

#include <utility>
#include <vector>

#include "libs/base/check.h"
#include "libs/content/parse/schema.h"

namespace madang::content {
namespace {

// Each message's public fields.
constexpr std::pair<absl::string_view, absl::string_view> kPublic[] = {
    {"GameData", "quests npcs items monsters skills maps start_map rules modes props"},
    {"Rules", "reach view_range bag_slots max_active_quests max_prop_state_bytes"},
    {"Area", "x y width height"},
    {"ItemCount", "item_id count"},
    {"ClientField", "name value"},

    {"Quest",
     "id title min_level prerequisites repeat goals reward turn_in_npc_id time_limit_seconds "
     "enabled summary detail location goal_text npc_icon_path item_icon_path client_fields"},
    {"Goal", "kind monster_id item_id place_id npc_id event count text"},
    {"Reward", "exp money items choices"},
    {"Npc", "id name quests shop prefab client_fields"},
    {"ShopEntry", "item_id price"},

    {"Item",
     "id kind name slot max_count sell_gold requirement_level weapon_type damage armor_type "
     "defence consumable_type heal_val restores description icon_path client_fields"},
    {"Monster", "id name stat prefab client_fields"},
    {"MonsterStats", "level"},
    {"Skill",
     "id name type cooldown_seconds mp_cost projectile duration_seconds description icon_path "
     "prefab client_fields"},
    {"Projectile", "name speed range prefab"},
    {"Prop", "id name item_id portable cooldown_seconds prefab client_fields"},

    {"Map", "id name directions creatures_block pvp npcs zones portals client_fields"},
    {"NpcPlace", "npc_id x y"},
    {"Zone", "id name area"},
    {"Portal", "x y to_map"},

    {"Mode", "name title map_id min_players max_players roles late_role phases client_fields"},
    {"Role", "name"},
    {"Phase", "name seconds rules walls_block_sight endings winner_at_deadline"},
    {"RoleRule", "role speed_percent skills uses_props uses_items muted"},
    {"Ending", "when_no winner"},
};

using Fields = absl::flat_hash_set<const FieldDescriptor*>;

Fields PublicFields() {
  const auto& file = *v1::GameData::descriptor()->file();
  Fields fields;
  for (const auto& [type, names] : kPublic) {
    for (const absl::string_view name : absl::StrSplit(names, ' ')) {
      const FieldDescriptor* field =
          file.pool()->FindFieldByName(absl::StrCat(file.package(), ".", type, ".", name));
      CHECK(field != nullptr);
      fields.insert(field);
    }
  }
  return fields;
}

// An unknown key such as "rewards.0.chance" is as secret as the field that it was found in.
void StripClientFields(const Fields& shown, Message& owner, const FieldDescriptor* field) {
  const auto list =
      owner.GetReflection()->GetMutableRepeatedFieldRef<v1::ClientField>(&owner, field);
  std::vector<v1::ClientField> kept;
  v1::ClientField scratch;
  for (int i = 0; i < list.size(); ++i) {
    const v1::ClientField& each = list.Get(i, &scratch);
    const std::string outermost = each.name().substr(0, each.name().find('.'));
    const FieldDescriptor* home = FindField(owner.GetDescriptor(), outermost);
    if (home == nullptr || shown.contains(home)) kept.push_back(each);
  }
  list.CopyFrom(kept);
}

void Strip(const Fields& shown, Message& message) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> present;
  reflection.ListFields(message, &present);
  for (const FieldDescriptor* field : present) {
    if (!shown.contains(field)) {
      reflection.ClearField(&message, field);
    } else if (field == ClientFieldsField(message.GetDescriptor())) {
      StripClientFields(shown, message, field);
    } else if (field->message_type() != nullptr && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        Strip(shown, *reflection.MutableRepeatedMessage(&message, field, i));
      }
    } else if (field->message_type() != nullptr) {
      Strip(shown, *reflection.MutableMessage(&message, field));
    }
  }
}

}  // namespace

v1::GameData PublicData(const v1::GameData& data) {
  v1::GameData copy = data;
  Strip(PublicFields(), copy);
  return copy;
}

}  // namespace madang::content
