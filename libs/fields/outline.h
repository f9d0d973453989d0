// What each file may hold, as both the schemas and the reference tell it.

#pragma once

#include <string>
#include <vector>

#include "libs/content/parse/schema.h"

namespace madang::fields {

using content::Descriptor;
using content::FieldDescriptor;
using content::KindField;
using google::protobuf::EnumValueDescriptor;

// A key of an object.
struct Key {
  // Its name, then its other spellings.
  std::vector<std::string> names;
  const FieldDescriptor* field = nullptr;
  // The field's comment, and what its options add to it.
  std::string meaning;
};

struct File {
  std::string name;
  std::vector<Key> keys;
  // Whether a file with none of its keys is an error.
  bool needs_a_key = true;
};

// The content files, and config.json.
std::vector<File> AllFiles();

// Those that a file can set.
std::vector<Key> KeysIn(const Descriptor* type);

// Those that a file can name.
std::vector<const EnumValueDescriptor*> ValuesOf(const google::protobuf::EnumDescriptor* type);

bool IsRequired(const FieldDescriptor* field);
// Whether the field is one of several, of which a file must give exactly one.
bool IsAlternative(const FieldDescriptor* field);

}  // namespace madang::fields
