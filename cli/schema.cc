#include <absl/strings/str_cat.h>
#include <json/value.h>
#include <json/writer.h>

#include <fstream>
#include <iostream>
#include <sstream>

#include "cli/command.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/loader/load.h"
#include "libs/fields/json_schema.h"
#include "libs/fields/reference.h"

namespace madang::cli {
namespace {

namespace fs = std::filesystem;

constexpr char kDetails[] =
    R"(The schemas go in the folder's .vscode.

Example:
  madang schema my-game)";

struct SchemaOptions {
  fs::path folder = ".";
  content::LoadOptions content;
  bool overlay = false;
  bool markdown = false;
};

absl::Status Write(const fs::path& path, const Json::Value& json) {
  Json::StreamWriterBuilder format;
  format["indentation"] = "  ";
  format["emitUTF8"] = true;
  format["precision"] = 15;
  fs::create_directories(path.parent_path());
  std::ofstream out(path);
  out << Json::writeString(format, json) << '\n' << std::flush;
  return out ? absl::OkStatus() : Refuse(REASON_UNAVAILABLE, "cannot write ", path.string());
}

std::vector<std::string> ClientFieldsOf(const SchemaOptions& options) {
  content::LoadOptions game = options.content;
  if (game.folders.empty() && game.config.empty()) game.folders = {options.folder};
  const content::ContentPtr content = content::Load(game).content;
  if (content == nullptr) {
    std::cerr << "The content has errors, so the schemas lack its clientFields. "
                 "Run this again when `madang check` passes.\n";
    return {};
  }
  return {content->data().client_fields().begin(), content->data().client_fields().end()};
}

absl::StatusOr<int> Schema(const SchemaOptions& options) {
  if (options.markdown) {
    std::cout << fields::ReferencePage();
    return 0;
  }
  if (!fs::is_directory(options.folder)) {
    return Refuse(REASON_INVALID_ARGUMENT, "there is no folder ", options.folder.string());
  }
  const fields::SchemaOptions wanted = {options.overlay, ClientFieldsOf(options)};
  Json::Value settings;
  for (const fields::File& file : fields::AllFiles()) {
    const std::string path =
        absl::StrCat(".vscode/madang/", fs::path(file.name).stem().string(), ".schema.json");
    RETURN_IF_ERROR(Write(options.folder / path, fields::SchemaOf(file, wanted)));
    Json::Value& rule = settings["json.schemas"].append(Json::objectValue);
    rule["fileMatch"].append("/" + file.name);
    rule["url"] = "./" + path;
  }
  std::cout << "Wrote the schemas to " << (options.folder / ".vscode/madang").string() << ".\n";

  // The user's own settings may have comments, which rewriting them would lose.
  const fs::path path = options.folder / ".vscode/settings.json";
  if (!fs::exists(path)) RETURN_IF_ERROR(Write(path, settings));
  std::ostringstream written;
  written << std::ifstream(path).rdbuf();
  if (written.str().find(".vscode/madang/") == std::string::npos) {
    std::cout << "Add this to " << path.string() << ":\n" << settings << '\n';
  }
  std::cout << "Open " << options.folder.string() << " in VS Code to use them.\n";
  return 0;
}

}  // namespace

Command SchemaCommand() {
  const auto options = std::make_shared<SchemaOptions>();
  return {.name = "schema",
          .summary = "Write JSON Schemas, so that VS Code completes and checks content files",
          .details = kDetails,
          .flags = {{"folder", &options->folder, "The folder that the editor opens"},
                    {"--content", &options->content.folders,
                     "The game whose clientFields are known keys (default: the folder)"},
                    {"--config", &options->content.config, "That game's config file"},
                    {"--overlay", &options->overlay,
                     "The files are read over others, so an entry needs only its id"},
                    {"--markdown", &options->markdown, "Print the field reference instead"}},
          .run = [options] { return Schema(*options); }};
}

}  // namespace madang::cli
