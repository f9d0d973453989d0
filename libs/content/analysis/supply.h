// What a player has at hand, at best, as the quest analysis goes on.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <limits>
#include <string>

#include "libs/content/analysis/explore.h"
#include "libs/content/content.h"

namespace madang::content {

enum class Travel {
  // From the start map, by walking and portals. The same as kAnywhere where there are no maps.
  kOnFoot,
  // Every monster, NPC and place counts as reachable.
  kAnywhere,
};

// Counts are upper bounds: nothing is ever spent, and every choice is taken.
class Supply {
 public:
  static constexpr int64_t kUnlimited = std::numeric_limits<int64_t>::max() / 2;

  // What a new player can come by without any quest. `content` must outlive this.
  Supply(const Content& content, Travel travel);

  bool CanEnter(PlaceId place) const { return anywhere_ || explored_.places.contains(place); }
  bool CanMeet(NpcId npc) const { return anywhere_ || explored_.npcs.contains(npc); }
  bool CanKill(MonsterId monster) const {
    return anywhere_ || explored_.monsters.contains(monster);
  }
  bool CanCause(const std::string& event) const { return events_.contains(event); }
  // Whether the players have a skill that hurts.
  bool armed() const { return armed_; }

  // With what shops sell for the money at hand.
  int64_t Count(ItemId item) const;
  bool IsForSale(ItemId item) const { return prices_.contains(item); }
  int32_t level() const { return content_.LevelFor(exp_); }

  void Add(const v1::Reward& reward, bool repeats);

 private:
  void AddItem(ItemId item, int64_t count);
  // What a shop pays for one, or 0 if there is none to sell to.
  int64_t WorthOf(ItemId item) const;
  void AddOutside();
  void AddEffects();
  void AddMatches();
  void AddPlay();

  const Content& content_;
  const bool anywhere_;
  bool armed_;
  Explored explored_;
  absl::flat_hash_set<std::string> events_;
  absl::flat_hash_map<ItemId, int64_t> prices_;
  absl::flat_hash_map<ItemId, int64_t> counts_;
  // The lowest price of anything that sells back for more, which is money without end.
  int64_t bargain_ = kUnlimited;
  int64_t exp_ = 0;
};

}  // namespace madang::content
