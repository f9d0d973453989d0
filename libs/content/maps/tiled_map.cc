#include "libs/content/maps/tiled_map.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "libs/base/ids.h"
#include "libs/content/maps/text_map.h"
#include "libs/content/maps/tiled_collides.h"
#include "libs/content/maps/tiled_data.h"
#include "libs/content/maps/tiled_shape.h"

namespace madang::content {
namespace {

// A layer, with what its groups hand down.
struct Layer {
  TiledNode node;
  TiledFrame frame;
  bool blocks = false;
};

// A tile layer's whole data, or one chunk of it.
struct Part {
  const Layer* layer;
  TiledNode node;
  Box box;
};

class MapReader {
 public:
  MapReader(const TiledNode& root, TilesetOpener open)
      : root_(root),
        errors_before_(root.report().errors()),
        tilesets_(root, open),
        collides_(root.report()) {}

  std::optional<TiledMap> Read() {
    const auto width = static_cast<int32_t>(root_.Whole("width", 1, kMaxCoordinate));
    const auto height = static_cast<int32_t>(root_.Whole("height", 1, kMaxCoordinate));
    const Point tile_size = {static_cast<double>(root_.Whole("tilewidth", 1, kMaxCoordinate)),
                             static_cast<double>(root_.Whole("tileheight", 1, kMaxCoordinate))};
    collides_.WarnIfSet(root_, "map");
    ListLayers({root_, {.tile_size = tile_size, .top = height - 1}});
    for (const Layer& layer : tile_layers_) ListParts(layer);
    const bool infinite = root_.Word("infinite") == "true" && !parts_.empty();
    const Box box = infinite ? AroundParts() : Box{{0, 0}, {width - 1, height - 1}};
    if (!CheckMapSize(box, root_.where(), root_.report())) return std::nullopt;

    TiledMap map{.grid = Grid(box.min, box.max.x - box.min.x + 1, box.max.y - box.min.y + 1)};
    for (const Part& part : parts_) ReadTiles(part, map.grid);
    for (const Layer& layer : object_layers_) {
      for (const TiledNode& object : layer.node.List("objects")) ReadObject(object, layer, map);
    }
    if (root_.report().errors() > errors_before_ || !tilesets_.complete()) return std::nullopt;
    return map;
  }

 private:
  void ListLayers(const Layer& group) {
    for (const TiledNode& node : group.node.List("layers")) {
      Layer layer = {node, group.frame, group.blocks};
      layer.frame.offset.x += node.Measure("offsetx");
      layer.frame.offset.y += node.Measure("offsety");
      layer.blocks |= absl::StrContains(node.Word("name"), "collision");
      layer.blocks |= collides_.Read(node.Properties());
      const std::string type = node.Word("type");
      if (type == "group") {
        ListLayers(layer);
      } else if (type == "tilelayer") {
        tile_layers_.push_back(layer);
      } else if (type == "objectgroup") {
        object_layers_.push_back(layer);
      } else if (type != "imagelayer") {
        node.Error("layer ", Quote(node.Text("name")),
                   ": type must be one of tilelayer, objectgroup, group, imagelayer, not ",
                   Quote(type));
      } else if (layer.blocks) {
        root_.report().Warn(node.where(), "layer ", Quote(node.Text("name")),
                            " is an image, and so makes no wall");
      }
    }
  }

  void ListParts(const Layer& layer) {
    const auto whole_cells = [](double pixels, double tile) {
      return std::lround(std::clamp<double>(pixels / tile, -1e8, 1e8));
    };
    const TiledFrame& frame = layer.frame;
    const bool chunked = layer.node.Find("chunks").has_value();
    for (const TiledNode& node : chunked ? layer.node.List("chunks") : std::vector{layer.node}) {
      const auto left = static_cast<int32_t>(node.Whole("x", -kMaxCoordinate, kMaxCoordinate, 0) +
                                             whole_cells(frame.offset.x, frame.tile_size.x));
      const auto top =
          static_cast<int32_t>(frame.top - node.Whole("y", -kMaxCoordinate, kMaxCoordinate, 0) -
                               whole_cells(frame.offset.y, frame.tile_size.y));
      const auto width = static_cast<int32_t>(node.Whole("width", 0, kMaxCoordinate));
      const auto height = static_cast<int32_t>(node.Whole("height", 0, kMaxCoordinate));
      const Box box = {{left, top - height + 1}, {left + width - 1, top}};
      if (box.size() > 0) parts_.push_back({&layer, node, box});
    }
  }

  Box AroundParts() const {
    Box all = parts_.front().box;
    for (const Part& part : parts_) {
      all = {{std::min(all.min.x, part.box.min.x), std::min(all.min.y, part.box.min.y)},
             {std::max(all.max.x, part.box.max.x), std::max(all.max.y, part.box.max.y)}};
    }
    return all;
  }

  bool Spend(int64_t tiles, const TiledNode& node) {
    if (tiles_left_ < 0) return false;
    tiles_left_ -= tiles;
    if (tiles_left_ < 0) {
      node.Error("the map's layers and shapes cover more than the limit of ", kMaxTiles, " tiles");
    }
    return tiles_left_ >= 0;
  }

  const Tile& TileOf(uint32_t id, const TiledNode& user) {
    if (const Tile* tile = tilesets_.Find(id)) return *tile;
    if (id != 0 && tilesets_.complete() && !std::exchange(told_of_stray_tile_, true)) {
      root_.report().Warn(user.where(), "tile ", id,
                          " is in none of the map's tilesets, and so makes no wall; was a tileset "
                          "removed or made smaller?");
    }
    return no_tile_;
  }

  void ReadTiles(const Part& part, Grid& grid) {
    if (!CheckMapSize(part.box, part.node.where(), root_.report())) return;
    if (!Spend(part.box.size(), part.node)) return;
    Cell cell = {part.box.min.x, part.box.max.y};
    for (const uint32_t id : DecodeTiles(part.layer->node, part.node, part.box.size())) {
      if (id != 0 && grid.Contains(cell) && (part.layer->blocks || TileOf(id, part.node).blocks)) {
        grid.Block(cell);
      }
      if (++cell.x > part.box.max.x) cell = {part.box.min.x, cell.y - 1};
    }
  }

  void ReadObject(const TiledNode& node, const Layer& layer, TiledMap& map) {
    if (node.Find("template")) {
      // Only the template could tell whether it is a wall or a placed thing.
      return node.Error("this object is not read, since it is made from the template ",
                        Quote(node.Text("template")), "; in Tiled, select it and choose Detach");
    }
    const uint32_t id = node.Whole("gid", 0, std::numeric_limits<uint32_t>::max(), 0) & kTileIdMask;
    const Tile& tile = TileOf(id, node);
    const TiledShape shape(node, id == 0 ? Point{} : tilesets_.AnchorOf(id), layer.frame);
    TiledObject object = {node.Text("name"), node.Class(),   node.Properties(),
                          shape.Bounds(),    shape.Middle(), node.where()};
    if (collides_.Read(object.properties) || layer.blocks || tile.blocks) {
      // Each edge is tried in each row, and may run the whole width.
      const Box box = Clip(object.bounds, map.grid);
      const auto edges = static_cast<int64_t>(shape.corners());
      if (Spend(box.size() + edges * (box.height() + box.width()), node)) shape.Block(map.grid);
    }
    if (object.class_name.empty()) object.class_name = tile.class_name.substr(0, kMaxIdBytes);
    object.inherited = tile.properties;
    map.objects.push_back(std::move(object));
  }

  TiledNode root_;
  size_t errors_before_;
  Tilesets tilesets_;
  CollidesReader collides_;
  const Tile no_tile_;
  bool told_of_stray_tile_ = false;
  std::vector<Layer> tile_layers_;
  std::vector<Layer> object_layers_;
  std::vector<Part> parts_;
  int64_t tiles_left_ = kMaxTiles;
};

}  // namespace

std::optional<TiledMap> ParseTiledMap(std::string text, Where file, TilesetOpener open,
                                      Report& report) {
  const std::optional<JsonFile> json = JsonFile::Parse(std::move(text), file, report, "data");
  if (!json) return std::nullopt;
  const TiledNode root(*json, json->root(), report);
  if (!root.Find("layers")) {
    root.Error("this is not a Tiled map, since it has no layers");
    return std::nullopt;
  }
  if (const auto orientation = root.Find("orientation");
      orientation && root.Word("orientation") != "orthogonal") {
    orientation->Error("the map is ", Quote(root.Text("orientation")),
                       ", but cells are squares; in Tiled's Map Properties, set Orientation to "
                       "Orthogonal");
    return std::nullopt;
  }
  return MapReader(root, open).Read();
}

}  // namespace madang::content
