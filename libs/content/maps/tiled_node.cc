#include "libs/content/maps/tiled_node.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <cmath>

#include "libs/content/parse/schema.h"

namespace madang::content {
namespace {

void AddMembers(const JsonFile& file, const Json::Value& value, TiledProperty& property) {
  if (!value.isObject()) return;
  for (const JsonFile::Member& member : JsonFile::MembersOf(value)) {
    if (member.value->isObject()) {
      AddMembers(file, *member.value, property);
    } else {
      property.members.emplace_back(member.key, file.TextOf(*member.value));
    }
  }
}

}  // namespace

std::optional<TiledNode> TiledNode::Find(absl::string_view key) const {
  if (!value_->isObject()) return std::nullopt;
  std::optional<TiledNode> found;
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    const char* end = nullptr;
    const char* begin = member.memberName(&end);
    if (member->isNull() || !absl::EqualsIgnoreCase(absl::string_view(begin, end - begin), key)) {
      continue;
    }
    if (found) found->Error("duplicate key ", Quote(key));
    found.emplace(*file_, *member, *report_);
  }
  return found;
}

std::string TiledNode::Text(absl::string_view key) const {
  const std::optional<TiledNode> member = Find(key);
  return member ? file_->TextOf(member->value()) : "";
}

std::string TiledNode::Word(absl::string_view key) const {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(Text(key)));
}

int64_t TiledNode::Whole(absl::string_view key, int64_t min, int64_t max,
                         std::optional<int64_t> fallback) const {
  const std::optional<TiledNode> member = Find(key);
  if (!member) {
    if (!fallback) Error(key, " is missing");
    return fallback.value_or(min);
  }
  const std::string text = file_->TextOf(member->value());
  const std::optional<double> number = ParseDecimal(text);
  if (number && std::trunc(*number) == *number && *number >= static_cast<double>(min) &&
      *number <= static_cast<double>(max)) {
    return static_cast<int64_t>(*number);
  }
  member->Error(key, " must be a whole number from ", min, " to ", max, ", not ", Quote(text));
  return fallback.value_or(min);
}

double TiledNode::Measure(absl::string_view key) const {
  constexpr int32_t kMax = 1'000'000'000;
  const std::optional<TiledNode> member = Find(key);
  if (!member) return 0;
  const std::string text = file_->TextOf(member->value());
  const std::optional<double> number = ParseDecimal(text);
  if (number && std::abs(*number) <= kMax) return *number;
  member->Error(key, " must be a number from -", kMax, " to ", kMax, ", not ", Quote(text));
  return 0;
}

std::vector<TiledNode> TiledNode::List(absl::string_view key) const {
  const std::optional<TiledNode> member = Find(key);
  if (!member) return {};
  bool all_objects = member->value().isArray();
  std::vector<TiledNode> objects;
  for (const Json::Value& element : member->value()) {
    all_objects &= element.isObject();
    objects.emplace_back(*file_, element, *report_);
  }
  if (all_objects) return objects;
  member->Error(key, " must be a list of objects");
  return {};
}

std::vector<std::pair<std::string, TiledNode>> TiledNode::Members() const {
  if (!value_->isObject()) {
    Error("this must be an object, in { }");
    return {};
  }
  std::vector<std::pair<std::string, TiledNode>> members;
  for (const JsonFile::Member& member : JsonFile::MembersOf(*value_)) {
    members.emplace_back(member.key, TiledNode(*file_, *member.value, *report_));
  }
  return members;
}

TiledProperties TiledNode::MembersAsProperties() const {
  TiledProperties properties;
  for (const auto& [name, member] : Members()) {
    if (!properties.insert({Fold(name), {name, file_->TextOf(member.value()), member.where()}})
             .second) {
      member.Error("duplicate property ", Quote(name));
    }
  }
  return properties;
}

TiledProperties TiledNode::Properties() const {
  const std::optional<TiledNode> member = Find("properties");
  if (member && member->value().isObject()) return member->MembersAsProperties();
  TiledProperties properties;
  for (const TiledNode& entry : List("properties")) {
    const std::string name(absl::StripAsciiWhitespace(entry.Text("name")));
    TiledProperty property = {name, entry.Text("value"), entry.where()};
    if (const auto value = entry.Find("value")) AddMembers(*file_, value->value(), property);
    if (!properties.emplace(Fold(name), std::move(property)).second) {
      entry.Error("duplicate property ", Quote(name));
    }
  }
  return properties;
}

std::string TiledNode::Class() const {
  std::string name = Word("class");
  return name.empty() ? Word("type") : name;
}

}  // namespace madang::content
