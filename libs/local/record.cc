#include "libs/local/record.h"

#include <fstream>
#include <iomanip>

#include "libs/base/refusal.h"
#include "libs/process/system.h"

namespace madang::local {
namespace {

namespace fs = std::filesystem;

// Each line is a name and a quoted value.
constexpr char kFileName[] = "stack.txt";

}  // namespace

fs::path KeysFolder(const fs::path& data) { return data / "keys"; }

absl::Status WriteRecord(const fs::path& data, const Record& record) {
  const fs::path file = data / kFileName;
  const fs::path draft = file.string() + ".new";
  std::ofstream out(draft);
  out << "port " << record.port << "\ndatabase " << std::quoted(record.database) << "\nconfig "
      << record.config << '\n';
  for (const fs::path& folder : record.content) out << "content " << folder << '\n';
  out.close();
  if (out && rename(draft.c_str(), file.c_str()) == 0) return absl::OkStatus();
  return process::SystemError("write " + file.string(), errno);
}

absl::StatusOr<Record> ReadRecord(const fs::path& data) {
  Record record;
  std::ifstream in(data / kFileName);
  for (std::string name; in >> name;) {
    if (name == "port") in >> record.port;
    if (name == "database") in >> std::quoted(record.database);
    if (name == "config") in >> record.config;
    if (name == "content") in >> record.content.emplace_back();
  }
  if (record.database.empty()) {
    return Refuse(REASON_INVALID_ARGUMENT, "no stack has run in ", data.string(),
                  ": start `madang dev` first, or name its data folder with --data");
  }
  return record;
}

}  // namespace madang::local
