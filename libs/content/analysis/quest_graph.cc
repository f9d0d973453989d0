#include "libs/content/analysis/quest_graph.h"

#include "libs/content/analysis/reachability.h"

namespace madang::content {

QuestGraph GraphOf(const Reachability& analysis) {
  const Content& content = analysis.content();
  QuestGraph graph;
  for (const Quest& quest : content.data().quests()) {
    const QuestId id(quest.id());
    QuestNode& node = graph.emplace_back(QuestNode{.id = id,
                                                   .title = quest.title(),
                                                   .min_level = quest.min_level(),
                                                   .enabled = quest.enabled(),
                                                   .why_not = analysis.WhyNot(id)});
    for (const int32_t earlier : quest.prerequisites()) node.prerequisites.emplace_back(earlier);
    for (const NpcId npc : content.GiversOf(id)) {
      node.givers.push_back({npc, content.FindNpc(npc)->name()});
    }
  }
  return graph;
}

}  // namespace madang::content
