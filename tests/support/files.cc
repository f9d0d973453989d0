#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "libs/base/check.h"

namespace madang::test {

namespace fs = std::filesystem;

fs::path SourceDir() { return SOURCE_DIR; }
fs::path BinaryDir() { return BINARY_DIR; }

std::optional<fs::path> OutsideData(const fs::path& relative) {
  const char* root = std::getenv("MADANG_TEST_DATA");
  fs::path path = (root != nullptr ? root : SourceDir().parent_path() / "shared/data") / relative;
  if (!fs::exists(path)) return std::nullopt;
  return path;
}

std::string ReadFile(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "madang-XXXXXX";
  CHECK(mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
  // Under root, PostgreSQL runs as another user and must be able to pass through.
  fs::permissions(path_, fs::perms::others_exec, fs::perm_options::add);
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempDir::Write(const fs::path& name, const std::string& bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace madang::test
