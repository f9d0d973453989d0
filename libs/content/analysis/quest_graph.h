// The quest chain as plain data, for whatever draws it.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libs/base/ids.h"

namespace madang::content {

class Reachability;

// Titles and names are as the designer wrote them: escape them wherever they are shown.
struct QuestNode {
  struct Giver {
    NpcId id;
    std::string name;
  };

  QuestId id;
  std::string title;
  int32_t min_level = 0;
  // The graph's edges. Each is a node too, and they may form a circle.
  std::vector<QuestId> prerequisites;
  std::vector<Giver> givers;
  bool enabled = true;
  // The chain of causes, as Reachability::WhyNot gives it.
  std::string why_not;

  bool finishable() const { return why_not.empty(); }
};

// Every quest, by id.
using QuestGraph = std::vector<QuestNode>;

QuestGraph GraphOf(const Reachability& analysis);

}  // namespace madang::content
