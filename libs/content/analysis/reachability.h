// Can every quest be finished? Works it out from a new player's start.
//
// The analysis is hopeful: it takes every fight as won, and never spends an item. So a quest that
// it calls unfinishable truly is, and one that it passes may still be too hard.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <optional>
#include <string>
#include <vector>

#include "libs/content/analysis/supply.h"
#include "libs/content/content.h"

namespace madang::content {

class Reachability {
 public:
  // `content` must outlive this.
  explicit Reachability(const Content& content, Travel travel = Travel::kOnFoot);

  const Content& content() const { return content_; }

  bool CanFinish(QuestId quest) const { return finished_.contains(quest); }

  // The chain of causes: "it needs quest 2, which needs item 4, which nothing drops, sells or
  // rewards". Empty for a quest that can be finished or does not exist.
  std::string WhyNot(QuestId quest) const;

  // The quests that can be finished, each after those that it depends on.
  const std::vector<QuestId>& order() const { return order_; }

  // What is within reach once they all are.
  const Supply& supply() const { return supply_; }

 private:
  // The first thing that a quest lacks.
  struct Need {
    enum Kind { kEnabled, kGiver, kTurnIn, kQuest, kLevel, kGoal, kBag } kind;
    int32_t id = 0;  // The quest or the level.
    const Goal* goal = nullptr;
  };
  // Words that follow "it" or "which", and the quest that they end with, if any.
  struct Cause {
    std::string text;
    std::optional<QuestId> quest;
  };

  std::optional<Need> FirstNeed(const Quest& quest) const;
  bool CanMeet(const Goal& goal) const;
  int64_t SlotsFor(const Goal& goal) const;
  void FinishAll();
  void IndexSources();

  Cause Explain(const Quest& quest, const Need& need) const;
  Cause ExplainGoal(const Goal& goal) const;
  Cause ExplainItem(const Goal& goal) const;
  std::string ExplainNpc(NpcId npc) const;
  std::string ExplainMonster(MonsterId monster) const;

  const Content& content_;
  Supply supply_;
  absl::flat_hash_set<QuestId> finished_;
  std::vector<QuestId> order_;
  // For explanations: one map of each monster, and one source of each item that has fallen short.
  absl::flat_hash_map<MonsterId, PlaceId> homes_;
  absl::flat_hash_map<ItemId, Cause> sources_;
};

}  // namespace madang::content
