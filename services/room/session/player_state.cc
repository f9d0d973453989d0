#include "services/room/session/player_state.h"

#include <utility>

namespace madang::room {

bool PlayerState::TakeInventory(const inventory::v1::Inventory& inventory) {
  if (inventory_ && inventory.version() <= inventory_->version()) return false;
  inventory_ = inventory;
  inventory_unsent_ = true;
  return true;
}

// A collection goal moves with the bag while the log's version stays, so an equal one counts.
void PlayerState::TakeWholeLog(const Quests& quests, int64_t version) {
  if (version < log_version_) return;
  has_log_ = true;
  Merge(quests, version);
}

void PlayerState::TakeChangedQuests(const Quests& quests, int64_t version) {
  if (version > log_version_) Merge(quests, version);
}

void PlayerState::Merge(const Quests& quests, int64_t version) {
  log_version_ = version;
  for (const quest::v1::QuestProgress& quest : quests) {
    const QuestId id(quest.quest_id());
    std::string bytes = quest.SerializeAsString();
    if (std::string& held = quests_[id]; held != bytes) {
      held = std::move(bytes);
      unsent_quests_.insert(id);
    }
  }
}

void PlayerState::ResendAll() {
  inventory_unsent_ = inventory_.has_value();
  for (const auto& [id, bytes] : quests_) unsent_quests_.insert(id);
}

bool PlayerState::AddUnsent(v1::ServerFrame& frame) {
  if (!inventory_unsent_ && unsent_quests_.empty()) return false;
  if (std::exchange(inventory_unsent_, false)) *frame.mutable_inventory() = *inventory_;
  for (const QuestId id : unsent_quests_) frame.add_quests()->ParseFromString(quests_.at(id));
  unsent_quests_.clear();
  return true;
}

}  // namespace madang::room
