#include "libs/content/maps/tiled_collides.h"

#include <algorithm>
#include <string>
#include <utility>

#include "libs/content/parse/schema.h"

namespace madang::content {
namespace {

// Also "collision" and "collidable", which other engines use.
bool AsksForWall(absl::string_view name, absl::string_view value) {
  return ParseBool(value).value_or(false) &&
         (Fold(name).starts_with("colli") || IsSlipFor(name, "collides"));
}

}  // namespace

bool CollidesReader::Read(const TiledProperties& properties) {
  const auto found = properties.find("collides");
  if (found == properties.end()) {
    WarnOfSlips(properties);
    return false;
  }
  const absl::StatusOr<bool> collides = ParseBool(found->second.value);
  if (!collides.ok()) report_.Error(found->second.where, "collides ", collides.status().message());
  return collides.value_or(false);
}

void CollidesReader::WarnIfSet(const TiledNode& node, absl::string_view what) {
  if (const TiledProperties properties = node.Properties(); Read(properties)) {
    report_.Warn(properties.at("collides").where, "collides makes no wall on a whole ", what,
                 "; set it on tiles, objects or their layers");
  }
}

void CollidesReader::WarnOfSlips(const TiledProperties& properties) {
  for (const auto& [folded, property] : properties) {
    if (AsksForWall(property.name, property.value) && !std::exchange(told_of_spelling_, true)) {
      report_.Warn(property.where, "the property ", Quote(property.name),
                   " makes no wall; did you mean collides?");
    }
    const bool holds_wall = std::ranges::any_of(property.members, [](const auto& member) {
      return AsksForWall(member.first, member.second);
    });
    if (holds_wall && !std::exchange(told_of_class_, true)) {
      report_.Warn(property.where, "nothing inside the class property ", Quote(property.name),
                   " makes a wall; add collides as a property of its own");
    }
  }
}

}  // namespace madang::content
