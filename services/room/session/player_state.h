// A seat's copy of what the services have stored for its player, and which of it the client lacks.
// Answers and Watch streams both feed it, in any order; versions decide which is newer.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <cstdint>
#include <optional>
#include <string>

#include "libs/base/ids.h"
#include "madang/room/v1/room.pb.h"

namespace madang::room {

class PlayerState {
 public:
  using Quests = google::protobuf::RepeatedPtrField<quest::v1::QuestProgress>;

  // Whether the whole quest log and the inventory have both arrived.
  bool loaded() const { return has_log_ && inventory_.has_value(); }

  // Only once loaded.
  const inventory::v1::Inventory& inventory() const { return *inventory_; }

  // Both return whether it replaced the one held.
  bool TakeInventory(const inventory::v1::Inventory& inventory);
  bool TakeWatchedInventory(const inventory::v1::Inventory& inventory);

  void TakeWatchedQuests(const Quests& quests, int64_t version, bool whole);
  void TakeChangedQuests(const Quests& quests, int64_t version);

  // For a new connection.
  void ResendAll();

  // Adds what the client has not been sent, and returns whether there was any.
  bool AddUnsent(v1::ServerFrame& frame);

 private:
  // Each quest has its own version: a message that a later one overtook may still hold the latest
  // word on another quest.
  struct HeldQuest {
    // Serialized, which is a fraction of the size and quick to compare.
    std::string bytes;
    int64_t version = -1;
  };

  void Merge(const Quests& quests, int64_t version, int64_t newest_to_replace);

  std::optional<inventory::v1::Inventory> inventory_;
  bool inventory_unsent_ = false;

  absl::btree_map<QuestId, HeldQuest> quests_;
  absl::btree_set<QuestId> unsent_quests_;
  bool has_log_ = false;
};

}  // namespace madang::room
