// What is wrong with content, and where.

#pragma once

#include <compare>
#include <string>

namespace madang::content {

enum class Severity { kError, kWarning };

struct Diagnostic {
  std::string file;
  int line = 1;
  Severity severity = Severity::kError;
  std::string cause;

  friend auto operator<=>(const Diagnostic&, const Diagnostic&) = default;

  // "file:line: error: cause"
  std::string ToString() const;
};

}  // namespace madang::content
