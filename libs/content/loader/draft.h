// A game while it is being loaded. Its steps, in order:
//
//   files.h      reads each data file into the draft, through reader.h
//   map_files.h  reads the maps, through text_map.h and tiled_map.h
//   complete.h   applies the field options: defaults, required fields, references
//   checks.h     what options cannot say
//   normalize.h  works out the remaining fields

#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "libs/content/content.h"
#include "libs/content/loader/origins.h"
#include "libs/content/parse/report.h"
#include "libs/content/parse/source.h"

namespace madang::content {

// A key or file that Madang does not read. Whether to warn of it is known only at the end, since a
// later folder may list it in clientFields.
struct Unknown {
  Where where;
  std::string warning;
};

struct Draft {
  Report report;
  Origins origins;
  v1::GameData data;
  Grids grids;
  // The files of every folder, in order, and those that have been read.
  std::vector<Source> sources;
  std::set<std::filesystem::path> used;
  // Every map file, also one that could not be read.
  std::map<int32_t, Where> map_files;
  // The fields of `data` whose file could not be read. What is missing from them is no news.
  std::set<const FieldDescriptor*> unread;
  // By file and folded name.
  std::map<std::pair<std::string, std::string>, Unknown> unknown;
};

}  // namespace madang::content
