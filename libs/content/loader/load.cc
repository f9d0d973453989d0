#include "libs/content/loader/load.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/analysis/reachability.h"
#include "libs/content/loader/checks.h"
#include "libs/content/loader/complete.h"
#include "libs/content/loader/files.h"
#include "libs/content/loader/map_files.h"
#include "libs/content/loader/normalize.h"
#include "libs/content/loader/reader.h"
#include "madang/content/v1/config.pb.h"

namespace madang::content {
namespace {

namespace fs = std::filesystem;

struct Config {
  Settings settings;
  std::vector<fs::path> folders;
  Encodings encodings;
};

// Empty if there is none.
fs::path FindConfig() {
  Report unused;
  for (const Source& source : ListFolder(".", unused).value_or(std::vector<Source>())) {
    if (Fold(source.path.filename().string()) == "config.json") return source.path.filename();
  }
  return {};
}

Config ReadConfig(const fs::path& path, Draft& draft) {
  std::optional<std::string> text = ReadText({path}, {}, draft.report);
  if (!text) return {};
  const std::optional<JsonFile> json =
      JsonFile::Parse(*std::move(text), draft.report.File(path), draft.report);
  if (!json) return {};
  v1::Config written;
  Reader(*json, draft).Read(written);

  Config config;
  if (written.has_port()) config.settings.port = written.port();
  if (written.has_max_players()) config.settings.max_players = written.max_players();
  for (const std::string& folder : {written.data_path(), written.map_data_path()}) {
    // These files are mostly written on Windows.
    const fs::path full = path.parent_path() / absl::StrReplaceAll(folder, {{"\\", "/"}});
    if (!folder.empty() && std::ranges::count(config.folders, full) == 0) {
      config.folders.push_back(full);
    }
  }
  for (const auto& [file, encoding] : written.encodings()) {
    if (IsKnownEncoding(encoding)) {
      config.encodings[file] = encoding;
    } else {
      draft.report.Error(draft.origins.Of(written, v1::Config::kEncodingsFieldNumber),
                         "unknown encoding ", Quote(encoding), " for ", Quote(file));
    }
  }
  draft.origins = {};  // They point into `written`.
  return config;
}

void ReadSources(std::span<const Source> sources, Draft& draft) {
  ReadFolder(sources, {}, draft);
  ReadMapFiles({}, draft);
}

void ReadFolders(const std::vector<fs::path>& folders, const Encodings& encodings, Draft& draft) {
  std::map<fs::path, std::vector<Source>> listed;
  for (const fs::path& folder : folders) {
    if (const std::optional<std::vector<Source>> sources = ListFolder(folder, draft.report)) {
      ReadFolder(*sources, encodings, draft);
      listed[folder] = *sources;
    } else {
      const std::vector<const FieldDescriptor*> all = FieldsOf(v1::GameData::descriptor());
      draft.unread.insert(all.begin(), all.end());
    }
  }
  ReadMapFiles(encodings, draft);
  const auto is_used = [&](const Source& source) { return draft.used.contains(source.path); };
  for (const auto& [folder, sources] : listed) {
    if (std::ranges::any_of(sources, is_used)) continue;
    draft.report.Warn(draft.report.File(folder), "the folder holds no content files");
  }
}

// Null if the draft has errors.
ContentPtr Finish(Draft& draft) {
  Complete(draft);
  CheckTables(draft);
  CheckMaps(draft);
  CheckModes(draft);
  if (draft.report.errors() > 0) return nullptr;
  Normalize(draft);
  return std::make_shared<const Content>(draft.data, std::move(draft.grids));
}

// Warns of each quest that cannot be finished.
QuestGraph AnalyzeQuests(const Content& content, Draft& draft) {
  const Reachability reachability(content, HasWorld(draft) ? Travel::kOnFoot : Travel::kAnywhere);
  for (const Quest& quest : draft.data.quests()) {
    const QuestId id(quest.id());
    if (!quest.enabled() || reachability.CanFinish(id)) continue;
    draft.report.Warn(draft.origins.Of(quest), LabelOf(quest),
                      " cannot be finished: ", reachability.WhyNot(id));
  }
  return GraphOf(reachability);
}

Loaded Conclude(Draft& draft, const Config& config) {
  const ContentPtr content = Finish(draft);
  QuestGraph quests = content != nullptr ? AnalyzeQuests(*content, draft) : QuestGraph();
  const auto& paths = draft.report.files();
  return {content,
          config.settings,
          draft.report.List(),
          std::move(quests),
          {paths.begin(), paths.end()}};
}

absl::StatusOr<Grid> ParsePicture(absl::string_view picture) {
  const std::vector<std::string> rows =
      absl::StrSplit(absl::StrReplaceAll(picture, {{" ", ""}}), '\n', absl::SkipEmpty());
  if (rows.empty()) return Refuse(REASON_INVALID_ARGUMENT, "a map's picture is empty");
  Grid grid({}, static_cast<int32_t>(rows[0].size()), static_cast<int32_t>(rows.size()));
  for (int32_t y = 0; y < grid.height(); ++y) {
    const std::string& row = rows[grid.max().y - y];
    if (row.size() != rows[0].size()) {
      return Refuse(REASON_INVALID_ARGUMENT, "the rows of a map's picture differ in length");
    }
    for (int32_t x = 0; x < grid.width(); ++x) {
      if (row[x] == '#') grid.Block({x, y});
    }
  }
  return grid;
}

}  // namespace

absl::Status Loaded::status() const {
  std::vector<std::string> errors;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::kError) errors.push_back(diagnostic.ToString());
  }
  if (errors.empty()) return absl::OkStatus();
  return Refuse(REASON_INVALID_ARGUMENT, "the content has errors:\n", absl::StrJoin(errors, "\n"));
}

Loaded Load(const LoadOptions& options) {
  Draft draft;
  const fs::path config_path = options.config.empty() ? FindConfig() : options.config;
  const Config config = config_path.empty() ? Config() : ReadConfig(config_path, draft);
  const std::vector<fs::path>& folders = options.folders.empty() ? config.folders : options.folders;
  if (folders.empty()) {
    ReadSources(SampleGame(), draft);
  } else {
    ReadFolders(folders, config.encodings, draft);
  }
  return Conclude(draft, config);
}

Loaded LoadSources(std::span<const Source> sources) {
  Draft draft;
  ReadSources(sources, draft);
  return Conclude(draft, {});
}

absl::StatusOr<ContentPtr> ParseContent(absl::string_view json,
                                        const std::vector<std::string>& maps) {
  Draft draft;
  ReadAllSections(std::string(json), draft.report.File("json"), draft);
  int32_t id = 0;
  for (const std::string& picture : maps) {
    ASSIGN_OR_RETURN(Grid grid, ParsePicture(picture));
    draft.grids.emplace(++id, std::move(grid));
    draft.map_files[id] = draft.report.File(absl::StrCat("map ", id));
  }
  AddMapEntries(draft);
  for (const auto& [key, unknown] : draft.unknown) {
    if (!ClientKeys(draft.data).contains(key.second)) {
      draft.report.Error(unknown.where, unknown.warning);
    }
  }
  const Loaded loaded{Finish(draft), {}, draft.report.List()};
  RETURN_IF_ERROR(loaded.status());
  return loaded.content;
}

}  // namespace madang::content
