#include "libs/content/loader/reader.h"

#include <memory>

#include "libs/content/parse/source.h"

namespace madang::content {
namespace {

using Member = JsonFile::Member;

bool IsScalar(const Json::Value& value) { return !value.isObject() && !value.isArray(); }

bool IsKeyedList(const FieldDescriptor* field) {
  return field->is_repeated() && field->message_type() != nullptr &&
         KeyField(field->message_type()) != nullptr;
}

// One value may stand in place of a list.
std::vector<const Json::Value*> ElementsOf(const Json::Value& value) {
  if (!value.isArray()) return {&value};
  std::vector<const Json::Value*> elements;
  for (const Json::Value& element : value) elements.push_back(&element);
  return elements;
}

}  // namespace

void Reader::Read(Message& message) { ReadObject(file_.root(), message, {}); }

std::vector<Message*> Reader::Read(const Member& member, Message& message,
                                   const FieldDescriptor* field) {
  if (IsKeyedList(field)) return ReadKeyedList(member, message, field, {});
  ReadField(member, message, field, {});
  return {};
}

void Reader::ReadObject(const Json::Value& object, Message& message, Scope scope) {
  const Descriptor* type = message.GetDescriptor();
  if (ClientFieldsField(type) != nullptr) scope = {scope.label, &message};
  WarnOfNullNumbers(object, type, scope);
  // Two spellings of a field clash, and so do two fields of a oneof.
  absl::flat_hash_map<const void*, std::string> seen;
  for (const Member& member : JsonFile::MembersOf(object)) {
    const FieldDescriptor* field = FindField(type, member.key);
    if (field == nullptr) {
      if (member.key != "$schema" || &object != &file_.root()) KeepUnknown(member, type, scope);
      continue;
    }
    const void* slot = field->real_containing_oneof();
    const auto [earlier, is_new] = seen.emplace(slot != nullptr ? slot : field, member.key);
    if (is_new) {
      ReadField(member, message, field, scope);
    } else {
      draft_.report.Error(file_.Locate(*member.value), Prefix(scope.label),
                          "duplicate key: ", Quote(member.key), " cannot stand beside ",
                          Quote(earlier->second));
    }
  }
}

// Serialisers write null for an absent text or object, but a null number is more often a lost one.
void Reader::WarnOfNullNumbers(const Json::Value& object, const Descriptor* type,
                               const Scope& scope) {
  for (auto member = object.begin(); member != object.end(); ++member) {
    const FieldDescriptor* field = member->isNull() ? FindField(type, member.name()) : nullptr;
    if (field == nullptr || !RulesOf(field).has_min() || RulesOf(field).required()) continue;
    draft_.report.Warn(file_.Locate(*member), Prefix(scope.label), member.name(),
                       " is null, which counts as leaving it out");
  }
}

void Reader::ReadField(const Member& member, Message& message, const FieldDescriptor* field,
                       const Scope& scope) {
  const Where where = file_.Locate(*member.value);
  draft_.origins.Write(message, field->number(), where);
  if (field->message_type() == nullptr) {
    if (field->is_repeated()) return ReadScalars(member, message, field, scope);
    return ReadScalar(member, message, field, scope);
  }
  if (field->is_map()) return ReadTable(member, message, field, scope);
  if (IsKeyedList(field)) return static_cast<void>(ReadKeyedList(member, message, field, scope));
  if (field->is_repeated()) return ReadList(member, message, field, scope);

  if (!member.value->isObject()) {
    return Reject(member, message, field, scope, "must be an object, in { }");
  }
  const bool is_new = !message.GetReflection()->HasField(message, field);
  Message& child = *message.GetReflection()->MutableMessage(&message, field);
  if (is_new) draft_.origins.Begin(child, where);
  ReadObject(*member.value, child, {scope.label, scope.owner, scope.path + member.key + "."});
}

void Reader::ReadScalar(const Member& member, Message& message, const FieldDescriptor* field,
                        const Scope& scope) {
  if (!IsScalar(*member.value) || member.value->isNull()) {
    return Reject(member, message, field, scope, "must be a plain value, such as a number or text");
  }
  const std::string text = file_.TextOf(*member.value);
  if (MeansNone(field, text)) {
    if (field->is_repeated()) return;
    message.GetReflection()->ClearField(&message, field);
    return draft_.origins.Unwrite(message, field->number());
  }
  if (const absl::Status status = SetFromText(message, field, text); !status.ok()) {
    return Reject(member, message, field, scope, status.message());
  }
  const int index =
      field->is_repeated() ? message.GetReflection()->FieldSize(message, field) - 1 : 0;
  draft_.origins.Write(message, field->number(), file_.Locate(*member.value), index);
}

void Reader::ReadScalars(const Member& member, Message& message, const FieldDescriptor* field,
                         const Scope& scope) {
  message.GetReflection()->ClearField(&message, field);
  for (const Json::Value* element : ElementsOf(*member.value)) {
    ReadScalar({member.key, element}, message, field, scope);
  }
}

void Reader::ReadList(const Member& member, Message& message, const FieldDescriptor* field,
                      const Scope& scope) {
  message.GetReflection()->ClearField(&message, field);
  const Descriptor* type = field->message_type();
  const FieldDescriptor* shorthand = type->FindFieldByName(RulesOf(field).shorthand());
  if (shorthand != nullptr && IsScalar(*member.value)) {
    if (MeansNone(shorthand, file_.TextOf(*member.value))) return;
    return ReadScalar(member, Add(message, field, *member.value), shorthand, scope);
  }
  int index = 0;
  for (const Json::Value* element : ElementsOf(*member.value)) {
    if (!element->isObject()) {
      Reject({member.key, element}, message, field, scope, "must be a list of objects");
    } else if (!StandsForNone(*element, type)) {
      ReadObject(
          *element, Add(message, field, *element),
          {scope.label, scope.owner, absl::StrCat(scope.path, member.key, ".", index++, ".")});
    }
  }
}

std::vector<Message*> Reader::ReadKeyedList(const Member& member, Message& message,
                                            const FieldDescriptor* field, const Scope& scope) {
  draft_.origins.Write(message, field->number(), file_.Locate(*member.value));
  std::vector<Message*> named;
  for (const Json::Value* element : ElementsOf(*member.value)) {
    if (!element->isObject()) {
      Reject({member.key, element}, message, field, scope, "must be a list of objects");
    } else if (Message* entry = FindOrAddEntry(*element, message, field, scope)) {
      ReadObject(*element, *entry,
                 {LabelOf(*entry, scope.label), scope.owner,
                  absl::StrCat(scope.path, member.key, ".", named.size(), ".")});
      named.push_back(entry);
    }
  }
  return named;
}

void Reader::ReadTable(const Member& member, Message& message, const FieldDescriptor* field,
                       const Scope& scope) {
  if (!member.value->isObject()) {
    return Reject(member, message, field, scope, "must be an object, in { }");
  }
  for (const Member& row : JsonFile::MembersOf(*member.value)) {
    if (!IsStorableText(row.key)) {
      Reject(member, message, field, scope, "has a key that is not text");
      continue;
    }
    Message& entry = Add(message, field, *row.value);
    entry.GetReflection()->SetString(&entry, field->message_type()->map_key(), row.key);
    ReadScalar({Quote(row.key), row.value}, entry, field->message_type()->map_value(), scope);
  }
}

Message* Reader::FindOrAddEntry(const Json::Value& object, Message& message,
                                const FieldDescriptor* field, const Scope& scope) {
  const Descriptor* type = field->message_type();
  const FieldDescriptor* key = KeyField(type);
  const std::vector<Member> members = JsonFile::MembersOf(object);
  const auto id = std::ranges::find(members, key,
                                    [&](const Member& each) { return FindField(type, each.key); });
  if (id == members.end()) {
    draft_.report.Error(file_.Locate(object), Prefix(scope.label), "this entry has no ",
                        Spell(key));
    return nullptr;
  }
  const std::unique_ptr<Message> fresh(
      message.GetReflection()->GetMessageFactory()->GetPrototype(type)->New());
  const Where where = file_.Locate(*id->value);
  if (const absl::Status status = SetFromText(*fresh, key, file_.TextOf(*id->value));
      !status.ok()) {
    draft_.report.Error(where, Prefix(scope.label), id->key, " ", status.message());
    return nullptr;
  }
  Entry& entry = EntriesOf(message, field)[IdText(*fresh, key)];
  if (entry.named_here != nullptr) {
    draft_.report.Error(where, Prefix(scope.label), "duplicate ", id->key, " ", IdText(*fresh, key),
                        "; it is also on line ", file_.Locate(*entry.named_here).line);
    return nullptr;
  }
  entry.named_here = id->value;
  if (entry.message == nullptr) {
    entry.message = &Add(message, field, object);
    entry.message->MergeFrom(*fresh);
  }
  return entry.message;
}

Reader::Entries& Reader::EntriesOf(Message& message, const FieldDescriptor* field) {
  const auto [found, is_new] = entries_.try_emplace({&message, field});
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (int index = 0; is_new && index < reflection.FieldSize(message, field); ++index) {
    Message* entry = reflection.MutableRepeatedMessage(&message, field, index);
    found->second[IdText(*entry, KeyField(field->message_type()))].message = entry;
  }
  return found->second;
}

Message& Reader::Add(Message& message, const FieldDescriptor* field, const Json::Value& value) {
  Message& entry = *message.GetReflection()->AddMessage(&message, field);
  draft_.origins.Begin(entry, file_.Locate(value));
  return entry;
}

// {"itemId": -1, "count": 0} is no entry at all.
bool Reader::StandsForNone(const Json::Value& object, const Descriptor* type) const {
  return std::ranges::any_of(JsonFile::MembersOf(object), [&](const Member& member) {
    const FieldDescriptor* field = FindField(type, member.key);
    return field != nullptr && RulesOf(field).required() &&
           MeansNone(field, file_.TextOf(*member.value));
  });
}

void Reader::KeepUnknown(const Member& member, const Descriptor* type, const Scope& scope) {
  const Where where = file_.Locate(*member.value);
  const std::string name = scope.path + member.key;
  const std::string value = file_.TextOf(*member.value);
  if (!IsStorableText(name) || !IsStorableText(value)) {
    return draft_.report.Error(where, Prefix(scope.label),
                               "this line holds a \\u escape that is not a character");
  }
  if (scope.owner != nullptr) {
    draft_.origins.ClientFieldsOf(*scope.owner)[Fold(name)] = {name, value};
  }
  const auto [unknown, is_new] =
      draft_.unknown.try_emplace({std::string(where.file), Fold(member.key)});
  if (!is_new) return;
  std::vector<std::string> known;
  for (const FieldDescriptor* field : FieldsOf(type)) {
    for (std::string& key : KeysOf(field)) known.push_back(std::move(key));
  }
  unknown->second = {where, absl::StrCat("unknown key ", Quote(member.key))};
  if (known.empty()) return;
  const std::string nearest = Nearest(member.key, known);
  absl::StrAppend(&unknown->second.warning, "; the nearest known key is ", Quote(nearest),
                  IsSlipFor(member.key, nearest) ? ", so this is probably a typing slip" : "");
}

void Reader::Reject(const Member& member, const Message& message, const FieldDescriptor* field,
                    const Scope& scope, absl::string_view cause) {
  const Where where = file_.Locate(*member.value);
  draft_.origins.WriteRefused(message, field->number(), where);
  draft_.report.Error(where, Prefix(scope.label), member.key, " ", cause);
}

}  // namespace madang::content
