#include "libs/fields/reference.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "libs/fields/comments.h"
#include "libs/fields/outline.h"

namespace madang::fields {
namespace {

using content::RulesOf;
using google::protobuf::EnumDescriptor;

constexpr char kIntroduction[] = R"(# Fields

Every key of the [content files](content.md). `madang schema --markdown > docs/fields.md` writes this
page from the [protos](../proto/madang/content/v1), and a test fails when it is stale.

**Bold** keys are required, and a key in brackets is another spelling. With no default given here, a
key that is left out is 0, false or empty. "Warns" marks a guess at your game's balance: content with
a map is told of it, once for each file.
)";

std::string Link(const std::string& name) {
  return absl::StrCat("[", name, "](#", absl::AsciiStrToLower(name), ")");
}

std::string Number(double number) {
  const double digits = std::log10(std::abs(number));
  if (digits < 6 || digits != std::round(digits)) return absl::StrFormat("%.16g", number);
  return absl::StrCat(number < 0 ? "-" : "", "1e", digits);
}

std::string NumberType(const FieldDescriptor* field) {
  const content::v1::FieldRules& rules = RulesOf(field);
  if (!rules.refers().empty()) return rules.refers() + " id";
  std::string type = field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE ? "number" : "integer";
  if (rules.has_min()) absl::StrAppend(&type, " from ", Number(rules.min()));
  if (rules.has_max()) absl::StrAppend(&type, " to ", Number(rules.max()));
  return type;
}

std::string DefaultOf(const FieldDescriptor* field) {
  if (field->message_type() != nullptr) return "";
  return RulesOf(field).default_() + (RulesOf(field).guess() ? " (warns)" : "");
}

std::string Names(const std::vector<std::string>& names, bool required) {
  const char* bold = required ? "**" : "";
  std::string text = absl::StrCat(bold, "`", names[0], "`", bold);
  if (names.size() == 1) return text;
  return absl::StrCat(text, " (`", absl::StrJoin(names.begin() + 1, names.end(), "`, `"), "`)");
}

class Page {
 public:
  std::string Write() {
    for (const File& file : AllFiles()) {
      absl::StrAppend(&text_, "\n## ", file.name, "\n");
      WriteKeys(file.keys);
      // The list grows while it is read.
      while (written_ < types_.size()) WriteType(types_[written_++]);
    }
    absl::StrAppend(&text_, "\n## Names\n");
    for (const EnumDescriptor* type : enums_) WriteEnum(type);
    return text_;
  }

 private:
  template <typename Type>
  static std::string Mention(const Type* type, std::vector<const Type*>& mentioned) {
    if (std::ranges::count(mentioned, type) == 0) mentioned.push_back(type);
    return Link(type->name());
  }

  std::string TypeOf(const FieldDescriptor* field) {
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return Mention(field->message_type(), types_);
      case FieldDescriptor::CPPTYPE_ENUM:
        return Mention(field->enum_type(), enums_);
      case FieldDescriptor::CPPTYPE_BOOL:
        return "boolean";
      case FieldDescriptor::CPPTYPE_STRING:
        return "text";
      default:
        return NumberType(field);
    }
  }

  void WriteKeys(const std::vector<Key>& keys) {
    if (keys.empty()) return;
    text_ += "\n| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n";
    for (const Key& key : keys) {
      const FieldDescriptor* field = key.field;
      const std::string type = field->is_map()
                                   ? "object of " + TypeOf(field->message_type()->map_value())
                                   : (field->is_repeated() ? "list of " : "") + TypeOf(field);
      absl::StrAppend(&text_, "| ", Names(key.names, IsRequired(field)), " | ", type, " | ",
                      DefaultOf(field), " | ", key.meaning, " |\n");
    }
  }

  void WriteType(const Descriptor* type) {
    const std::vector<Key> keys = KeysIn(type);
    std::vector<std::string> alternatives;
    for (const Key& key : keys) {
      if (IsAlternative(key.field)) alternatives.push_back(key.names[0]);
    }
    absl::StrAppend(&text_, "\n### ", type->name(), "\n\n", CommentOf(type), "\n");
    if (!alternatives.empty()) {
      absl::StrAppend(&text_, "Give exactly one of `", absl::StrJoin(alternatives, "`, `"), "`.\n");
    }
    WriteKeys(keys);
  }

  void WriteEnum(const EnumDescriptor* type) {
    absl::StrAppend(&text_, "\n### ", type->name(), "\n\n", CommentOf(type),
                    "\n\n| Name | Meaning |\n| --- | --- |\n");
    for (const EnumValueDescriptor* value : ValuesOf(type)) {
      std::vector<std::string> names = {content::Spell(value)};
      for (const std::string& other :
           value->options().GetRepeatedExtension(content::v1::spelling)) {
        if (other != names[0]) names.push_back(other);
      }
      absl::StrAppend(&text_, "| ", Names(names, false), " | ", CommentOf(value), " |\n");
    }
  }

  std::string text_ = kIntroduction;
  std::vector<const Descriptor*> types_;
  size_t written_ = 0;
  std::vector<const EnumDescriptor*> enums_;
};

}  // namespace

std::string ReferencePage() { return Page().Write(); }

}  // namespace madang::fields
