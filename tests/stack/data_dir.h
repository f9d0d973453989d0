// A scratch data folder for a stack.

#pragma once

#include <filesystem>

#include "tests/support/files.h"

namespace madang::test {

// As TempDir, and also removes any database that had to be kept in /var/lib/madang.
class DataDir : public TempDir {
 public:
  DataDir() = default;
  ~DataDir();
};

}  // namespace madang::test
