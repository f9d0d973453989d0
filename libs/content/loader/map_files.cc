#include "libs/content/loader/map_files.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "libs/content/loader/complete.h"
#include "libs/content/loader/tiled_objects.h"
#include "libs/content/maps/text_map.h"
#include "libs/content/maps/tiled_map.h"

namespace madang::content {
namespace {

namespace fs = std::filesystem;

std::string KeyOf(const fs::path& path) {
  return absl::AsciiStrToLower(path.lexically_normal().string());
}

std::string ExtensionOf(const fs::path& path) { return KeyOf(path.extension()); }

std::pair<std::string, std::string> UnknownKeyOf(const Source& source) {
  return {source.path.string(), Fold(source.path.filename().string())};
}

// "map1.txt" and "map 01.txt" do, but not a by-product such as "map_001_collision.txt".
bool LooksLikeTextMap(absl::string_view name) {
  return absl::ConsumePrefix(&name, "map") && absl::ConsumeSuffix(&name, ".txt") &&
         std::ranges::none_of(name, absl::ascii_isalpha);
}

class MapFiles {
 public:
  MapFiles(const Encodings& encodings, Draft& draft) : encodings_(encodings), draft_(draft) {
    for (const Source& source : draft.sources) {
      by_path_[KeyOf(source.path)] = source;
      by_name_[KeyOf(source.path.filename())] = source;
    }
  }

  void Run() {
    ChooseNamedFiles();
    ChooseNumberedFiles();
    NumberOtherFiles();
    for (const auto& [id, source] : chosen_) {
      Read(id, source);
      if (draft_.grids.contains(id) || ExtensionOf(source.path) == ".txt") continue;
      // It may define the zones that quests name.
      draft_.unread.insert(v1::Map::descriptor()->FindFieldByName("zones"));
    }
    AddMapEntries(draft_);
    PlaceTiledObjects(objects_, draft_);
    for (const Source& source : draft_.sources) {
      if (!draft_.used.contains(source.path)) ExplainUnread(source);
    }
  }

 private:
  bool IsForClients(const Source& source) const {
    return client_keys_.contains(Fold(source.path.filename().string()));
  }

  void ChooseNumberedFiles() {
    for (const Source& source : draft_.sources) {
      const std::optional<int32_t> id = MapIdOf(KeyOf(source.path.filename()));
      if (!id || (ExtensionOf(source.path) == ".tmj" && IsForClients(source))) continue;
      // A file that is named for one map is not also the map of its own number.
      const Source& topmost = by_name_.at(KeyOf(source.path.filename()));
      if (named_.contains(KeyOf(source.path)) || named_.contains(KeyOf(topmost.path))) continue;
      if (const auto named = draft_.map_files.find(*id); named != draft_.map_files.end()) {
        draft_.unknown[UnknownKeyOf(source)] = {
            draft_.report.File(source.path),
            absl::StrCat("this file is not read, since ", named->second.ToString(),
                         " names another for map ", *id)};
        continue;
      }
      Source earlier = std::exchange(chosen_[*id], source);
      if (earlier.path.empty() || earlier.path.parent_path() != source.path.parent_path() ||
          ExtensionOf(earlier.path) == ExtensionOf(source.path)) {
        continue;
      }
      // A text map beside a Tiled one is most likely its export.
      if (ExtensionOf(earlier.path) == ".txt") std::swap(earlier, chosen_[*id]);
      draft_.unknown[UnknownKeyOf(earlier)] = {
          draft_.report.File(earlier.path),
          absl::StrCat("this file is not read, since the folder also has ",
                       chosen_[*id].path.filename().string())};
    }
  }

  void ChooseNamedFiles() {
    for (v1::Map& map : *draft_.data.mutable_maps()) {
      if (map.file().empty()) continue;
      const Where where = draft_.origins.Of(map, v1::Map::kFileFieldNumber);
      draft_.map_files[map.id()] = where;
      const auto listed = by_name_.find(KeyOf(map.file()));
      const std::optional<Source> source =
          listed != by_name_.end() ? listed->second : Find(map.file(), where);
      if (source) {
        named_.insert(KeyOf(source->path));
        chosen_[map.id()] = *source;
      }
      map.clear_file();
    }
  }

  void NumberOtherFiles() {
    std::vector<int32_t> numbered;
    int32_t id = 1;
    for (const auto& [name, source] : by_name_) {
      if (!name.ends_with(".tmj") || name.starts_with('.') || MapIdOf(name) ||
          IsForClients(source) || named_.contains(KeyOf(source.path))) {
        continue;
      }
      while (chosen_.contains(id) || draft_.map_files.contains(id)) ++id;
      chosen_[id] = source;
      numbered.push_back(id);
    }
    if (chosen_.size() == 1) return;
    for (const int32_t each : numbered) {
      draft_.report.Warn(
          draft_.report.File(chosen_[each].path),
          absl::StrFormat("this is map %d only until other maps are added; call the file "
                          "Map_%03d.tmj, or name it as a map's file in WorldData.json",
                          each, each));
    }
  }

  // The file that another names, at `where`, by a path from its own folder.
  std::optional<Source> Find(const std::string& name, Where where) {
    const fs::path folder = fs::path(std::string(where.file)).parent_path();
    const fs::path steps = absl::StrReplaceAll(name, {{"\\", "/"}});
    if (const auto listed = by_path_.find(KeyOf(folder / steps)); listed != by_path_.end()) {
      return listed->second;
    }
    if (const bool on_disk = !draft_.sources.front().bytes; on_disk && IsStorableText(name)) {
      if (std::optional<fs::path> path = Follow(folder, steps)) return Source{*std::move(path)};
    }
    draft_.report.Error(where, "there is no file ", Quote(name),
                        "; the path starts at this file's folder");
    return std::nullopt;
  }

  // The ordinary file that `steps` lead to from `path`, in any letter case.
  std::optional<fs::path> Follow(fs::path path, const fs::path& steps) {
    std::error_code unused;
    for (const fs::path& step : steps) {
      if (fs::exists(path / step, unused)) {
        path /= step;
        continue;
      }
      const std::map<std::string, fs::path>& entries = EntriesOf(path);
      const auto entry = entries.find(KeyOf(step));
      if (entry == entries.end()) return std::nullopt;
      path = entry->second;
    }
    draft_.report.File(path);
    return fs::is_regular_file(path, unused) ? std::optional(path) : std::nullopt;
  }

  // By KeyOf their names.
  const std::map<std::string, fs::path>& EntriesOf(const fs::path& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      // The report's files are watched for saves, and a missing file would appear here.
      draft_.report.File(folder);
      Report unused;
      for (const Source& entry : ListFolder(folder, unused).value_or(std::vector<Source>())) {
        listing->second.emplace(KeyOf(entry.path.filename()), entry.path);
      }
    }
    return listing->second;
  }

  std::optional<std::string> Open(const Source& source) {
    draft_.used.insert(source.path);
    draft_.unknown.erase(UnknownKeyOf(source));
    return ReadText(source, encodings_, draft_.report);
  }

  void Read(int32_t id, const Source& source) {
    const Where file = draft_.report.File(source.path);
    draft_.map_files[id] = file;
    const std::string extension = ExtensionOf(source.path);
    if (extension != ".txt" && extension != ".tmj" && extension != ".json") {
      draft_.used.insert(source.path);
      return draft_.report.Error(file, "a map must be a .txt, .tmj or .json file; ", kSaveAsJson);
    }
    std::optional<std::string> text = Open(source);
    if (!text) return;
    const auto open = [&](const std::string& name, Where at) { return OpenTileset(name, at); };
    if (extension == ".txt") {
      if (std::optional<Grid> grid = ParseTextMap(*text, file, draft_.report)) {
        draft_.grids.emplace(id, *std::move(grid));
      }
    } else if (auto map = ParseTiledMap(*std::move(text), file, open, draft_.report)) {
      draft_.grids.emplace(id, std::move(map->grid));
      objects_[id] = std::move(map->objects);
    }
  }

  std::shared_ptr<const Tileset> OpenTileset(const std::string& name, Where where) {
    if (const std::string extension = ExtensionOf(name);
        extension != ".tsj" && extension != ".json") {
      draft_.report.Error(where, "the tileset ", Quote(name),
                          " is not a .tsj or .json file; in Tiled, choose Embed Tileset, or save "
                          "it as JSON and choose Replace Tileset");
      return nullptr;
    }
    const std::optional<Source> source = Find(name, where);
    if (!source) return nullptr;
    // However many ways there are to spell its path, a file is read once.
    std::error_code unused;
    const fs::path real = source->bytes ? source->path : fs::canonical(source->path, unused);
    const auto [known, is_new] = tilesets_.try_emplace(real);
    if (is_new) known->second = ReadTilesetFile(*source);
    return known->second;
  }

  std::shared_ptr<const Tileset> ReadTilesetFile(const Source& source) {
    Report& report = draft_.report;
    const size_t errors = report.errors();
    std::optional<std::string> text = Open(source);
    if (!text) return nullptr;
    const auto json = JsonFile::Parse(*std::move(text), report.File(source.path), report);
    if (!json) return nullptr;
    const TiledNode root(*json, json->root(), report);
    if (!root.Find("tilewidth") || root.Find("layers")) root.Error("this is not a Tiled tileset");
    auto set = std::make_shared<const Tileset>(ReadTileset(root));
    return report.errors() > errors ? nullptr : set;
  }

  // A map in another form or under another name would otherwise be passed over without a useful
  // word.
  void ExplainUnread(const Source& source) {
    const std::string name = source.path.filename().string();
    const auto key = UnknownKeyOf(source);
    const Where file = draft_.report.File(source.path);
    if (ExtensionOf(name) == ".tmx" && !HasJsonTwin(source.path)) {
      draft_.unknown[key] = {file, absl::StrCat("this file is not read; ", kSaveAsJson)};
    }
    if (LooksLikeTextMap(KeyOf(name))) {
      draft_.unknown[key] = {file, "this file is not read; a map's name is like Map_001.txt"};
    }
    if (ExtensionOf(name) != ".json" || !draft_.unknown.contains(key)) return;
    Report unused;
    if (absl::StrContains(ReadText(source, encodings_, unused).value_or(""), "\"tilelayer\"")) {
      draft_.unknown[key].warning = absl::StrCat(
          R"(this Tiled map is not read; rename it to .tmj, or name it in WorldData.json: {"maps": )",
          R"([{"id": 1, "file": )", Quote(name), "}]}");
    }
  }

  bool HasJsonTwin(fs::path path) const {
    return by_name_.contains(KeyOf(path.replace_extension(".tmj").filename())) ||
           by_name_.contains(KeyOf(path.replace_extension(".json").filename()));
  }

  static constexpr char kSaveAsJson[] = "in Tiled, choose Save As and the format JSON (.tmj)";

  const Encodings& encodings_;
  Draft& draft_;
  const std::set<std::string> client_keys_ = ClientKeys(draft_.data);
  // The folders' files, by KeyOf. Of those with one name, the last folder's wins.
  std::map<std::string, Source> by_path_;
  std::map<std::string, Source> by_name_;
  std::map<fs::path, std::map<std::string, fs::path>> listings_;
  std::set<std::string> named_;
  std::map<int32_t, Source> chosen_;
  std::map<fs::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<int32_t, std::vector<TiledObject>> objects_;
};

}  // namespace

std::optional<int32_t> MapIdOf(absl::string_view lower_case_name) {
  absl::string_view name = lower_case_name;
  int32_t id = 0;
  if (absl::ConsumePrefix(&name, "map_") &&
      (absl::ConsumeSuffix(&name, ".txt") || absl::ConsumeSuffix(&name, ".tmj")) &&
      std::ranges::all_of(name, absl::ascii_isdigit) && absl::SimpleAtoi(name, &id)) {
    return id;
  }
  return std::nullopt;
}

void ReadMapFiles(const Encodings& encodings, Draft& draft) { MapFiles(encodings, draft).Run(); }

void AddMapEntries(Draft& draft) {
  std::map<int32_t, Where> unlisted = draft.map_files;
  for (const v1::Map& map : draft.data.maps()) unlisted.erase(map.id());
  for (const auto& [id, file] : unlisted) {
    v1::Map& map = *draft.data.add_maps();
    map.set_id(id);
    draft.origins.Begin(map, file);
    draft.origins.Write(map, v1::Map::kIdFieldNumber, file);
  }
}

}  // namespace madang::content
