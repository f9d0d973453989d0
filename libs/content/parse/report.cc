#include "libs/content/parse/report.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <utility>

#include "libs/base/utf8.h"

namespace madang::content {

std::string Diagnostic::ToString() const {
  return absl::StrCat(file, ":", line,
                      severity == Severity::kError ? ": error: " : ": warning: ", cause);
}

void Report::Add(Where where, Severity severity, std::string cause) {
  // Each severity has its own allowance, so that warnings cannot crowd out an error.
  if (++(severity == Severity::kError ? errors_ : warnings_) > kMaxListed) return;
  diagnostics_.push_back({std::string(where.file), where.line, severity, std::move(cause)});
}

std::vector<Diagnostic> Report::List() const {
  std::vector<Diagnostic> list = diagnostics_;
  std::ranges::sort(list);
  if (const size_t unlisted = errors_ + warnings_ - list.size(); unlisted > 0) {
    list.push_back({list.back().file, list.back().line, Severity::kWarning,
                    absl::StrCat(unlisted, " more messages are not listed")});
  }
  return list;
}

std::string Quote(absl::string_view text) {
  constexpr size_t kMaxBytes = 60;
  return absl::StrCat("\"", absl::Utf8SafeCEscape(Shorten(text, kMaxBytes)), "\"");
}

}  // namespace madang::content
