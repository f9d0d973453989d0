#include "tests/stack/data_dir.h"

namespace madang::test {

namespace fs = std::filesystem;

DataDir::~DataDir() {
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator(path(), ignored)) {
    const fs::path target = fs::read_symlink(entry, ignored);
    if (target.parent_path() == "/var/lib/madang") fs::remove_all(target, ignored);
  }
}

}  // namespace madang::test
