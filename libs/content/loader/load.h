// Makes Content from a game's files, and says everything that is wrong with them.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libs/content/analysis/quest_graph.h"
#include "libs/content/content.h"
#include "libs/content/parse/diagnostic.h"
#include "libs/content/parse/source.h"

namespace madang::content {

struct LoadOptions {
  // Later folders add to and override earlier ones. With none, the config file's dataPath and
  // mapDataPath are used, and without those the sample game, which is compiled in.
  std::vector<std::filesystem::path> folders;
  // Empty means config.json in the working folder, if there is one.
  std::filesystem::path config;
};

// What the config file says about the server.
struct Settings {
  std::optional<int> port;
  std::optional<int> max_players;
};

struct Loaded {
  // Null if any diagnostic is an error.
  ContentPtr content;
  Settings settings;
  // By file and line.
  std::vector<Diagnostic> diagnostics;
  // Empty without content.
  QuestGraph quests;
  // Every file and folder that was read, or looked for.
  std::vector<std::string> paths;

  // OK, or REASON_INVALID_ARGUMENT with each error on a line of its own.
  absl::Status status() const;
};

// Reads files, so keep it off a room's thread.
Loaded Load(const LoadOptions& options);

// As Load, for the files of one folder that are already in memory. Touches no disk.
Loaded LoadSources(std::span<const Source> sources);

// Content without files, for tests and benchmarks. `json` is one object with the top-level keys of
// any content files ("battles", "npcs", "weapons", "maps", "rules", …). `maps` are pictures of
// maps 1, 2, …: rows split by newlines, in which '#' blocks, any other character is open and
// spaces are ignored. The lower left cell is (0, 0). Unless `json` has "maps", the NPCs and
// monsters are placed as for a map with no world file. Errors and unknown keys are refused.
absl::StatusOr<ContentPtr> ParseContent(absl::string_view json,
                                        const std::vector<std::string>& maps = {});

}  // namespace madang::content
