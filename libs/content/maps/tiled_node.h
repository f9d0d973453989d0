// Typed access to the JSON that Tiled writes. Keys match in any letter case.

#pragma once

#include <absl/strings/string_view.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "libs/content/parse/json_file.h"
#include "libs/content/parse/report.h"

namespace madang::content {

struct TiledProperty {
  std::string name;
  std::string value;
  Where where;
  // Of a property whose type is a class: the names and values inside it, at any depth.
  std::vector<std::pair<std::string, std::string>> members;
};

// By folded name.
using TiledProperties = std::map<std::string, TiledProperty>;

// One value of a file, which must outlive it. A value of the wrong form is reported and replaced by
// a harmless one, so a caller reads on and then asks whether the report has grown.
class TiledNode {
 public:
  TiledNode(const JsonFile& file, const Json::Value& value, Report& report)
      : file_(&file), value_(&value), report_(&report) {}

  // Nothing if the key is absent or null.
  std::optional<TiledNode> Find(absl::string_view key) const;

  // Empty if the key is absent.
  std::string Text(absl::string_view key) const;
  // Trimmed and in lower case.
  std::string Word(absl::string_view key) const;
  // Without a fallback, the key is required.
  int64_t Whole(absl::string_view key, int64_t min, int64_t max,
                std::optional<int64_t> fallback = std::nullopt) const;
  // Pixels or degrees. 0 if the key is absent.
  double Measure(absl::string_view key) const;
  // The objects of a list. None if the key is absent.
  std::vector<TiledNode> List(absl::string_view key) const;

  // This object's own members. Before Tiled 1.2, that was the form of properties and tiles.
  std::vector<std::pair<std::string, TiledNode>> Members() const;
  TiledProperties MembersAsProperties() const;
  TiledProperties Properties() const;
  // Tiled 1.9 wrote "class", and other versions write "type".
  std::string Class() const;

  const Json::Value& value() const { return *value_; }
  absl::string_view source() const { return file_->SourceOf(*value_); }
  Where where() const { return file_->Locate(*value_); }
  Report& report() const { return *report_; }

  template <typename... Parts>
  void Error(const Parts&... cause) const {
    report_->Error(where(), cause...);
  }

 private:
  const JsonFile* file_;
  const Json::Value* value_;
  Report* report_;
};

}  // namespace madang::content
