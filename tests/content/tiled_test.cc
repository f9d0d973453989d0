// Tiled maps: what blocks, what objects place, and what is said of forms that are not read.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <sys/stat.h>

#include <algorithm>
#include <random>

#include "libs/content/maps/tiled_data.h"
#include "tests/content/folders.h"

namespace madang::content {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// The top row first, with rows split by spaces.
std::string Picture(const Grid& grid) {
  std::string picture;
  for (int32_t y = grid.max().y; y >= grid.min().y; --y) {
    for (int32_t x = grid.min().x; x <= grid.max().x; ++x) picture += ".#"[grid.IsBlocked({x, y})];
    if (y > grid.min().y) picture += ' ';
  }
  return picture;
}

std::string MapOf(int side, const std::string& layers, const std::string& tilesets = "") {
  return absl::StrCat(R"({"tilewidth": 10, "tileheight": 10, "width": )", side, R"(, "height": )",
                      side, R"(, "tilesets": [)", tilesets, R"(], "layers": [)", layers, "]}");
}

std::string TileLayer(const std::string& name, const std::string& keys) {
  return absl::StrCat(R"({"type": "tilelayer", "width": 2, "height": 2, "name": ")", name, "\", ",
                      keys, "}");
}

std::string ObjectLayer(const std::string& name, const std::string& objects) {
  return absl::StrCat(R"({"type": "objectgroup", "name": ")", name, R"(", "objects": [)", objects,
                      "]}");
}

Loaded LoadMap(const std::string& map, Files files = {}) {
  files.insert({{"town.tmj", map}, {"StatData.json", kStats}});
  return LoadFiles(files);
}

std::string Walls(const std::string& map) {
  return Picture(Require(LoadMap(map))->start_map()->grid());
}

Files Village() {
  Files files;
  for (const auto& entry : fs::directory_iterator(test::SourceDir() / "tests/data/tiled")) {
    files[entry.path().filename()] = test::ReadFile(entry.path());
  }
  return files;
}

Loaded VillageWith(const std::string& file, const std::string& from, const std::string& to) {
  Files files = Village();
  EXPECT_GT(absl::StrReplaceAll({{from, to}}, &files[file]), 0) << from;
  return LoadFiles(files);
}

TEST(Tiled, AGameIsPlacedByItsObjects) {
  const Loaded loaded = LoadFiles(Village());
  EXPECT_THAT(Messages(loaded), IsEmpty());
  const GameMap& village = *Require(loaded)->FindMap(PlaceId(1));
  EXPECT_EQ(Picture(village.grid()), "######## #......# #.#..... #....... #......# ########");
  EXPECT_EQ(village.data().ShortDebugString(),
            "id: 1 directions: 4 creatures_block: true start { x: 1 y: 1 width: 2 height: 1 } "
            "npcs { npc_id: 1 x: 1 y: 4 } "
            "zones { id: 10 name: \"Well\" area { x: 4 y: 1 width: 2 height: 2 } } "
            "portals { x: 7 y: 2 to_map: 2 to { x: -2 y: 2 } } "
            "portals { x: 7 y: 3 to_map: 2 to { x: -2 y: 2 } } "
            "props { prop_id: 1 x: 4 y: 4 } max_players: 1000");
  const GameMap& cave = *loaded.content->FindMap(PlaceId(2));
  EXPECT_EQ(cave.grid().min(), (Cell{-4, 0}));
  EXPECT_EQ(Picture(cave.grid()), "######## ........ ........ ####...#");
  EXPECT_EQ(cave.data().ShortDebugString(),
            "id: 2 directions: 4 creatures_block: true "
            "spawns { monster_id: 1 count: 2 area { y: 1 width: 3 height: 2 } } "
            "portals { x: -4 y: 2 to_map: 1 to { x: 6 y: 3 } } max_players: 1000");
}

TEST(Tiled, HowAFileIsWrittenChangesNothing) {
  const std::string version = Require(LoadFiles(Village()))->version();
  for (const auto& [from, to] : std::map<std::string, std::string>{
           {"\n", "\r\n"},
           {R"({"type": "map")", "\xEF\xBB\xBF// A note\n{\"type\": \"map\""},
           {R"("data")", R"("DATA")"},
           {R"("tilewidth": 16)", R"("TileWidth": " 16.0")"},
           {"2147483650]", R"("2147483650", /* The corner. */ ])"},
           {"terrain.tsj", R"(.\\Terrain.TSJ)"},
           {R"("npcId")", R"("npc_id")"},
           {R"("type": "npc")", R"("class": "NPC")"},
           {R"("type": "start", "name": "Gate")", R"("name": "Spawn Point")"}}) {
    EXPECT_EQ(Require(VillageWith("Map_001.tmj", from, to))->version(), version) << to;
  }
}

TEST(Tiled, EveryEncodingGivesTheSameTiles) {
  const std::string seventh = R"({"firstgid": 1}, {"firstgid": 5, "tiles": [{"id": 2,
      "properties": [{"name": "collides", "value": true}]}]})";
  for (const char* data :
       {R"("data": [0, 7, 0, 4026531847])",
        R"("encoding": "base64", "data": "AAAAAAcAAAAAAAAABwAAgA==")",
        R"("encoding": "base64", "compression": "zlib", "data": "eJxjYGBgYGeAACDdAAABAACP")",
        R"("encoding": "base64", "compression": "gzip",
           "data": "H4sIAAAAAAACA2NgYGBgZ4AAIN0AAEMZTOgQAAAA")"}) {
    EXPECT_EQ(Walls(MapOf(2, TileLayer("a", data), seventh)), ".# .#") << data;
  }
}

TEST(Tiled, ATileBelongsToTheLastSetThatBeginsAtOrBeforeIt) {
  const std::string sets = R"({"firstgid": 1, "tileproperties": {"0": {"collides": "True"},
      "2": {"collides": true}}}, {"firstgid": 3, "tiles": {"1": {"objectgroup": {"objects": [{}]}}}})";
  EXPECT_EQ(Walls(MapOf(2, TileLayer("a", R"("data": [1, 2, 3, 4])"), sets)), "#. .#");
}

TEST(Tiled, ALayerBlocksByItsNameItsGroupOrItsProperty) {
  const std::string data = R"("data": [9, 0, 0, 0], "visible": false)";
  EXPECT_EQ(Walls(MapOf(2, TileLayer("Floor", data))), ".. ..");
  EXPECT_EQ(Walls(MapOf(2, TileLayer("My Collisions", data))), "#. ..");
  EXPECT_EQ(Walls(MapOf(2, TileLayer("a", data + R"(, "properties": {"collides": true})"))),
            "#. ..");
  EXPECT_EQ(Walls(MapOf(2, R"({"type": "group", "name": "collision", "offsetx": 9, "layers": [)" +
                               TileLayer("a", data + R"(, "offsety": 11)") + "]}")),
            ".. .#");
}

TEST(Tiled, AShapeBlocksTheCellsThatItReachesInto) {
  for (const auto& [object, walls] : std::map<std::string, std::string>{
           {R"("x": 10, "y": 10, "width": 20, "height": 10)", ".... .##. .... ...."},
           {R"("x": 19, "y": 0, "width": 2, "height": 11)", ".##. .##. .... ...."},
           {R"("x": 20, "y": 10, "width": 30, "height": 10, "rotation": 90)",
            ".... .#.. .#.. .#.."},
           {R"("x": -99, "y": 30, "width": 999, "height": 99)", ".... .... .... ####"},
           {R"("x": 10, "y": 10, "point": true)", ".... .#.. .... ...."},
           {R"("x": 10, "y": 20, "width": 20, "height": 10, "gid": 1)", ".... .##. .... ...."},
           {R"("x": -40, "y": -40, "width": 80, "height": 80, "ellipse": true)",
            "#### #### #### ###."},
           {R"("x": -90, "y": -40, "width": 130, "height": 80, "capsule": true)",
            "#### #### #### ###."},
           {R"("polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 40}, {"x": 0, "y": 40}])",
            "#... ##.. ###. ####"},
           {R"("polyline": [{"x": 0, "y": 10}, {"x": 25, "y": 10}, {"x": 25, "y": 35}])",
            ".... ###. ..#. ..#."}}) {
    EXPECT_EQ(Walls(MapOf(4, ObjectLayer("Collision", "{" + object + "}"))), walls) << object;
  }
}

TEST(Tiled, ARandomRectangleBlocksExactlyWhatItOverlaps) {
  std::mt19937 random(5);
  for (int round = 0; round < 100; ++round) {
    const auto draw = [&](int below) { return static_cast<int>(random() % below); };
    const int x = draw(70) - 10, y = draw(70) - 10, width = 1 + draw(40), height = 1 + draw(40);
    std::string walls;
    for (int top = 0; top < 60; top += 10) {
      if (top > 0) walls += ' ';
      for (int left = 0; left < 60; left += 10) {
        walls += ".#"[x < left + 10 && x + width > left && y < top + 10 && y + height > top];
      }
    }
    const std::string object = absl::StrCat(R"({"x": )", x, R"(, "y": )", y, R"(, "width": )",
                                            width, R"(, "height": )", height, "}");
    ASSERT_EQ(Walls(MapOf(6, ObjectLayer("collision", object))), walls) << object;
  }
}

TEST(Tiled, AFaultyMapIsToldItsCauseAndTheWayOut) {
  const auto packed = [](const std::string& compression, const std::string& data) {
    return MapOf(2, TileLayer("a", absl::StrCat(R"("encoding": "base64", "compression": ")",
                                                compression, R"(", "data": ")", data, "\"")));
  };
  const auto with_set = [](const std::string& source) {
    return MapOf(2, "", R"({"firstgid": 1, "source": ")" + source + "\"}");
  };
  for (const auto& [map, cause] : std::map<std::string, std::string>{
           {"{}", "this is not a Tiled map"},
           {R"({"layers": [], "orientation": "isometric"})", "set Orientation to Orthogonal"},
           {MapOf(4097, ""), "larger than the limit of 4096 x 4096"},
           {MapOf(2, R"({"type": "tiles"})"), "type must be one of"},
           {MapOf(2, TileLayer("a", R"("data": [1, 2, 3])")),
            "has 3 tiles, but its size calls for 4"},
           {MapOf(2, TileLayer("a", R"("data": [1, 2 3, 4])")), R"("2 3", which is no tile id)"},
           {MapOf(2, TileLayer("a", R"("data": [1, 2, -3, 4])")), R"("-3", which is no tile id)"},
           {MapOf(2, TileLayer("a", R"("data": "AAAA")")), "must be a list, or text with"},
           {packed("zstd", "AAAA"), "set Tile Layer Format to CSV"},
           {packed("zlib", "!"), "is not base64"},
           {packed("zlib", "AAAA"), "is damaged"},
           {packed("zlib", "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
            "unpacks to more than the 4 tiles"},
           {MapOf(2, "", R"({"firstgid": 1, "tileproperties": {"0": {"collides": "yes"}}})"),
            "collides must be true or false"},
           {MapOf(2, ObjectLayer("a", R"({"template": "wall.tx"})")), "choose Detach"},
           {with_set("walls.tsx"), "choose Embed Tileset"},
           {with_set("walls.tsj"), R"(there is no file "walls.tsj")"},
           {with_set("StatData.json"), "this is not a Tiled tileset"}}) {
    EXPECT_THAT(Messages(LoadMap(map)),
                ElementsAre(AllOf(HasSubstr(":1: error: "), HasSubstr(cause))));
  }
}

TEST(Tiled, ASmallFileCannotAskForEndlessWork) {
  std::string corners = R"({"x": 0, "y": 0})";
  for (int index = 0; index < 10'000; ++index) corners += R"(, {"x": 40960, "y": 40960}, {})";
  EXPECT_THAT(
      Messages(LoadMap(MapOf(4096, ObjectLayer("collision", R"({"polygon": [)" + corners + "]}")))),
      ElementsAre(HasSubstr("more than the limit of 134217728 tiles")));
}

TEST(Tiled, ATilesetMustBeAnOrdinaryFileWithinTheLimit) {
  const test::TempDir outside;
  ASSERT_EQ(mkfifo((outside.path() / "pipe.tsj").c_str(), 0600), 0);
  fs::resize_file(outside.Write("huge.tsj", ""), kMaxFileBytes + 1);
  const auto messages = [&](const char* name) {
    return Messages(LoadMap(MapOf(
        2, "",
        absl::StrCat(R"({"firstgid": 1, "source": ")", (outside.path() / name).string(), "\"}"))));
  };
  EXPECT_THAT(messages("pipe.tsj"), ElementsAre(HasSubstr("there is no file")));
  EXPECT_THAT(messages("huge.tsj"), ElementsAre(HasSubstr("larger than the limit of 64 MiB")));
}

TEST(Tiled, AnObjectIsCheckedAsTheWorldFileIs) {
  const auto with = [](const std::string& from, const std::string& to) {
    return Messages(VillageWith("Map_001.tmj", from, to));
  };
  EXPECT_THAT(with(R"("x": 24, "y": 24)", R"("x": 40, "y": 40)"),
              ElementsAre("Map_001.tmj:14: error: map 1: npc 1 is at (2, 3), which is blocked"));
  EXPECT_THAT(with(R"("value": 1})", R"("value": 7})"),
              ElementsAre("Map_001.tmj:15: error: map 1: there is no npc 7"));
  EXPECT_THAT(with(R"("value": 1})", R"("value": "one"})"),
              ElementsAre(R"(Map_001.tmj:15: error: npcId must be a number, not "one")"));
  EXPECT_THAT(with("orthogonal", "isometric"), ElementsAre(HasSubstr("Orthogonal")))
      << "the quest's zone is on this map, and so is no news";
  EXPECT_THAT(with("Mouth", "Moth"), ElementsAre(HasSubstr(R"(map 2 has 0 objects named "Moth")")));
  EXPECT_THAT(with("npcId", "who"),
              Contains(HasSubstr("not placed, since it has no property npcId")));
  EXPECT_THAT(with(R"("npc")", R"("ncp")"), Contains(HasSubstr("since its class is not npc")));
  EXPECT_THAT(with(R"("gid": 4)", R"("template": "a.tx")"),
              ElementsAre(AllOf(HasSubstr(": error: "), HasSubstr("choose Detach"))));
  EXPECT_THAT(Messages(VillageWith("cave.json", "count", "cuont")),
              ElementsAre(HasSubstr(R"(property "cuont"; the nearest known one is "count")")));
}

TEST(Tiled, AMapWithoutPlacedThingsIsPopulated) {
  const ContentPtr content =
      Require(LoadMap(MapOf(4, ""), {{"NpcData.json", R"({"npcs": {"id": 3}})"}}));
  EXPECT_EQ(content->FindNpcLocation(NpcId(3))->map, PlaceId(1));
}

TEST(Tiled, EveryMapFileIsReadOrExplained) {
  const std::string map = MapOf(2, TileLayer("a", R"("data": [0, 0, 0, 0])"));
  EXPECT_THAT(Messages(LoadMap(map, {{"Map_001.txt", kSmallMap},
                                     {"Map_001.tmj", map},
                                     {"cave.json", map},
                                     {"field.tmx", "<map/>"},
                                     {"town.tmx", "<map/>"}})),
              ElementsAre(HasSubstr("not read, since the folder also has Map_001.txt"),
                          StartsWith("cave.json:1: warning: this Tiled map is not read; rename it"),
                          StartsWith("field.tmx:1: warning: this file is not read; in Tiled"),
                          StartsWith("town.tmj:1: warning: this is map 2 only until")));
  const auto named = [&](const std::string& file) {
    return LoadMap(map, {{"maps/a.json", map},
                         {"maps/a.tmx", "<map/>"},
                         {"WorldData.json", R"({"maps": {"id": 7, "file": ")" + file + "\"}}"}});
  };
  EXPECT_EQ(Require(named("TOWN.tmj"))->maps().size(), 1);
  EXPECT_EQ(Require(named("maps/a.json"))->FindMap(PlaceId(7))->grid().width(), 2);
  EXPECT_THAT(Messages(named("maps/a.tmx")), Contains(HasSubstr("choose Save As")));
  EXPECT_THAT(Messages(named("b.json")),
              Contains(StartsWith("WorldData.json:1: error: there is no file")));
}

TEST(Tiled, ANumberedFileThatANamedOneDisplacesIsExplained) {
  const std::string map = MapOf(2, "");
  const auto world = [](const std::string& file) {
    return R"({"maps": {"id": 1, "file": ")" + file + "\"}}";
  };
  for (const std::string name :
       {"Map_001.txt", "Map_001.tmj", "overlay/Map_001.txt", "overlay/Map_001.tmj"}) {
    EXPECT_THAT(Messages(LoadMap(map, {{"WorldData.json", world("town.tmj")},
                                       {"overlay/StatData.json", kStats},
                                       {name, map}})),
                ElementsAre(name + ":1: warning: this file is not read, since WorldData.json:1 "
                                   "names another for map 1"));
  }
  EXPECT_THAT(Messages(LoadFiles({{"StatData.json", kStats},
                                  {"WorldData.json", world("Map_001.txt")},
                                  {"Map_001.txt", kSmallMap},
                                  {"overlay/Map_001.txt", kSmallMap}})),
              IsEmpty());
}

TEST(Tiled, APathMatchesInAnyLetterCase) {
  const Loaded loaded = LoadFiles(
      {{"StatData.json", kStats},
       {"WorldData.json", R"({"maps": {"id": 1, "file": "MAPS/Town.tmj"}})"},
       {"maps/town.tmj", MapOf(2, TileLayer("a", R"("data": [1, 0, 0, 0])"),
                               R"({"firstgid": 1, "source": "../Sets/T.tsj"})")},
       {"sets/t.tsj", R"({"tilewidth": 10, "tileproperties": {"0": {"collides": true}}})"}});
  EXPECT_THAT(Messages(loaded), IsEmpty());
  EXPECT_EQ(Picture(Require(loaded)->start_map()->grid()), "#. ..");
}

TEST(Tiled, AWallThatIsNotMadeIsToldOnce) {
  const std::string floor = TileLayer("a", R"("data": [1, 2, 3, 3])");
  const auto with_set = [&](const std::string& keys) {
    return MapOf(2, floor, R"({"firstgid": 1, )" + keys + "}");
  };
  const auto on_tiles = [&](const std::string& property) {
    return with_set(absl::StrCat(R"("tiles": [{"id": 0, "properties": [)", property,
                                 R"(]}, {"id": 1, "properties": [)", property, "]}]"));
  };
  const std::string slip = R"("properties": {"colides": true})";
  for (const auto& [map, cause] : std::map<std::string, std::string>{
           {MapOf(2, floor), "tile 1 is in none of the map's tilesets"},
           {MapOf(2, floor, R"({"firstgid": 3})"), "tile 1 is in none"},
           {with_set(R"("tilecount": 2)"), "tile 3 is in none"},
           {MapOf(2, ObjectLayer("a", R"({"gid": 5}, {"gid": 6})")), "tile 5 is in none"},
           {on_tiles(R"({"name": "collide", "value": true})"), R"("collide" makes no wall)"},
           {on_tiles(R"({"name": "Collision", "value": true})"), "did you mean collides?"},
           {MapOf(2, ObjectLayer("a", "{" + slip + "}, {" + slip + "}")), "did you mean collides?"},
           {MapOf(2, R"({"type": "group", )" + slip + "}"), "did you mean collides?"},
           {on_tiles(R"({"name": "body", "value": {"inner": {"collides": true}}})"),
            R"(inside the class property "body")"},
           {with_set(R"("properties": {"collides": true})"), "no wall on a whole tileset"},
           {R"({"properties": {"collides": true}, )" + MapOf(2, "").substr(1), "on a whole map"},
           {MapOf(2, R"({"type": "imagelayer", "name": "Collision"})"), "is an image"}}) {
    EXPECT_THAT(Messages(LoadMap(map)),
                ElementsAre(AllOf(StartsWith("town.tmj:1: warning: "), HasSubstr(cause))))
        << map;
  }
  for (const std::string& map :
       {with_set(R"("tilecount": 3)"), with_set(R"("tilecount": 2, "tiles": [{"id": 2}])"),
        on_tiles(R"({"name": "collide", "value": false})"),
        on_tiles(R"({"name": "collide", "value": true}, {"name": "collides", "value": false})")}) {
    EXPECT_THAT(Messages(LoadMap(map)), IsEmpty()) << map;
  }
}

TEST(Tiled, AStartOfAnotherClassWarnsIfTheMapHasNone) {
  const std::string marker = R"({"name": "Start", "type": "marker"})";
  EXPECT_THAT(Messages(LoadMap(MapOf(2, ObjectLayer("a", marker)))),
              ElementsAre(HasSubstr("warning: the map has no start, since this object's class")));
  EXPECT_THAT(Messages(LoadMap(MapOf(2, ObjectLayer("a", marker + R"(, {"type": "start"})")))),
              IsEmpty());
}

TEST(Tiled, AnOverlayReplacesAMapAndItsStart) {
  const std::string start = ObjectLayer("a", R"({"type": "start"})");
  const Loaded loaded =
      LoadMap(MapOf(2, start),
              {{"overlay/Town.tmj", MapOf(3, start)},
               {"overlay/WorldData.json", R"({"maps": {"id": 1, "start": {"x": 2, "y": 1}}})"}});
  EXPECT_THAT(Messages(loaded), IsEmpty());
  EXPECT_EQ(Require(loaded)->start_map()->data().start().x(), 2);
}

// Other people's maps, which are not part of the project.
class RealTiled : public testing::Test {
 protected:
  void SetUp() override {
    const std::optional<fs::path> root = test::OutsideData("tiled");
    if (!root) GTEST_SKIP() << "the Tiled samples are not on this machine";
    root_ = fs::absolute(*root);
  }

  ContentPtr LoadNamed(const std::string& file) const {
    const Loaded loaded = LoadFiles(
        {{"StatData.json", kStats},
         {"WorldData.json", R"({"maps": {"id": 1, "file": ")" + (root_ / file).string() + "\"}}"}});
    EXPECT_THAT(Messages(loaded), IsEmpty());
    return Require(loaded);
  }

  // Of the first layer, chunk after chunk.
  std::vector<uint32_t> IdsOf(const std::string& file) const {
    Report report;
    const auto json = JsonFile::Parse(test::ReadFile(root_ / file), {}, report, "data");
    const TiledNode layer = TiledNode(json.value(), json->root(), report).List("layers").at(0);
    std::vector<uint32_t> ids;
    for (const TiledNode& part : layer.Find("chunks") ? layer.List("chunks") : std::vector{layer}) {
      const auto more =
          DecodeTiles(layer, part, part.Whole("width", 1, 99) * part.Whole("height", 1, 99));
      ids.insert(ids.end(), more.begin(), more.end());
    }
    return ids;
  }

  fs::path root_;
};

int64_t Blocked(const ContentPtr& content) {
  return std::ranges::count(content->start_map()->grid().blocked(), 1);
}

TEST_F(RealTiled, TheTuxemonTownBlocksByTileProperty) {
  const ContentPtr town = LoadNamed("mikewesthad+phaser-3-tilemap-blog-posts/tuxemon-town.json");
  EXPECT_EQ(Blocked(town), 691);
  EXPECT_EQ(CellOf(town->start_map()->data().start()), (Cell{11, 1}));
}

TEST_F(RealTiled, TheOfficeBlocksByItsCollisionLayer) {
  const ContentPtr office = Require(Load({{root_ / "workadventure+map-starter-kit"}}));
  EXPECT_EQ(Blocked(office), 285);
  EXPECT_EQ(office->start_map()->grid().max(), (Cell{30, 20}));
}

TEST_F(RealTiled, TheCompressedAndChunkedSamplesCountFrom1To48) {
  // The part of an 8 x 6 block of ids that a chunk holds.
  const auto chunk = [](uint32_t left, uint32_t width, uint32_t height,
                        std::vector<uint32_t> ids = {}) {
    for (uint32_t y = 0; y < height; ++y) {
      for (uint32_t x = left; x < left + width; ++x)
        ids.push_back(x < 8 && y < 6 ? y * 8 + x + 1 : 0);
    }
    return ids;
  };
  for (const auto& [name, ids] : std::map<std::string, std::vector<uint32_t>>{
           {"b64_gzip", chunk(0, 8, 6)},
           {"b64_zlib", chunk(0, 8, 6)},
           {"infinite_map", chunk(4, 4, 8, chunk(0, 4, 8))},
           {"infinite_map_b64", chunk(0, 16, 16)}}) {
    const std::string file = "pythonarcade+pytiled_parser/" + name + "/map.json";
    EXPECT_THAT(IdsOf(file), ElementsAreArray(ids)) << name;
    EXPECT_EQ(Blocked(LoadNamed(file)), 0) << name;
  }
}

}  // namespace
}  // namespace madang::content
