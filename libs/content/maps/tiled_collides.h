// Reads the property `collides`, and warns where a wall was probably meant but none is made.

#pragma once

#include <absl/strings/string_view.h>

#include "libs/content/maps/tiled_node.h"
#include "libs/content/parse/report.h"

namespace madang::content {

// For one map or one tileset. A slip tends to be on many tiles, so each kind is told once.
class CollidesReader {
 public:
  explicit CollidesReader(Report& report) : report_(report) {}

  // Whether `properties` has "collides" set to true.
  bool Read(const TiledProperties& properties);
  // For what cannot block as a whole, such as a "tileset".
  void WarnIfSet(const TiledNode& node, absl::string_view what);

 private:
  void WarnOfSlips(const TiledProperties& properties);

  Report& report_;
  bool told_of_spelling_ = false;
  bool told_of_class_ = false;
};

}  // namespace madang::content
