#include "services/room/session/player_state.h"

#include <utility>

namespace madang::room {

bool PlayerState::TakeInventory(const inventory::v1::Inventory& inventory) {
  if (inventory_ && inventory.version() <= inventory_->version()) return false;
  inventory_ = inventory;
  inventory_unsent_ = true;
  return true;
}

// New content can change the level while the version stays.
bool PlayerState::TakeWatchedInventory(const inventory::v1::Inventory& inventory) {
  if (inventory_ && inventory.version() == inventory_->version() &&
      inventory.SerializeAsString() != inventory_->SerializeAsString()) {
    inventory_.reset();
  }
  return TakeInventory(inventory);
}

// A collection goal moves with the bag while the log's version stays, so an equal one counts.
void PlayerState::TakeWatchedQuests(const Quests& quests, int64_t version, bool whole) {
  has_log_ |= whole;
  Merge(quests, version, /*newest_to_replace=*/version);
}

void PlayerState::TakeChangedQuests(const Quests& quests, int64_t version) {
  Merge(quests, version, /*newest_to_replace=*/version - 1);
}

void PlayerState::Merge(const Quests& quests, int64_t version, int64_t newest_to_replace) {
  for (const quest::v1::QuestProgress& quest : quests) {
    const QuestId id(quest.quest_id());
    HeldQuest& held = quests_[id];
    if (held.version > newest_to_replace) continue;
    std::string bytes = quest.SerializeAsString();
    if (held.bytes != bytes) unsent_quests_.insert(id);
    held = {std::move(bytes), version};
  }
}

void PlayerState::ResendAll() {
  inventory_unsent_ = inventory_.has_value();
  for (const auto& [id, held] : quests_) unsent_quests_.insert(id);
}

bool PlayerState::AddUnsent(v1::ServerFrame& frame) {
  if (!inventory_unsent_ && unsent_quests_.empty()) return false;
  if (std::exchange(inventory_unsent_, false)) *frame.mutable_inventory() = *inventory_;
  for (const QuestId id : unsent_quests_) frame.add_quests()->ParseFromString(quests_.at(id).bytes);
  unsent_quests_.clear();
  return true;
}

}  // namespace madang::room
