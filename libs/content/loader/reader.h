// The one walk from JSON to messages, driven by the options in options.proto.
//
// Reading adds to what a message already holds, which is how a later folder overrides an earlier
// one: objects merge field by field, lists of entries with a key merge by that key, and any other
// list is replaced. Faults go to the draft's report, and reading goes on.

#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "libs/content/loader/draft.h"
#include "libs/content/parse/json_file.h"

namespace madang::content {

class Reader {
 public:
  Reader(const JsonFile& file, Draft& draft) : file_(file), draft_(draft) {}

  // Reads the whole file into `message`.
  void Read(Message& message);

  // Reads one top-level member into a field. Returns the entries that it named, for a keyed list.
  std::vector<Message*> Read(const JsonFile::Member& member, Message& message,
                             const FieldDescriptor* field);

 private:
  struct Scope {
    std::string label;         // "quest 7"
    Message* owner = nullptr;  // The nearest message that keeps client fields.
    std::string path;          // From the owner to here: "stat."
  };
  // The entries of one keyed list, by IdText.
  struct Entry {
    Message* message = nullptr;
    const Json::Value* named_here = nullptr;
  };
  using Entries = absl::flat_hash_map<std::string, Entry>;

  void ReadObject(const Json::Value& object, Message& message, Scope scope);
  void WarnOfNullNumbers(const Json::Value& object, const Descriptor* type, const Scope& scope);
  void ReadField(const JsonFile::Member& member, Message& message, const FieldDescriptor* field,
                 const Scope& scope);
  void ReadScalar(const JsonFile::Member& member, Message& message, const FieldDescriptor* field,
                  const Scope& scope);
  void ReadScalars(const JsonFile::Member& member, Message& message, const FieldDescriptor* field,
                   const Scope& scope);
  void ReadList(const JsonFile::Member& member, Message& message, const FieldDescriptor* field,
                const Scope& scope);
  std::vector<Message*> ReadKeyedList(const JsonFile::Member& member, Message& message,
                                      const FieldDescriptor* field, const Scope& scope);
  void ReadTable(const JsonFile::Member& member, Message& message, const FieldDescriptor* field,
                 const Scope& scope);
  Message* FindOrAddEntry(const Json::Value& object, Message& message, const FieldDescriptor* field,
                          const Scope& scope);
  Entries& EntriesOf(Message& message, const FieldDescriptor* field);
  Message& Add(Message& message, const FieldDescriptor* field, const Json::Value& value);
  bool StandsForNone(const Json::Value& object, const Descriptor* type) const;
  void KeepUnknown(const JsonFile::Member& member, const Descriptor* type, const Scope& scope);
  void Reject(const JsonFile::Member& member, const Message& message, const FieldDescriptor* field,
              const Scope& scope, absl::string_view cause);

  const JsonFile& file_;
  Draft& draft_;
  std::map<std::pair<const Message*, const FieldDescriptor*>, Entries> entries_;
};

}  // namespace madang::content
