#include "services/room/sim/items.h"

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/combat.h"
#include "services/room/sim/effects.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/reach.h"

namespace madang::sim {
namespace {

absl::Status CheckUsesItems(const World& world, const Player& player) {
  RETURN_IF_ERROR(CheckAlive(player));
  if (RulesOf(world, player).uses_items) return absl::OkStatus();
  return Refuse(REASON_NOT_ALLOWED_NOW, "your role cannot use items now");
}

void AddLoot(World& world, const content::v1::Loot& line, Cell cell, const Player* killer) {
  const content::Rules& rules = world.content->rules();
  const Look look = {.cell = cell, .owner = killer == nullptr ? kNobody : killer->body->id};
  Loot& loot = AddRow(world.loot, Create(world, v1::ENTITY_KIND_LOOT, line.item_id(), look));
  loot.count = line.count();
  loot.free_at = world.now + Seconds(rules.loot_owner_seconds());
  loot.expires_at = world.now + Seconds(rules.loot_seconds());
}

}  // namespace

absl::Status StartPickUp(World& world, Player& player, uint32_t seq, EntityId loot_id) {
  RETURN_IF_ERROR(CheckUsesItems(world, player));
  ASSIGN_OR_RETURN(const Entity* body, Reach(world, player, loot_id, v1::ENTITY_KIND_LOOT));
  Loot& loot = world.loot[body->row];
  if (body->look.owner != kNobody && body->look.owner != player.body->id) {
    return Refuse(REASON_LOOT_NOT_YOURS, "the loot is still kept for its killer");
  }
  if (loot.reserved) return Refuse(REASON_LOOT_NOT_YOURS, "the loot is being picked up");
  loot.reserved = true;
  Ask(world, player, PickUp{seq, loot_id, ItemId(body->content_id), loot.count});
  return absl::OkStatus();
}

void FinishPickUp(World& world, const PickUp& pick_up, bool taken) {
  Entity* body = Find(world, pick_up.loot);
  CHECK(body != nullptr);  // Reserved loot does not expire.
  world.loot[body->row].reserved = false;
  if (taken) Remove(world, *body);
}

absl::Status StartUseItem(World& world, Player& player, uint32_t seq, ItemId item_id) {
  RETURN_IF_ERROR(CheckUsesItems(world, player));
  const content::Item* item = world.content->FindItem(item_id);
  if (item == nullptr && item_id != kMoney) {
    return Refuse(REASON_UNKNOWN_ITEM, "there is no item ", item_id.value());
  }
  if (item == nullptr || item->kind() != content::v1::ITEM_KIND_CONSUMABLE) {
    return Refuse(REASON_NOT_USABLE, "item ", item_id.value(), " is not a consumable");
  }
  Ask(world, player, UseItem{seq, item_id, player.life, world.content});
  return absl::OkStatus();
}

bool FinishUseItem(World& world, EntityId player_id, const UseItem& use) {
  const Player* player = FindPlayer(world, player_id);
  if (player == nullptr || player->life != use.life || player->travelling) return false;
  if (!CheckUsesItems(world, *player).ok()) return false;
  Announce(world, *player->body,
           {.kind = v1::EVENT_KIND_ITEM_USED, .actor = player_id, .content_id = use.item.value()});
  Source source = SourceOf(world, *player);
  source.content = use.content;
  RunEffects(world, source, use.content->FindItem(use.item)->effects());
  return true;
}

void DropLoot(World& world, Monster& monster, const Player* killer) {
  double total = 0;
  for (const content::v1::Loot& line : monster.data->rewards()) total += line.probability();
  // Decimal fractions that are meant to make 100 can add up to a hair more.
  const bool one_roll = total <= 100 + 1e-9;
  double roll = monster.random.Percent();
  for (const content::v1::Loot& line : monster.data->rewards()) {
    if (roll >= 0 && roll < line.probability())
      AddLoot(world, line, monster.body->look.cell, killer);
    roll = one_roll ? roll - line.probability() : monster.random.Percent();
  }
}

void TickLoot(World& world) {
  for (Loot& loot : world.loot) {
    if (loot.free_at <= world.now) {
      loot.free_at = kNever;
      Alter(world, *loot.body).owner = kNobody;
    }
    if (loot.expires_at <= world.now && !loot.reserved && !loot.body->gone) {
      Remove(world, *loot.body);
    }
  }
}

}  // namespace madang::sim
