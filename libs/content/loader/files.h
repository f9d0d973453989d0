// Which files a content folder may hold, and what each of them fills in.

#pragma once

#include <span>
#include <string>

#include "libs/content/loader/draft.h"
#include "libs/content/parse/source.h"

namespace madang::content {

// A top-level key of a content file.
struct Section {
  const char* file;
  const char* key;
  const char* field;           // Of GameData.
  const char* kind = nullptr;  // The `kind` of its entries.
};

// Those of one file stand together.
std::span<const Section> AllSections();

// Reads one folder's data files over what the draft already holds. Its maps wait for ReadMapFiles.
void ReadFolder(std::span<const Source> sources, const Encodings& encodings, Draft& draft);

// Reads one object that may have the top-level keys of every file.
void ReadAllSections(std::string text, Where file, Draft& draft);

}  // namespace madang::content
