#include "libs/content/parse/schema.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include "libs/base/check.h"
#include "libs/base/ids.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/parse/report.h"
#include "libs/content/parse/source.h"
#include "madang/content/v1/common.pb.h"

namespace madang::content {
namespace {

using google::protobuf::EnumDescriptor;
using google::protobuf::EnumValueDescriptor;
using google::protobuf::Reflection;

size_t EditDistance(const std::string& a, const std::string& b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const size_t replace = diagonal + (letter == b[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replace, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

// REPEAT_AT_ONCE is "AtOnce". Every enum's first value is its prefix and "UNSPECIFIED".
std::string ShortName(const EnumValueDescriptor* value) {
  const size_t prefix = value->type()->value(0)->name().rfind('_') + 1;
  std::string name;
  for (const absl::string_view word : absl::StrSplit(value->name().substr(prefix), '_')) {
    absl::StrAppend(&name, word.substr(0, 1), absl::AsciiStrToLower(word.substr(1)));
  }
  return name;
}

absl::StatusOr<int> ParseEnum(const EnumDescriptor* type, absl::string_view text) {
  const std::string wanted = Fold(absl::StripAsciiWhitespace(text));
  std::vector<std::string> known;
  for (int index = 1; index < type->value_count(); ++index) {
    const EnumValueDescriptor* value = type->value(index);
    if (wanted == Fold(ShortName(value)) || wanted == Fold(value->name())) return value->number();
    for (const std::string& spelling : value->options().GetRepeatedExtension(v1::spelling)) {
      if (wanted == Fold(spelling)) return value->number();
    }
    known.push_back(Spell(value));
  }
  const std::string nearest = Nearest(text, known);
  return Refuse(REASON_INVALID_ARGUMENT, "must be one of ", absl::StrJoin(known, ", "), ", not ",
                Quote(text), IsSlipFor(text, nearest) ? "; did you mean " + nearest + "?" : "");
}

// A double holds every whole number that a field allows.
absl::StatusOr<double> ParseNumber(const FieldDescriptor* field, absl::string_view text) {
  const std::optional<double> number = ParseDecimal(text);
  if (!number) return Refuse(REASON_INVALID_ARGUMENT, "must be a number, not ", Quote(text));
  if (field->cpp_type() != FieldDescriptor::CPPTYPE_DOUBLE && std::trunc(*number) != *number) {
    return Refuse(REASON_INVALID_ARGUMENT, "must be a whole number, not ", Quote(text));
  }
  const double widest = field->cpp_type() == FieldDescriptor::CPPTYPE_INT32
                            ? std::numeric_limits<int32_t>::max()
                            : 1e15;
  const v1::FieldRules& rules = RulesOf(field);
  const double min = rules.has_min() ? rules.min() : -widest;
  const double max = rules.has_max() ? rules.max() : widest;
  if (*number < min || *number > max) {
    return Refuse(REASON_INVALID_ARGUMENT, absl::StrFormat("must be from %.16g to %.16g", min, max),
                  ", not ", Quote(text));
  }
  return *number;
}

absl::StatusOr<std::string> ParseString(const FieldDescriptor* field, absl::string_view text) {
  if (!IsStorableText(text)) {
    return Refuse(REASON_INVALID_ARGUMENT, "holds a \\u escape that is not a character");
  }
  const bool is_id = RulesOf(field).key() || field->real_containing_oneof() != nullptr;
  if (is_id && !CheckIdText(field->name(), text).ok()) {
    return Refuse(REASON_INVALID_ARGUMENT, "must be a name of 1 to ", kMaxIdBytes,
                  " bytes on one line, not ", Quote(text));
  }
  return std::string(text);
}

template <typename Value, typename Parsed>
absl::Status Store(Message& message, const FieldDescriptor* field, absl::StatusOr<Parsed> parsed,
                   void (Reflection::*set)(Message*, const FieldDescriptor*, Value) const,
                   void (Reflection::*add)(Message*, const FieldDescriptor*, Value) const) {
  RETURN_IF_ERROR(parsed.status());
  (message.GetReflection()->*(field->is_repeated() ? add : set))(
      &message, field, static_cast<Value>(*std::move(parsed)));
  return absl::OkStatus();
}

}  // namespace

const v1::FieldRules& RulesOf(const FieldDescriptor* field) {
  return field->options().GetExtension(v1::field);
}

std::vector<const FieldDescriptor*> FieldsOf(const Descriptor* type) {
  std::vector<const FieldDescriptor*> fields(type->field_count());
  for (int index = 0; index < type->field_count(); ++index) fields[index] = type->field(index);
  return fields;
}

std::string Fold(absl::string_view name) {
  std::string folded = absl::AsciiStrToLower(name);
  std::erase(folded, '_');
  return folded;
}

std::string FoldText(const std::string& text) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(error);
  CHECK(U_SUCCESS(error));
  std::string folded;
  folder->normalize(icu::UnicodeString::fromUTF8(text), error).trim().toUTF8String(folded);
  return folded;
}

std::vector<std::string> KeysOf(const FieldDescriptor* field) {
  const v1::FieldRules& rules = RulesOf(field);
  if (rules.derived()) return {};
  std::vector<std::string> keys = {field->json_name()};
  keys.insert(keys.end(), rules.alias().begin(), rules.alias().end());
  return keys;
}

std::string Spell(const FieldDescriptor* field) {
  const auto& aliases = RulesOf(field).alias();
  if (aliases.empty()) return field->json_name();
  return absl::StrCat(field->json_name(), " (", absl::StrJoin(aliases, ", "), ")");
}

std::string Spell(const EnumValueDescriptor* value) {
  // A spelling that adds to the name, as "SkillAuto" does, is the one that people know.
  std::string name = ShortName(value);
  for (const std::string& spelling : value->options().GetRepeatedExtension(v1::spelling)) {
    if (spelling.ends_with(name)) return spelling;
  }
  return name;
}

const FieldDescriptor* FindField(const Descriptor* type, absl::string_view key) {
  const std::string wanted = Fold(key);
  const auto matches = [&](const std::string& known) {
    return absl::EqualsIgnoreCase(known, wanted);
  };
  for (const FieldDescriptor* field : FieldsOf(type)) {
    const v1::FieldRules& rules = RulesOf(field);
    if (rules.derived()) continue;
    if (matches(field->json_name()) || std::ranges::any_of(rules.alias(), matches)) return field;
  }
  return nullptr;
}

const FieldDescriptor* KeyField(const Descriptor* type) {
  for (const FieldDescriptor* field : FieldsOf(type)) {
    if (RulesOf(field).key()) return field;
  }
  return nullptr;
}

const FieldDescriptor* ClientFieldsField(const Descriptor* type) {
  const FieldDescriptor* field = type->FindFieldByName("client_fields");
  return field != nullptr && field->message_type() == v1::ClientField::descriptor() ? field
                                                                                    : nullptr;
}

const FieldDescriptor* KindField(const Descriptor* type) {
  const FieldDescriptor* kind = type->FindFieldByName("kind");
  return kind != nullptr ? kind : type->FindFieldByName("type");
}

std::string Nearest(absl::string_view name, const std::vector<std::string>& candidates) {
  const std::string wanted = Fold(name.substr(0, kMaxIdBytes));
  // Edits are weighed by length, or the shortest key would be near to everything.
  return std::ranges::min(candidates, {}, [&](const std::string& each) {
    return static_cast<double>(EditDistance(wanted, Fold(each))) /
           static_cast<double>(std::max(wanted.size(), each.size()));
  });
}

bool IsSlipFor(absl::string_view name, const std::string& known) {
  constexpr size_t kLettersPerSlip = 5;
  return EditDistance(Fold(name.substr(0, kMaxIdBytes)), Fold(known)) * kLettersPerSlip <=
         known.size();
}

std::optional<double> ParseDecimal(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  double number = 0;
  // SimpleAtod would also take "nan", "inf" and hexadecimal.
  if (text.find_first_not_of("0123456789+-.eE") != absl::string_view::npos ||
      !absl::SimpleAtod(text, &number)) {
    return std::nullopt;
  }
  return number;
}

absl::StatusOr<bool> ParseBool(absl::string_view text) {
  const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  if (word == "true" || word == "false") return word == "true";
  return Refuse(REASON_INVALID_ARGUMENT, "must be true or false, not ", Quote(text));
}

bool MeansNone(const FieldDescriptor* field, absl::string_view text) {
  return RulesOf(field).has_none() && ParseDecimal(text) == RulesOf(field).none();
}

absl::Status SetFromText(Message& message, const FieldDescriptor* field, absl::string_view text) {
  using R = Reflection;
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return Store(message, field, ParseNumber(field, text), &R::SetInt32, &R::AddInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return Store(message, field, ParseNumber(field, text), &R::SetInt64, &R::AddInt64);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return Store(message, field, ParseNumber(field, text), &R::SetDouble, &R::AddDouble);
    case FieldDescriptor::CPPTYPE_BOOL:
      return Store(message, field, ParseBool(text), &R::SetBool, &R::AddBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return Store(message, field, ParseEnum(field->enum_type(), text), &R::SetEnumValue,
                   &R::AddEnumValue);
    default:
      CHECK(field->cpp_type() == FieldDescriptor::CPPTYPE_STRING);
      return Store(message, field, ParseString(field, text), &R::SetString, &R::AddString);
  }
}

std::string IdText(const Message& message, const FieldDescriptor* field, int index) {
  const Reflection& reflection = *message.GetReflection();
  const bool list = field->is_repeated();
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    return absl::StrCat("\"",
                        list ? reflection.GetRepeatedString(message, field, index)
                             : reflection.GetString(message, field),
                        "\"");
  }
  return absl::StrCat(list ? reflection.GetRepeatedInt32(message, field, index)
                           : reflection.GetInt32(message, field));
}

std::string LabelOf(const Message& message, const std::string& parent) {
  const FieldDescriptor* key = KeyField(message.GetDescriptor());
  if (key == nullptr || !RulesOf(key).refers().empty()) return parent;
  const std::string noun =
      key->name() == "id" ? Fold(message.GetDescriptor()->name()) : key->name();
  return absl::StrCat(noun, " ", IdText(message, key));
}

std::string Prefix(const std::string& label) { return label.empty() ? "" : label + ": "; }

}  // namespace madang::content
