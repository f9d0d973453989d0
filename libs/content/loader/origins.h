// Where in the files each message and field was written.

#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <string>
#include <utility>

#include "libs/content/parse/report.h"
#include "libs/content/parse/schema.h"

namespace madang::content {

// Messages are known by address, which their lists keep when they grow or are sorted. Fields are
// named by number, and `index` is the place in a list of plain values.
class Origins {
 public:
  // Name and value, by folded name.
  using ClientFields = std::map<std::string, std::pair<std::string, std::string>>;

  // `message` is new. This forgets any earlier message at its address.
  void Begin(const Message& message, Where where) { entries_[&message] = {where}; }

  // A value that was refused is still written, so that it is not reported again as missing.
  void Write(const Message& message, int field, Where where, int index = 0) {
    entries_[&message].fields[{field, index}] = {where};
  }
  void WriteRefused(const Message& message, int field, Where where) {
    entries_[&message].fields[{field, 0}] = {where, true};
    entries_[&message].flawed = true;
  }
  void Unwrite(const Message& message, int field) { entries_[&message].fields.erase({field, 0}); }

  bool IsWritten(const Message& message, int field) const {
    return Find(message, field, 0) != nullptr;
  }
  // Written, and not refused.
  bool IsSet(const Message& message, int field) const {
    const Field* found = Find(message, field, 0);
    return found != nullptr && !found->refused;
  }
  // Whether any of the message's own fields was refused or is missing.
  bool IsFlawed(const Message& message) const {
    const auto entry = entries_.find(&message);
    return entry != entries_.end() && entry->second.flawed;
  }

  // Where the field was last written, or else where its message begins.
  Where Of(const Message& message, int field = 0, int index = 0) const {
    if (const Field* found = Find(message, field, index)) return found->where;
    const auto entry = entries_.find(&message);
    return entry == entries_.end() ? Where{} : entry->second.where;
  }

  // The unknown keys that were written in and below `message`.
  ClientFields& ClientFieldsOf(const Message& message) { return entries_[&message].client_fields; }

 private:
  struct Field {
    Where where;
    bool refused = false;
  };
  struct Entry {
    Where where;
    bool flawed = false;
    std::map<std::pair<int, int>, Field> fields;
    ClientFields client_fields;
  };

  const Field* Find(const Message& message, int field, int index) const {
    const auto entry = entries_.find(&message);
    if (entry == entries_.end()) return nullptr;
    const auto found = entry->second.fields.find({field, index});
    return found == entry->second.fields.end() ? nullptr : &found->second;
  }

  absl::flat_hash_map<const Message*, Entry> entries_;
};

}  // namespace madang::content
