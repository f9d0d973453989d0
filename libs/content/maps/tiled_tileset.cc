#include "libs/content/maps/tiled_tileset.h"

#include <absl/strings/numbers.h>

#include <utility>
#include <vector>

#include "libs/content/maps/tiled_collides.h"
#include "libs/content/maps/tiled_data.h"

namespace madang::content {
namespace {

// A list of entries with an id, or before Tiled 1.2, an object whose keys are the ids.
std::vector<std::pair<uint32_t, TiledNode>> EntriesOf(const TiledNode& set, const char* key) {
  std::vector<std::pair<uint32_t, TiledNode>> entries;
  if (const auto table = set.Find(key); table && table->value().isObject()) {
    for (const auto& [name, entry] : table->Members()) {
      uint32_t id = 0;
      if (!absl::SimpleAtoi(name, &id)) entry.Error(Quote(name), " is no tile id");
      entries.emplace_back(id, entry);
    }
    return entries;
  }
  for (const TiledNode& entry : set.List(key)) {
    entries.emplace_back(entry.Whole("id", 0, kTileIdMask), entry);
  }
  return entries;
}

Point AnchorFor(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return Tileset().anchor;
  Point anchor = {0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

}  // namespace

Tileset ReadTileset(const TiledNode& node) {
  Tileset set{.count = static_cast<uint32_t>(node.Whole("tilecount", 0, kTileIdMask, kTileIdMask)),
              .anchor = AnchorFor(node.Word("objectalignment"))};
  CollidesReader collides(node.report());
  collides.WarnIfSet(node, "tileset");
  for (const auto& [id, entry] : EntriesOf(node, "tiles")) {
    Tile tile{.class_name = entry.Class(),
              .properties = std::make_shared<TiledProperties>(entry.Properties())};
    const std::optional<TiledNode> shapes = entry.Find("objectgroup");
    tile.blocks = collides.Read(*tile.properties) || (shapes && !shapes->List("objects").empty());
    if (!set.tiles.emplace(id, std::move(tile)).second) entry.Error("duplicate tile ", id);
  }
  for (const auto& [id, entry] : EntriesOf(node, "tileproperties")) {
    Tile& tile = set.tiles[id];
    tile.properties = std::make_shared<TiledProperties>(entry.MembersAsProperties());
    tile.blocks |= collides.Read(*tile.properties);
  }
  return set;
}

Tilesets::Tilesets(const TiledNode& map, TilesetOpener open) {
  for (const TiledNode& entry : map.List("tilesets")) {
    const auto first = static_cast<uint32_t>(entry.Whole("firstgid", 1, kTileIdMask));
    const std::optional<TiledNode> source = entry.Find("source");
    auto set = source ? open(entry.Text("source"), source->where())
                      : std::make_shared<const Tileset>(ReadTileset(entry));
    if (set == nullptr) {
      complete_ = false;
    } else {
      // An empty set shares its first id with the next one.
      sets_[first] = std::move(set);
    }
  }
}

const Tile* Tilesets::Find(uint32_t id) const {
  const auto found = sets_.lower_bound(id);
  if (found == sets_.end()) return nullptr;
  const auto& [first, set] = *found;
  if (const auto tile = set->tiles.find(id - first); tile != set->tiles.end()) return &tile->second;
  return id - first < set->count ? &plain_ : nullptr;
}

Point Tilesets::AnchorOf(uint32_t id) const {
  const auto set = sets_.lower_bound(id);
  return (set == sets_.end() ? Tileset().anchor : set->second->anchor);
}

}  // namespace madang::content
