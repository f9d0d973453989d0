#include "libs/content/analysis/graph_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <vector>

namespace madang::content {
namespace {

constexpr size_t kMaxNameLetters = 60;
constexpr size_t kMaxGivers = 3;
constexpr size_t kCauseColumns = 40;

// On one line, and short enough for a box.
std::string Shorten(absl::string_view text) {
  std::string shown;
  size_t letters = 0;
  for (const char byte : text) {
    const bool starts_letter = (byte & 0xC0) != 0x80;
    if (starts_letter && ++letters > kMaxNameLetters) return shown + "…";
    shown += absl::ascii_iscntrl(byte) ? ' ' : byte;
  }
  return shown;
}

std::string Terms(const QuestNode& quest) {
  std::string terms = absl::StrCat("level ", quest.min_level);
  for (size_t index = 0; index < quest.givers.size(); ++index) {
    if (index == kMaxGivers) return terms + " and others";
    const QuestNode::Giver& giver = quest.givers[index];
    absl::StrAppend(
        &terms, index == 0 ? ", from " : ", ",
        giver.name.empty() ? absl::StrCat("npc ", giver.id.value()) : Shorten(giver.name));
  }
  return terms;
}

std::vector<std::string> LinesOf(const QuestNode& quest) {
  std::vector<std::string> lines = {
      absl::StrCat(quest.id.value(), quest.title.empty() ? "" : " · ", Shorten(quest.title)),
      Terms(quest)};
  if (quest.finishable()) return lines;
  lines.emplace_back("Cannot be finished:");
  for (const absl::string_view word : absl::StrSplit(quest.why_not, ' ')) {
    if (lines.back().size() + word.size() < kCauseColumns) {
      absl::StrAppend(&lines.back(), " ", word);
    } else {
      lines.emplace_back(word);
    }
  }
  return lines;
}

// Mermaid reads Markdown, links and formulas in a label, even where their marks are given as codes.
// So those marks become their full-width twins, and an unseen letter breaks up what may be a link.
void AppendForMermaid(std::string* out, const std::string& line) {
  constexpr int kToFullWidth = 0xFEE0;
  constexpr int kWordJoiner = 0x2060;
  for (const char byte : line) {
    if (absl::StrContains(".:@(", byte)) absl::StrAppend(out, "#", kWordJoiner, ";");
    if (absl::ascii_ispunct(byte) && byte != ',') {
      absl::StrAppend(out, "#", byte + (absl::StrContains("*_`~$\\", byte) ? kToFullWidth : 0),
                      ";");
    } else {
      *out += byte;
    }
  }
}

void AppendForDot(std::string* out, const std::string& line) {
  *out += absl::StrReplaceAll(line, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

}  // namespace

std::string ToMermaid(const QuestGraph& graph) {
  std::string text =
      "flowchart TD\n"
      "  classDef stuck fill:#fde3e1,stroke:#b3261e,color:#000\n"
      "  classDef closed stroke-dasharray:4\n";
  for (const QuestNode& quest : graph) {
    const char* look = !quest.enabled ? ":::closed" : quest.finishable() ? "" : ":::stuck";
    absl::StrAppend(&text, "  q", quest.id.value(), "[\"",
                    absl::StrJoin(LinesOf(quest), "<br>", AppendForMermaid), "\"]", look, "\n");
    for (const QuestId earlier : quest.prerequisites) {
      absl::StrAppend(&text, "  q", earlier.value(), " --> q", quest.id.value(), "\n");
    }
  }
  return text;
}

std::string ToDot(const QuestGraph& graph) {
  std::string text =
      "digraph quests {\n"
      "  node [shape=box, style=rounded, fontname=\"sans-serif\", margin=\"0.2,0.1\"];\n";
  for (const QuestNode& quest : graph) {
    const char* look = "";
    if (!quest.finishable())
      look = R"(, style="rounded,filled", fillcolor="#fde3e1", color="#b3261e")";
    if (!quest.enabled) look = R"(, style="rounded,dashed")";
    absl::StrAppend(&text, "  q", quest.id.value(), " [label=\"",
                    absl::StrJoin(LinesOf(quest), "\\n", AppendForDot), "\"", look, "];\n");
    for (const QuestId earlier : quest.prerequisites) {
      absl::StrAppend(&text, "  q", earlier.value(), " -> q", quest.id.value(), ";\n");
    }
  }
  return text + "}\n";
}

}  // namespace madang::content
