// A parsed JSON file that knows the line of each value.

#pragma once

#include <absl/strings/string_view.h>
#include <json/value.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "libs/content/parse/report.h"

namespace madang::content {

inline constexpr int kMaxNesting = 64;

class JsonFile {
 public:
  struct Member {
    std::string key;
    const Json::Value* value;
  };

  // Allows comments and trailing commas. Reports, and returns nothing for, text that is not one
  // JSON object. A list of whole numbers under the key `bulk` is left empty, to be read from
  // SourceOf: JsonCpp would spend a hundred bytes on each number.
  static std::optional<JsonFile> Parse(std::string text, Where file, Report& report,
                                       absl::string_view bulk = "");

  const Json::Value& root() const { return root_; }

  // The line of the value's key, or where it has none, of its first character.
  Where Locate(const Json::Value& value) const;

  // A string's text, a number or boolean as written, or compact JSON for anything else.
  std::string TextOf(const Json::Value& value) const;

  // As written, but for comments.
  absl::string_view SourceOf(const Json::Value& value) const;

  // In the file's order, leaving out those that are null.
  static std::vector<Member> MembersOf(const Json::Value& object);

 private:
  JsonFile(std::string text, Where file);

  Where AtOffset(size_t offset) const;
  bool BlankComments(Report& report);

  std::string text_;
  Where file_;
  std::vector<size_t> line_starts_;
  Json::Value root_;
};

}  // namespace madang::content
