// Runs walk-throughs from their Markdown text, against `madang dev`.
//
// The `sh` blocks run in order in one shell, and must succeed. A `json` block after one is a part
// of its answer: objects may have more fields. A `text` block after one says that it is refused,
// and holds lines of what it prints.

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <json/json.h>

#include <algorithm>
#include <sstream>

#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"

namespace madang::test {
namespace {

using ::testing::HasSubstr;

struct Step {
  std::string commands;
  std::string answer;
  std::string refusal;
};

std::vector<Step> StepsOf(const std::string& markdown) {
  std::vector<Step> steps;
  const std::vector<std::string> pieces = absl::StrSplit(markdown, "```");
  for (size_t index = 1; index < pieces.size(); index += 2) {
    const std::pair<std::string, std::string> block =
        absl::StrSplit(pieces[index], absl::MaxSplits('\n', 1));
    const auto& [language, text] = block;
    if (language == "sh") {
      steps.push_back({.commands = text});
    } else if (!steps.empty() && (language == "json" || language == "text")) {
      (language == "json" ? steps.back().answer : steps.back().refusal) = text;
    } else {
      ADD_FAILURE() << "a block that nothing checks: " << pieces[index];
    }
  }
  return steps;
}

Json::Value Parse(const std::string& text) {
  Json::Value value;
  std::istringstream(text) >> value;
  return value;
}

bool IsPartOf(const Json::Value& shown, const Json::Value& real) {
  if (shown.type() != real.type()) return false;
  if (shown.isObject()) {
    return std::ranges::all_of(shown.getMemberNames(), [&](const std::string& name) {
      return IsPartOf(shown[name], real[name]);
    });
  }
  if (!shown.isArray()) return shown == real;
  return std::equal(shown.begin(), shown.end(), real.begin(), real.end(), IsPartOf);
}

void Follow(const std::string& markdown, std::vector<std::string> dev_arguments) {
  // It stands for the root of a checkout.
  const DataDir folder;
  std::filesystem::create_directory_symlink(BinaryDir(), folder.path() / "build");
  const int port = Must(process::FindFreePorts(local::kPortCount));
  dev_arguments.insert(dev_arguments.begin(), {"dev", "--port", absl::StrCat(port)});
  process::Command command = MadangCommand(dev_arguments);
  command.folder = folder.path();
  const auto dev = StartUntilReady(command);

  const std::vector<Step> steps = StepsOf(absl::StrReplaceAll(
      markdown, {{":7401", absl::StrCat(":", port + 1)}, {":7402", absl::StrCat(":", port + 2)}}));
  ASSERT_GE(std::ranges::count_if(steps, [](const Step& step) { return !step.answer.empty(); }), 2);
  std::string script = "trap 'echo FAILED' ERR\n";
  for (const Step& step : steps) absl::StrAppend(&script, step.commands, "printf '\\f'\n");
  const std::vector<std::string> outputs =
      absl::StrSplit(Must(process::OutputOf({.arguments = {"bash", "-c", "exec 2>&1\n" + script},
                                             .folder = folder.path()})),
                     '\f');
  ASSERT_EQ(outputs.size(), steps.size() + 1);

  for (size_t index = 0; index < steps.size(); ++index) {
    const Step& step = steps[index];
    const std::string& output = outputs[index];
    SCOPED_TRACE(step.commands + output);
    ASSERT_EQ(output.find("FAILED\n") != std::string::npos, !step.refusal.empty());
    for (const absl::string_view line : absl::StrSplit(step.refusal, '\n', absl::SkipEmpty())) {
      EXPECT_THAT(output, HasSubstr(std::string(absl::StripAsciiWhitespace(line))));
    }
    if (!step.answer.empty()) {
      EXPECT_TRUE(IsPartOf(Parse(step.answer), Parse(output))) << "shown: " << step.answer;
    }
  }
}

TEST(WalkThrough, TheReadmeTellsTheTruthAboutTheSampleGame) {
  const std::string readme = ReadFile(SourceDir() / "README.md");
  const size_t start = readme.find("## Try it with grpcurl\n");
  ASSERT_NE(start, std::string::npos);
  Follow(readme.substr(start, readme.find("\n## ", start) - start), {});
}

TEST(WalkThrough, TheSameCallsWorkOnARealGamesUnchangedFiles) {
  const auto game = OutsideData("course/Kim-minseok123+RPG");
  if (!game) GTEST_SKIP() << "the data set course/Kim-minseok123+RPG is absent";
  Follow(ReadFile(SourceDir() / "tests/grpcurl/course.md"), {"--content", *game});
}

}  // namespace
}  // namespace madang::test
