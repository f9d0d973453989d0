#include "libs/fields/outline.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "libs/content/loader/files.h"
#include "libs/fields/comments.h"
#include "madang/content/v1/config.pb.h"
#include "madang/content/v1/content.pb.h"

namespace madang::fields {
namespace {

namespace v1 = content::v1;
using content::RulesOf;

std::string MeaningOf(const FieldDescriptor* field) {
  const v1::FieldRules& rules = RulesOf(field);
  std::string meaning = CommentOf(field);
  if (rules.has_none()) absl::StrAppend(&meaning, " ", rules.none(), " means none.");
  if (!rules.shorthand().empty()) {
    absl::StrAppend(&meaning, " A bare number is one entry with that `",
                    field->message_type()->FindFieldByName(rules.shorthand())->json_name(), "`.");
  }
  std::vector<std::string> kinds;
  for (const std::string& kind : rules.only_for()) {
    kinds.push_back(
        content::Spell(KindField(field->containing_type())->enum_type()->FindValueByName(kind)));
  }
  if (!kinds.empty()) absl::StrAppend(&meaning, " Only for ", absl::StrJoin(kinds, " and "), ".");
  return meaning;
}

Key KeyOf(const content::Section& section) {
  const FieldDescriptor* field = v1::GameData::descriptor()->FindFieldByName(section.field);
  Key key = {{section.key}, field, MeaningOf(field)};
  // GameData's comments on its tables only name their files.
  const Descriptor* type = field->message_type();
  if (type != nullptr && content::KeyField(type) != nullptr) key.meaning = CommentOf(type);
  if (section.kind == nullptr) return key;
  for (const EnumValueDescriptor* kind : ValuesOf(KindField(type)->enum_type())) {
    if (content::Spell(kind) == section.kind) key.meaning = CommentOf(kind);
  }
  return key;
}

}  // namespace

std::vector<File> AllFiles() {
  std::vector<File> files;
  for (const content::Section& section : content::AllSections()) {
    if (files.empty() || files.back().name != section.file) files.push_back({section.file});
    files.back().keys.push_back(KeyOf(section));
  }
  files.push_back({"config.json", KeysIn(v1::Config::descriptor()), /*needs_a_key=*/false});
  return files;
}

std::vector<Key> KeysIn(const Descriptor* type) {
  std::vector<Key> keys;
  for (const FieldDescriptor* field : content::FieldsOf(type)) {
    if (RulesOf(field).derived()) continue;
    const auto& names = content::KeysOf(field);
    keys.push_back({{names.begin(), names.end()}, field, MeaningOf(field)});
  }
  return keys;
}

std::vector<const EnumValueDescriptor*> ValuesOf(const google::protobuf::EnumDescriptor* type) {
  std::vector<const EnumValueDescriptor*> values;
  for (int index = 1; index < type->value_count(); ++index) values.push_back(type->value(index));
  return values;
}

bool IsRequired(const FieldDescriptor* field) {
  return RulesOf(field).required() || RulesOf(field).key();
}

bool IsAlternative(const FieldDescriptor* field) {
  const google::protobuf::OneofDescriptor* oneof = field->real_containing_oneof();
  return oneof != nullptr && oneof->options().GetExtension(v1::one_required);
}

}  // namespace madang::fields
