// Where tests find the project's files, and scratch folders for their own.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace madang::test {

std::filesystem::path SourceDir();
std::filesystem::path BinaryDir();

// Other people's data sets are not part of the project. Returns `relative` under $MADANG_TEST_DATA
// (default: ../shared/data), or nothing where it is absent; the test then skips, saying so.
std::optional<std::filesystem::path> OutsideData(const std::filesystem::path& relative);

std::string ReadFile(const std::filesystem::path& path);

// A new folder that is removed with everything in it.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }

  // Writes a file, making the folders above it, and returns its path.
  std::filesystem::path Write(const std::filesystem::path& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace madang::test
