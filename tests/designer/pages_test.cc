// The designer's pages tell the truth.

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <regex>

#include "libs/fields/reference.h"
#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"

namespace madang::test {
namespace {

TEST(FieldReference, IsUpToDate) {
  EXPECT_TRUE(ReadFile(SourceDir() / "docs/fields.md") == fields::ReferencePage())
      << "run: build/bin/madang schema --markdown > docs/fields.md";
}

TEST(FieldReference, SaysWhatEveryKeyMeans) {
  EXPECT_THAT(fields::ReferencePage(), ::testing::Not(::testing::HasSubstr("|  |\n")));
}

// `sh` blocks run in one shell. A block after a line that ends in "`NAME`:" is saved under that
// name. Any other `text` block holds lines that the commands before it print, in order.
TEST(Tutorial, LeadsFromAnEmptyFolderToAPlayedQuest) {
  const std::vector<std::string> pieces =
      absl::StrSplit(ReadFile(SourceDir() / "docs/tutorial.md"), "```");
  std::string script = "set -e; exec 2>&1\n";
  std::vector<std::string> shown;
  for (size_t index = 1; index < pieces.size(); index += 2) {
    const std::pair<std::string, std::string> block =
        absl::StrSplit(pieces[index], absl::MaxSplits('\n', 1));
    const auto& [language, text] = block;
    std::smatch name;
    if (language == "sh") {
      absl::StrAppend(&script, "printf '\\f'\n", text);
      shown.emplace_back();
    } else if (std::regex_search(pieces[index - 1], name, std::regex("`([\\w.]+)`:\\s*$"))) {
      absl::StrAppend(&script, "cat >", name.str(1), " <<'END'\n", text, "END\n");
    } else {
      ASSERT_TRUE(language == "text" && !shown.empty()) << "nothing checks " << pieces[index];
      shown.back() += text;
    }
  }
  ASSERT_THAT(shown, ::testing::Contains(::testing::HasSubstr("Done: 1 completed")));

  // It stands for the root of a checkout.
  const DataDir folder;
  std::filesystem::create_directory_symlink(BinaryDir(), folder.path() / "build");
  const int port = Must(process::FindFreePorts(local::kPortCount));
  const process::Finished run =
      Must(process::Run({.arguments = {"bash", "-c", script},
                         .environment = {{"MADANG_PORT", absl::StrCat(port)}},
                         .folder = folder.path()}));
  ASSERT_EQ(run.exit_code, 0) << run.out;
  const std::vector<std::string> outputs = absl::StrSplit(run.out, '\f');
  ASSERT_EQ(outputs.size(), shown.size() + 1);
  for (size_t step = 0; step < shown.size(); ++step) {
    size_t at = 0;
    for (const absl::string_view line : absl::StrSplit(shown[step], '\n', absl::SkipEmpty())) {
      at = outputs[step + 1].find(std::string(line), at);
      ASSERT_NE(at, std::string::npos) << line << "\nis not in\n" << outputs[step + 1];
    }
  }
}

}  // namespace
}  // namespace madang::test
