// The quest graph in the languages of two drawing tools. An arrow leads from a prerequisite to the
// quest that it opens. Whatever a title or a name holds, it is drawn as text.

#pragma once

#include <string>

#include "libs/content/analysis/quest_graph.h"

namespace madang::content {

std::string ToMermaid(const QuestGraph& graph);
std::string ToDot(const QuestGraph& graph);

}  // namespace madang::content
