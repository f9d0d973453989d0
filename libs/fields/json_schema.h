// JSON Schemas (draft 7) with which an editor completes and checks the content files.
//
// What the loader accepts is valid. What it only warns of, an unknown key, is valid too, and marked
// in a way that VS Code shows as a warning. Faults that span entries or files are left to the
// loader.

#pragma once

#include <json/value.h>

#include <string>
#include <vector>

#include "libs/fields/outline.h"

namespace madang::fields {

struct SchemaOptions {
  // The files are read over others, so an entry needs only its id.
  bool overlay = false;
  // The game's `clientFields`, which are not marked as unknown.
  std::vector<std::string> client_fields;
};

Json::Value SchemaOf(const File& file, const SchemaOptions& options);

}  // namespace madang::fields
