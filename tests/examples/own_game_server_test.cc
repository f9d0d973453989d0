// Runs the Python example by the commands of docs/own-server.md, and expects the output shown
// there.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <gmock/gmock.h>

#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/files.h"

namespace madang::test {
namespace {

using local::Service;

// The page's first fenced block in `language`.
std::string Block(const std::string& language) {
  const std::string page = ReadFile(SourceDir() / "docs/own-server.md");
  for (absl::string_view piece : absl::StrSplit(page, "```")) {
    if (absl::ConsumePrefix(&piece, language + "\n")) return std::string(piece);
  }
  return "";
}

TEST(OwnGameServer, ReportsKillsWatchesAndTurnsInOnce) {
  // It stands for the root of a checkout.
  const DataDir root;
  std::filesystem::create_directory(root.path() / "build");
  std::filesystem::create_directory_symlink(BinaryDir() / "bin", root.path() / "build/bin");
  for (const char* folder : {"proto", "examples"}) {
    std::filesystem::create_directory_symlink(SourceDir() / folder, root.path() / folder);
  }
  const auto stack = StartStack(
      {.data = root.path() / ".madang", .services = {Service::kQuest, Service::kInventory}});
  const std::string script = absl::StrCat(
      absl::StripSuffix(Block("sh"), "\n"), " --quest ", stack->service(Service::kQuest).address(),
      " --inventory ", stack->service(Service::kInventory).address());
  const process::Command command{.arguments = {"bash", "-ec", script}, .folder = root.path()};

  const process::Finished first = Must(process::Run(command));
  EXPECT_EQ(first.exit_code, 0) << first.err;
  EXPECT_EQ(first.out, Block("text"));

  const process::Finished again = Must(process::Run(command));
  EXPECT_EQ(again.exit_code, 1);
  EXPECT_THAT(again.err, ::testing::HasSubstr("QUEST_ALREADY_COMPLETED: quest 1"));
}

}  // namespace
}  // namespace madang::test
