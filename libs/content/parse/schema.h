// What the options in options.proto say about keys and values.

#pragma once

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <optional>
#include <string>
#include <vector>

#include "madang/content/v1/options.pb.h"

namespace madang::content {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const v1::FieldRules& RulesOf(const FieldDescriptor* field);
std::vector<const FieldDescriptor*> FieldsOf(const Descriptor* type);

// Lower case without underscores: the form in which names are compared.
std::string Fold(absl::string_view name);

// The same for words in any script that look alike but for case, width or outer spaces.
std::string FoldText(const std::string& text);

// The keys that a file may use for a field: its name, then its aliases. None for a derived field.
std::vector<std::string> KeysOf(const FieldDescriptor* field);

// The field as messages name it, with its aliases: "type (skillType)".
std::string Spell(const FieldDescriptor* field);

// An enum value as files spell it: "AtOnce".
std::string Spell(const google::protobuf::EnumValueDescriptor* value);

// Each returns null where the type has no such field.
const FieldDescriptor* FindField(const Descriptor* type, absl::string_view key);
const FieldDescriptor* KeyField(const Descriptor* type);
const FieldDescriptor* ClientFieldsField(const Descriptor* type);
// The one that `only_for` is compared with.
const FieldDescriptor* KindField(const Descriptor* type);

// The candidate that is most like `name`. There must be one.
std::string Nearest(absl::string_view name, const std::vector<std::string>& candidates);

// Whether `name` is so like `known` that it was probably meant.
bool IsSlipFor(absl::string_view name, const std::string& known);

// Each allows spaces around the value.
std::optional<double> ParseDecimal(absl::string_view text);
absl::StatusOr<bool> ParseBool(absl::string_view text);

// Whether `text` is the number that the field takes for "none".
bool MeansNone(const FieldDescriptor* field, absl::string_view text);

// Sets or appends to a field that is not a message. A refusal's sentence follows the key's name:
// "must be a number, not "ten"".
absl::Status SetFromText(Message& message, const FieldDescriptor* field, absl::string_view text);

// An id as messages show it: a number, or a string in quotes. `index` is for a list.
std::string IdText(const Message& message, const FieldDescriptor* field, int index = 0);

// "quest 7" for a message that has a key; otherwise `parent`.
std::string LabelOf(const Message& message, const std::string& parent = "");

// "quest 7: ", to begin a diagnostic.
std::string Prefix(const std::string& label);

}  // namespace madang::content
