// Reload on save, under `madang dev`.

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "libs/content/loader/load.h"
#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/files.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace fs = std::filesystem;

TEST(Saving, ReloadsEditsRenamesAndNewFilesAndPrintsTheFaultsOfAHalfWrittenOne) {
  const DataDir data;
  const TempDir game;
  const fs::path items = game.Write("ItemData.json", R"({"materials": [{"id": 1}]})");
  const auto dev = StartUntilReady(
      MadangCommand({"dev", "--data", data.path(), "--content", game.path(), "--port",
                     absl::StrCat(Must(process::FindFreePorts(local::kPortCount)))}));
  const auto prints = [&](const std::string& text) {
    return Eventually([&] { return absl::StrContains(dev->out(), text); });
  };
  const auto runs_the_files = [&] {
    const std::string version = content::Load({.folders = {game.path()}}).content->version();
    return prints("content " + version + " is live") &&
           absl::StrContains(RunMadang({"nodes", "--data", data.path()}).out, "runs " + version);
  };

  game.Write("ItemData.json", R"({"materials": [{"id": 2}]})");
  EXPECT_TRUE(runs_the_files()) << dev->out();

  fs::rename(game.Write(".ItemData.json.tmp", R"({"materials": [{"id": 3}]})"), items);
  EXPECT_TRUE(runs_the_files()) << dev->out();

  game.Write("NpcData.json", R"({"npcs": [{"i)");
  EXPECT_TRUE(prints("NpcData.json:1: error: ")) << dev->out();
  game.Write("NpcData.json", R"({"npcs": [{"id": 1}]})");
  EXPECT_TRUE(runs_the_files()) << dev->out();

  fs::remove(items);
  EXPECT_TRUE(runs_the_files()) << dev->out();

  // A map and its tileset are named before they exist: in a subfolder, and outside the content.
  const TempDir outside;
  const auto map = [&](int width) {
    return absl::StrCat(R"({"tilewidth": 1, "tileheight": 1, "height": 1, "width": )", width,
                        R"(, "tilesets": [{"firstgid": 1, "source": ")", outside.path().string(),
                        R"(/Sets/T.tsj"}], "layers": [{"type": "tilelayer", "width": 1,
                        "height": 1, "data": [1]}]})");
  };
  game.Write("maps/notes.txt", "The folder is there already.");
  game.Write("StatData.json", R"({"stats": [{"level": 1, "maxHp": 9, "attack": 1, "speed": 1}]})");
  game.Write("WorldData.json", R"({"maps": [{"id": 1, "file": "maps/town.tmj"}]})");
  EXPECT_TRUE(prints(R"(there is no file "maps/town.tmj")")) << dev->out();
  game.Write("maps/town.tmj", map(4));
  EXPECT_TRUE(prints("town.tmj:1: error: there is no file")) << dev->out();
  outside.Write("sets/t.tsj", R"({"tilewidth": 1})");
  EXPECT_TRUE(runs_the_files()) << dev->out();
  outside.Write("sets/t.tsj", R"({"tilewidth": 1, "tileproperties": {"0": {"collides": true}}})");
  EXPECT_TRUE(runs_the_files()) << dev->out();

  const fs::path far = outside.Write("far.tmj", map(5));
  game.Write("WorldData.json", R"({"maps": [{"id": 1, "file": ")" + far.string() + "\"}]}");
  EXPECT_TRUE(runs_the_files()) << dev->out();
  outside.Write("far.tmj", map(6));
  EXPECT_TRUE(runs_the_files()) << dev->out();
  EXPECT_EQ(dev->Stop(), 0);
}

}  // namespace
}  // namespace madang::test
