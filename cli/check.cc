#include <absl/strings/str_cat.h>
#include <json/value.h>
#include <json/writer.h>

#include <algorithm>
#include <iostream>

#include "cli/command.h"
#include "libs/base/refusal.h"
#include "libs/content/analysis/graph_text.h"
#include "libs/content/loader/load.h"

namespace madang::cli {
namespace {

using content::Diagnostic;
using content::Severity;

constexpr char kDetails[] =
    R"(It lists every fault with its file and line, and exits with 1 if any is an error.

Examples:
  madang check my-game --strict
  madang check my-game --graph mermaid)";

struct CheckOptions {
  content::LoadOptions content;
  bool strict = false;
  bool json = false;
  std::string graph;
};

int64_t Count(const content::Loaded& loaded, Severity severity) {
  return std::ranges::count(loaded.diagnostics, severity, &Diagnostic::severity);
}

std::string Counted(int64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

void PrintText(const content::Loaded& loaded) {
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    std::cout << diagnostic.ToString() << '\n';
  }
  if (loaded.content != nullptr) {
    const content::v1::GameData& data = loaded.content->data();
    std::cout << "content " << loaded.content->version() << ": "
              << Counted(data.quests_size(), "quest") << ", " << Counted(data.npcs_size(), "NPC")
              << ", " << Counted(data.items_size(), "item") << ", "
              << Counted(data.monsters_size(), "monster") << ", "
              << Counted(data.skills_size(), "skill") << ", " << Counted(data.maps_size(), "map")
              << '\n';
  }
  std::cout << Counted(Count(loaded, Severity::kError), "error") << ", "
            << Counted(Count(loaded, Severity::kWarning), "warning") << '\n';
}

void PrintJson(const content::Loaded& loaded, bool passed) {
  Json::Value result;
  result["ok"] = passed;
  result["version"] = loaded.content != nullptr ? loaded.content->version() : Json::Value();
  result["diagnostics"] = Json::arrayValue;
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    Json::Value& entry = result["diagnostics"].append(Json::objectValue);
    entry["file"] = diagnostic.file;
    entry["line"] = diagnostic.line;
    entry["severity"] = diagnostic.severity == Severity::kError ? "error" : "warning";
    entry["cause"] = diagnostic.cause;
  }
  std::cout << result << '\n';
}

// Messages go to the other stream, so that the graph can be piped to a drawing tool.
void PrintGraph(const content::Loaded& loaded, const std::string& format) {
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    std::cerr << diagnostic.ToString() << '\n';
  }
  if (loaded.content == nullptr) return;
  std::cout << (format == "dot" ? ToDot(loaded.quests) : ToMermaid(loaded.quests));
}

absl::StatusOr<int> Check(const CheckOptions& options) {
  const bool draws = !options.graph.empty();
  if (draws && options.graph != "mermaid" && options.graph != "dot") {
    return Refuse(REASON_INVALID_ARGUMENT, "--graph must be mermaid or dot");
  }
  if (draws && options.json) {
    return Refuse(REASON_INVALID_ARGUMENT, "give either --graph or --json");
  }
  const content::Loaded loaded = content::Load(options.content);
  const bool passed = options.strict ? loaded.diagnostics.empty() : loaded.content != nullptr;
  if (draws) {
    PrintGraph(loaded, options.graph);
  } else if (options.json) {
    PrintJson(loaded, passed);
  } else {
    PrintText(loaded);
  }
  return passed ? 0 : 1;
}

}  // namespace

Command CheckCommand() {
  const auto options = std::make_shared<CheckOptions>();
  return {
      .name = "check",
      .summary = "Check content, and whether its quests can be finished",
      .details = kDetails,
      .flags = {{"folders", &options->content.folders,
                 "Content folders; later ones override earlier ones"},
                {"--config", &options->content.config,
                 "The config file (default: config.json, if there is one)"},
                {"--strict", &options->strict, "Fail on warnings too"},
                {"--json", &options->json, "Print the result as JSON"},
                {"--graph", &options->graph, "Print the quest chain as a graph: mermaid or dot"}},
      .run = [options] { return Check(*options); }};
}

}  // namespace madang::cli
