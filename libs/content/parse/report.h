// Collects the diagnostics of one load.

#pragma once

#include <absl/strings/str_cat.h>
#include <absl/strings/string_view.h>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "libs/content/parse/diagnostic.h"

namespace madang::content {

// A line of a file. The name belongs to the Report that made it.
struct Where {
  absl::string_view file;
  int line = 1;

  Where AtLine(int other) const { return {file, other}; }
  std::string ToString() const { return absl::StrCat(file, ":", line); }
};

class Report {
 public:
  // Past this many, a last diagnostic says how many more there were.
  static constexpr size_t kMaxListed = 10'000;

  // The first line of the file at `path`.
  Where File(const std::string& path) { return {*files_.insert(path).first}; }

  template <typename... Parts>
  void Error(Where where, const Parts&... cause) {
    Add(where, Severity::kError, absl::StrCat(cause...));
  }
  template <typename... Parts>
  void Warn(Where where, const Parts&... cause) {
    Add(where, Severity::kWarning, absl::StrCat(cause...));
  }

  const std::set<std::string>& files() const { return files_; }
  size_t errors() const { return errors_; }

  // By file and line.
  std::vector<Diagnostic> List() const;

 private:
  void Add(Where where, Severity severity, std::string cause);

  std::set<std::string> files_;
  std::vector<Diagnostic> diagnostics_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

// A file's own text in quotes, shortened and kept on one line.
std::string Quote(absl::string_view text);

}  // namespace madang::content
