#include "libs/content/parse/json_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <json/reader.h>
#include <json/writer.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace madang::content {
namespace {

// JsonCpp describes a fault as "* Line 3, Column 5\n  Missing ',' …\n".
void ReportSyntax(absl::string_view description, Where file, Report& report) {
  const std::pair<absl::string_view, absl::string_view> lines = absl::StrSplit(description, '\n');
  const std::pair<absl::string_view, absl::string_view> place =
      absl::StrSplit(absl::StripPrefix(lines.first, "* Line "), ", Column ");
  int line = 0;
  report.Error(absl::SimpleAtoi(place.first, &line) ? file.AtLine(line) : file,
               "not valid JSON at column ", place.second, ": ",
               absl::StripAsciiWhitespace(lines.second));
}

// The offset of the quote that closes the string which opens at `start`.
size_t EndOfString(const std::string& text, size_t start) {
  size_t at = start + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

std::string WithoutNumbers(std::string text, absl::string_view key) {
  const std::string quoted = absl::StrCat("\"", key, "\"");
  for (size_t at = text.find('"'); at < text.size(); at = text.find('"', at + 1)) {
    const size_t start = std::exchange(at, EndOfString(text, at));
    if (!absl::EqualsIgnoreCase(absl::string_view(text).substr(start, at + 1 - start), quoted))
      continue;
    const size_t open = text.find_first_not_of(": \t\n", at + 1);
    if (open == std::string::npos || text[open] != '[') continue;
    const size_t close = text.find_first_not_of(", \t\n0123456789", open + 1);
    if (close == std::string::npos || text[close] != ']') continue;
    std::ranges::replace_if(
        std::span(text).subspan(open + 1, close - open - 1), [](char each) { return each != '\n'; },
        ' ');
  }
  return text;
}

}  // namespace

JsonFile::JsonFile(std::string text, Where file) : text_(std::move(text)), file_(file) {
  for (size_t at = 0; at < text_.size(); ++at) {
    if (at == 0 || text_[at - 1] == '\n') line_starts_.push_back(at);
  }
}

// JsonCpp refuses comments in some places, such as after an array's trailing comma, and gives no
// position for deep nesting. One pass settles both, and moves no offset.
bool JsonFile::BlankComments(Report& report) {
  int depth = 0;
  for (size_t at = 0; at < text_.size(); ++at) {
    const char here = text_[at];
    if (here == '"') at = EndOfString(text_, at);
    if (here == '}' || here == ']') --depth;
    if ((here == '{' || here == '[') && ++depth > kMaxNesting) {
      report.Error(AtOffset(at), "nesting is deeper than the limit of ", kMaxNesting);
      return false;
    }
    if (here != '/' || (text_[at + 1] != '/' && text_[at + 1] != '*')) continue;
    const bool block = text_[at + 1] == '*';
    const size_t close = text_.find(block ? "*/" : "\n", at + 2);
    if (block && close == std::string::npos) {
      report.Error(AtOffset(at), "this comment is never closed");
      return false;
    }
    const size_t end = block ? close + 2 : std::min(close, text_.size());
    for (size_t blank = at; blank < end; ++blank) {
      if (text_[blank] != '\n') text_[blank] = ' ';
    }
  }
  return true;
}

std::optional<JsonFile> JsonFile::Parse(std::string text, Where file, Report& report,
                                        absl::string_view bulk) {
  JsonFile json(std::move(text), file);
  if (!json.BlankComments(report)) return std::nullopt;

  Json::CharReaderBuilder builder;
  builder["allowTrailingCommas"] = true;
  builder["failIfExtra"] = true;
  builder["rejectDupKeys"] = true;
  const std::unique_ptr<Json::CharReader> reader(builder.newCharReader());
  std::string fault;
  const std::string lean = bulk.empty() ? "" : WithoutNumbers(json.text_, bulk);
  const std::string& parsed = bulk.empty() ? json.text_ : lean;
  if (!reader->parse(parsed.data(), parsed.data() + parsed.size(), &json.root_, &fault)) {
    ReportSyntax(fault, file, report);
    return std::nullopt;
  }
  if (!json.root_.isObject()) {
    report.Error(json.Locate(json.root_), "the file must hold one object, in { }");
    return std::nullopt;
  }
  return json;
}

Where JsonFile::AtOffset(size_t offset) const {
  return file_.AtLine(
      static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()));
}

Where JsonFile::Locate(const Json::Value& value) const {
  const auto start = static_cast<size_t>(value.getOffsetStart());
  const size_t before = start == 0 ? 0 : text_.find_last_not_of(" \t\n", start - 1);
  return AtOffset(before != std::string::npos && text_[before] == ':' ? before : start);
}

absl::string_view JsonFile::SourceOf(const Json::Value& value) const {
  return absl::string_view(text_).substr(value.getOffsetStart(),
                                         value.getOffsetLimit() - value.getOffsetStart());
}

std::string JsonFile::TextOf(const Json::Value& value) const {
  if (value.isString()) return value.asString();
  if (!value.isObject() && !value.isArray()) return std::string(SourceOf(value));
  Json::StreamWriterBuilder builder;
  builder["indentation"] = "";
  builder["emitUTF8"] = true;
  builder["precision"] = 15;  // Writes 0.1 as 0.1.
  return Json::writeString(builder, value);
}

std::vector<JsonFile::Member> JsonFile::MembersOf(const Json::Value& object) {
  std::vector<Member> members;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (!member->isNull()) members.push_back({member.name(), &*member});
  }
  std::ranges::sort(members, {}, [](const Member& each) { return each.value->getOffsetStart(); });
  return members;
}

}  // namespace madang::content
