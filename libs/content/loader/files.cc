#include "libs/content/loader/files.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <utility>

#include "libs/base/check.h"
#include "libs/content/loader/map_files.h"
#include "libs/content/loader/reader.h"

namespace madang::content {
namespace {

constexpr Section kSections[] = {
    {"QuestData.json", "battles", "quests", "Battle"},
    {"QuestData.json", "collections", "quests", "Collection"},
    {"QuestData.json", "enters", "quests", "Enter"},
    {"QuestData.json", "quests", "quests", "Mixed"},
    {"NpcData.json", "npcs", "npcs"},
    {"ItemData.json", "weapons", "items", "Weapon"},
    {"ItemData.json", "armors", "items", "Armor"},
    {"ItemData.json", "consumables", "items", "Consumable"},
    {"ItemData.json", "materials", "items", "Material"},
    {"MonsterData.json", "monsters", "monsters"},
    {"SkillData.json", "skills", "skills"},
    {"SkillData.json", "attackSkills", "skills"},
    {"SkillData.json", "buffSkills", "skills"},
    {"StatData.json", "stats", "stats"},
    {"ExpData.json", "exps", "exps"},
    {"ModeData.json", "modes", "modes"},
    {"PropData.json", "props", "props"},
    {"WorldData.json", "maps", "maps"},
    {"WorldData.json", "startMap", "start_map"},
    {"WorldData.json", "startingKit", "starting_kit"},
    {"WorldData.json", "playerSkills", "player_skills"},
    {"WorldData.json", "outside", "outside"},
    {"WorldData.json", "clientFields", "client_fields"},
    {"WorldData.json", "rules", "rules"},
};

const FieldDescriptor* FieldOf(const Section& section) {
  return v1::GameData::descriptor()->FindFieldByName(section.field);
}

std::vector<Section> SectionsOf(absl::string_view file) {
  std::vector<Section> sections;
  for (const Section& section : kSections) {
    if (absl::EqualsIgnoreCase(section.file, file)) sections.push_back(section);
  }
  return sections;
}

void ReadSection(const JsonFile::Member& member, const Section& section, Reader& reader,
                 Draft& draft) {
  for (Message* entry : reader.Read(member, draft.data, FieldOf(section))) {
    if (section.kind == nullptr) continue;
    CHECK(SetFromText(*entry, entry->GetDescriptor()->FindFieldByName("kind"), section.kind).ok());
  }
}

// Returns false if the file gave nothing.
bool ReadSections(std::string text, Where file, std::span<const Section> sections, Draft& draft) {
  const std::optional<JsonFile> json = JsonFile::Parse(std::move(text), file, draft.report);
  if (!json) return false;
  const std::string expected = absl::StrJoin(
      sections, ", ", [](std::string* out, const Section& each) { out->append(each.key); });
  Reader reader(*json, draft);
  std::set<std::string> seen;
  for (const JsonFile::Member& member : JsonFile::MembersOf(json->root())) {
    const std::string key = Fold(member.key);
    const Where where = json->Locate(*member.value);
    const auto section =
        std::ranges::find(sections, key, [](const Section& each) { return Fold(each.key); });
    if (section == sections.end()) {
      if (key == "$schema") continue;
      draft.unknown[{std::string(file.file), key}] = {
          where, absl::StrCat("unknown top-level key ", Quote(member.key),
                              " is not read; expected: ", expected)};
    } else if (seen.insert(key).second) {
      ReadSection(member, *section, reader, draft);
    } else {
      draft.report.Error(where, "duplicate key ", Quote(member.key));
    }
  }
  if (seen.empty()) draft.report.Error(file, "the file has none of these keys: ", expected);
  return !seen.empty();
}

void ReadDataFile(const Source& source, std::span<const Section> sections,
                  const Encodings& encodings, Draft& draft) {
  std::optional<std::string> text = ReadText(source, encodings, draft.report);
  if (text && ReadSections(*std::move(text), draft.report.File(source.path), sections, draft)) {
    return;
  }
  for (const Section& section : sections) draft.unread.insert(FieldOf(section));
}

// A misspelt file name would otherwise go unnoticed.
void NoteUnknownFile(const std::string& name, Where file, Draft& draft) {
  if (name == "config.json" || name.starts_with('.')) return;
  if (!name.ends_with(".json")) return;
  std::vector<std::string> known;
  for (const Section& section : kSections) known.emplace_back(section.file);
  draft.unknown[{std::string(file.file), Fold(name)}] = {
      file,
      absl::StrCat("this file is not read; the nearest known name is ", Nearest(name, known))};
}

}  // namespace

std::span<const Section> AllSections() { return kSections; }

void ReadFolder(std::span<const Source> sources, const Encodings& encodings, Draft& draft) {
  draft.sources.insert(draft.sources.end(), sources.begin(), sources.end());
  std::map<std::string, std::string> seen;
  for (const Source& source : sources) {
    const std::string name = absl::AsciiStrToLower(source.path.filename().string());
    const Where file = draft.report.File(source.path);
    const std::optional<int32_t> map_id = MapIdOf(name);
    const std::vector<Section> sections = SectionsOf(name);
    if (!map_id && sections.empty()) {
      NoteUnknownFile(name, file, draft);
      continue;
    }
    const auto [twin, is_new] =
        seen.emplace(map_id ? absl::StrCat(*map_id, name.substr(name.rfind('.'))) : name,
                     source.path.filename());
    if (!is_new) {
      draft.report.Error(file, "duplicate file: the folder also has ", twin->second);
    } else if (!map_id) {
      ReadDataFile(source, sections, encodings, draft);
    }
    draft.used.insert(source.path);
  }
}

void ReadAllSections(std::string text, Where file, Draft& draft) {
  // An empty object is a whole game here, though not in a file, where it is likely a mistake.
  if (absl::StripAsciiWhitespace(text) != "{}")
    ReadSections(std::move(text), file, kSections, draft);
}

}  // namespace madang::content
