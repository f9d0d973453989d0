#include "libs/fields/json_schema.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <cmath>
#include <initializer_list>
#include <limits>
#include <utility>

#include "libs/fields/comments.h"

namespace madang::fields {
namespace {

using content::RulesOf;
using Json::Value;
using Names = std::vector<std::string>;

constexpr char kQuotedNumber[] = R"(^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$)";
constexpr char kQuotedInteger[] = R"(^\s*[+-]?(\d+\.?0*|\.0+|[\d.]+[eE][+-]?\d+)\s*$)";

Value Object(std::initializer_list<std::pair<std::string, Value>> members) {
  Value object(Json::objectValue);
  for (const auto& [key, value] : members) object[key] = value;
  return object;
}

Value List(std::initializer_list<Value> elements) {
  Value list(Json::arrayValue);
  for (const Value& element : elements) list.append(element);
  return list;
}

Value OfType(const char* type) { return Object({{"type", type}}); }
Value AnyOf(std::initializer_list<Value> schemas) { return Object({{"anyOf", List(schemas)}}); }
Value Ref(const std::string& name) { return Object({{"$ref", "#/definitions/" + name}}); }

Value Number(double number) {
  return std::trunc(number) == number ? Value(static_cast<Json::Int64>(number)) : Value(number);
}

// Matches the names as the loader does: in any letter case, with any underscores.
std::string Pattern(const Names& names, absl::string_view padding = "") {
  const auto append = [](std::string* out, const std::string& name) {
    for (const char letter : content::Fold(name)) {
      if (absl::ascii_isalpha(letter)) {
        *out += {'[', letter, absl::ascii_toupper(letter), ']'};
      } else {
        if (absl::StrContains(R"(^$\.*+?()[]{}|/)", letter)) *out += '\\';
        *out += letter;
      }
      // Not between the bytes of one letter.
      if (absl::ascii_isascii(letter)) *out += "_*";
    }
  };
  return absl::StrCat("^", padding, "_*(", absl::StrJoin(names, "|", append), ")", padding, "$");
}

// Every key with one of the names has such a value.
Value Each(const Names& names, const Value& schema) {
  return Object({{"patternProperties", Object({{Pattern(names), schema}})}});
}

Value Lacks(const Names& names) { return Each(names, OfType("null")); }

Value Has(const Names& names, const Value& schema) {
  return Object({{"not", Each(names, Object({{"not", schema}}))}});
}

Value If(const Value& condition, const Value& then) {
  return Object({{"if", condition}, {"then", then}});
}

// "required" knows one spelling only, but gives the clearest message.
Value Require(const Names& names) {
  Value missing = Object({{"required", List({names[0]})}});
  missing["properties"][names[0]]["not"] = OfType("null");
  return If(Lacks(names), missing);
}

Value RequireAny(const Names& names) {
  const std::string message = absl::StrCat("This needs one of ", absl::StrJoin(names, ", "), ".");
  return If(Lacks(names), Object({{"not", Json::objectValue}, {"errorMessage", message}}));
}

Value NumberSchema(const FieldDescriptor* field) {
  const content::v1::FieldRules& rules = RulesOf(field);
  const bool whole = field->cpp_type() != FieldDescriptor::CPPTYPE_DOUBLE;
  Value schema =
      Object({{"type", List({whole ? "integer" : "number", "string"})},
              {"pattern", whole ? kQuotedInteger : kQuotedNumber},
              {"patternErrorMessage", whole ? "Expected a whole number." : "Expected a number."}});
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
    schema["maximum"] = std::numeric_limits<int32_t>::max();
  }
  if (rules.has_min()) schema["minimum"] = Number(rules.min());
  if (rules.has_max()) schema["maximum"] = Number(rules.max());
  return schema;
}

// The usual spellings are offered, and every other is accepted.
Value EnumSchema(const std::vector<const EnumValueDescriptor*>& values) {
  Value offered;
  Names accepted;
  for (const EnumValueDescriptor* value : values) {
    offered["enum"].append(content::Spell(value));
    offered["enumDescriptions"].append(CommentOf(value));
    const size_t prefix = value->type()->value(0)->name().rfind('_') + 1;
    accepted.insert(accepted.end(), {value->name(), value->name().substr(prefix)});
    for (const std::string& other : value->options().GetRepeatedExtension(content::v1::spelling)) {
      accepted.push_back(other);
      if (other != "true" && other != "false") continue;
      offered["enum"].append(other == "true");
      offered["enumDescriptions"].append(CommentOf(value));
    }
  }
  // In place of a second branch of "anyOf", whose message would be the pattern.
  Value schema = AnyOf({offered, true});
  schema["if"] = Object({{"type", "string"}, {"pattern", Pattern(accepted, R"(\s*)")}});
  schema["else"]["enum"] = offered["enum"];
  return schema;
}

Value DefaultOf(const FieldDescriptor* field) {
  const std::string& text = RulesOf(field).default_();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return Json::objectValue;
    case FieldDescriptor::CPPTYPE_BOOL:
      return text == "true";
    case FieldDescriptor::CPPTYPE_ENUM:
    case FieldDescriptor::CPPTYPE_STRING:
      return text;
    default:
      return Number(std::stod(text));
  }
}

class Builder {
 public:
  explicit Builder(const SchemaOptions& options) : options_(options) {}

  Value Build(const File& file) {
    Value schema = ObjectSchema("file", file.keys);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#";
    schema["title"] = "Madang's " + file.name;
    schema["allowComments"] = true;
    schema["allowTrailingCommas"] = true;
    schema["properties"]["$schema"] = OfType("string");
    Names all;
    for (const Key& key : file.keys) all.push_back(key.names[0]);
    if (file.needs_a_key) schema["allOf"].append(RequireAny(all));
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  Value ObjectSchema(const std::string& name, const std::vector<Key>& keys) {
    Value schema = OfType("object");
    for (const Key& key : keys) {
      const std::string id = absl::StrCat(name, ".", key.names[0]);
      definitions_[id] = KeySchema(key);
      for (const std::string& spelling : key.names) schema["properties"][spelling] = Ref(id);
      schema["patternProperties"][Pattern(key.names)] = Ref(id);
    }
    if (!options_.client_fields.empty()) {
      Value& known = schema["patternProperties"][Pattern(options_.client_fields)];
      if (known.isNull()) known = true;
    }
    schema["additionalProperties"]["deprecationMessage"] =
        "Madang does not know this key. If it is meant for clients, list it in clientFields.";
    return schema;
  }

  Value KeySchema(const Key& key) {
    const FieldDescriptor* field = key.field;
    Value schema = field->is_repeated() ? ListSchema(field) : ValueSchema(field);
    // Null is the same as leaving the key out.
    schema = Object({{"description", key.meaning}, {"anyOf", List({schema, OfType("null")})}});
    if (RulesOf(field).has_default_()) schema["default"] = DefaultOf(field);
    return schema;
  }

  Value ListSchema(const FieldDescriptor* field) {
    const Descriptor* type = field->message_type();
    if (field->is_map()) {
      return Object({{"type", "object"}, {"additionalProperties", ValueSchema(type->map_value())}});
    }
    const Value entry = type != nullptr ? EntrySchema(type) : ValueSchema(field);
    Value list = Object({{"type", "array"}, {"items", entry}});
    if (RulesOf(field).required()) list["minItems"] = 1;
    // One value may stand in place of a list.
    Value schema = AnyOf({list, entry});
    if (const std::string& shorthand = RulesOf(field).shorthand(); !shorthand.empty()) {
      schema["anyOf"].append(ValueSchema(type->FindFieldByName(shorthand)));
    }
    return schema;
  }

  // {"itemId": -1, "count": 0} is no entry at all, whatever else it says.
  Value EntrySchema(const Descriptor* type) {
    for (const Key& key : KeysIn(type)) {
      const content::v1::FieldRules& rules = RulesOf(key.field);
      if (!rules.required() || !rules.has_none()) continue;
      const Value quoted =
          Object({{"type", "string"},
                  {"pattern", absl::StrCat(R"(^\s*)", rules.none(), R"((\.0*)?\s*$)")}});
      const Value none = AnyOf({Object({{"const", rules.none()}}), quoted});
      return Object({{"type", "object"}, {"if", Has(key.names, none)}, {"else", TypeSchema(type)}});
    }
    return TypeSchema(type);
  }

  Value ValueSchema(const FieldDescriptor* field) {
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return TypeSchema(field->message_type());
      case FieldDescriptor::CPPTYPE_ENUM:
        return EnumSchema(ValuesOf(field->enum_type()));
      case FieldDescriptor::CPPTYPE_BOOL:
        return Object({{"type", List({"boolean", "string"})},
                       {"pattern", Pattern({"true", "false"}, R"(\s*)")},
                       {"patternErrorMessage", "Expected true or false."}});
      case FieldDescriptor::CPPTYPE_STRING:
        return Object({{"type", List({"string", "number", "boolean"})}});
      default:
        return NumberSchema(field);
    }
  }

  Value TypeSchema(const Descriptor* type) {
    if (definitions_.isMember(type->name())) return Ref(type->name());
    definitions_[type->name()] = true;
    const std::vector<Key> keys = KeysIn(type);
    Value schema = ObjectSchema(type->name(), keys);
    schema["description"] = CommentOf(type);
    for (const Key& key : keys) {
      if (RulesOf(key.field).key() || (RulesOf(key.field).required() && !options_.overlay)) {
        schema["allOf"].append(RequireWhereItApplies(key));
      }
    }
    RequireOneAlternative(keys, schema);
    definitions_[type->name()] = schema;
    return Ref(type->name());
  }

  static Value RequireWhereItApplies(const Key& key) {
    if (RulesOf(key.field).only_for().empty()) return Require(key.names);
    const FieldDescriptor* kind = KindField(key.field->containing_type());
    std::vector<const EnumValueDescriptor*> kinds;
    for (const std::string& name : RulesOf(key.field).only_for()) {
      kinds.push_back(kind->enum_type()->FindValueByName(name));
    }
    const auto& names = content::KeysOf(kind);
    return If(Has({names.begin(), names.end()}, EnumSchema(kinds)["if"]), Require(key.names));
  }

  static void RequireOneAlternative(const std::vector<Key>& keys, Value& schema) {
    Names earlier;
    for (const Key& key : keys) {
      if (!IsAlternative(key.field)) continue;
      if (!earlier.empty()) {
        const Value refused = Object(
            {{"type", "null"},
             {"errorMessage", "This cannot stand beside " + absl::StrJoin(earlier, ", ") + "."}});
        schema["allOf"].append(
            Object({{"if", Lacks(earlier)}, {"else", Each(key.names, refused)}}));
      }
      earlier.insert(earlier.end(), key.names.begin(), key.names.end());
    }
    if (!earlier.empty()) schema["allOf"].append(RequireAny(earlier));
  }

  const SchemaOptions& options_;
  Value definitions_;
};

}  // namespace

Json::Value SchemaOf(const File& file, const SchemaOptions& options) {
  return Builder(options).Build(file);
}

}  // namespace madang::fields
