// `madang check`, run as a user would.

#include <json/json.h>

#include "tests/content/folders.h"
#include "tests/stack/madang.h"
#include "tests/support/matchers.h"

namespace madang::content {
namespace {

using test::RunMadang;
using testing::EndsWith;
using testing::HasSubstr;

TEST(CheckCommand, PassesTheSampleStrictly) {
  const process::Finished run = RunMadang({"check", test::SourceDir() / "content", "--strict"});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, EndsWith("\n0 errors, 0 warnings\n"));
}

TEST(CheckCommand, FailsOnWarningsOnlyWhenStrict) {
  const test::TempDir dir;
  const std::string file = dir.Write("NpcData.json", R"({"npcs": [{"id": 1, "nmae": "Bo"}]})");
  const process::Finished run = RunMadang({"check", dir.path()});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, HasSubstr(file + ":1: warning: unknown key"));
  EXPECT_EQ(RunMadang({"check", "--strict", dir.path()}).exit_code, 1);
}

TEST(CheckCommand, GivesAnOverlaysErrorAsJson) {
  const test::TempDir dir;
  const std::string file =
      dir.Write("NpcData.json", "{\"npcs\": [{\"id\": 1,\n\"quests\": [99]}]}");
  const process::Finished run =
      RunMadang({"check", test::SourceDir() / "content", dir.path(), "--json"});
  EXPECT_EQ(run.exit_code, 1);
  Json::Value result;
  std::istringstream(run.out) >> result;
  EXPECT_EQ(result["ok"], false);
  ASSERT_EQ(result["diagnostics"].size(), 1);
  const Json::Value& only = result["diagnostics"][0];
  EXPECT_EQ(only["file"], file);
  EXPECT_EQ(only["line"], 2);
  EXPECT_EQ(only["severity"], "error");
  EXPECT_EQ(only["cause"], "npc 1: there is no quest 99");
}

TEST(CheckCommand, WithNoFolderTakesTheWorkingFoldersConfigOrElseTheSample) {
  const test::TempDir dir;
  process::Command command = test::MadangCommand({"check"});
  command.folder = dir.path();
  ASSERT_OK_AND_ASSIGN(const std::string sample, process::OutputOf(command));
  EXPECT_THAT(sample, HasSubstr(Require(Load({}))->version()));

  dir.Write("Config.json", R"({"dataPath": "data"})");
  dir.Write("data/NpcData.json", R"({"npcs": [{"id": 1}]})");
  ASSERT_OK_AND_ASSIGN(const std::string own, process::OutputOf(command));
  EXPECT_THAT(own, HasSubstr("0 quests, 1 NPC,"));
}

}  // namespace
}  // namespace madang::content
