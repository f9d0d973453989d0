// What `madang` tells a user who has not read the manual, or has made a usual mistake.

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <gmock/gmock.h>

#include "libs/process/system.h"
#include "libs/rpc/server.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::MatchesRegex;
using ::testing::SizeIs;

constexpr const char* kRemoteCommands[] = {"player ada", "support log", "reload", "nodes"};

std::vector<std::string> Subcommands() {
  const std::string help = RunMadang({"--help"}).out;
  std::vector<std::string> names;
  for (absl::string_view line : absl::StrSplit(help.substr(help.find("Subcommands:")), '\n')) {
    if (line.empty()) break;
    if (absl::ConsumePrefix(&line, "  ")) names.emplace_back(line.substr(0, line.find(' ')));
  }
  return names;
}

class Advice : public ::testing::Test {
 protected:
  process::Finished Run(const std::string& words) const {
    process::Command command = MadangCommand(absl::StrSplit(words, ' '));
    command.folder = folder_.path();
    command.environment = variables_;
    return Must(process::Run(command));
  }

  void ExpectSentence(const std::string& words, const std::string& part, int exit_code = 1) const {
    const process::Finished finished = Run(words);
    EXPECT_EQ(finished.exit_code, exit_code) << words;
    EXPECT_THAT(finished.out, IsEmpty()) << words;
    EXPECT_THAT(finished.err, AllOf(MatchesRegex("madang: [^\n]+\n"), HasSubstr(part))) << words;
  }

  // Sets all that `serve` needs, and makes the keys.
  void Deploy() {
    variables_ = {{"MADANG_DATABASE", NewDatabase()},
                  {"MADANG_REDIS", SharedRedis().address()},
                  {"MADANG_KEYS", "keys"},
                  {"MADANG_PORT", absl::StrCat(port_)}};
    ASSERT_EQ(Run("init").exit_code, 0);
  }

  DataDir folder_;
  std::map<std::string, std::string> variables_;
  int port_ = Must(process::FindFreePorts(local::kPortCount));
};

TEST_F(Advice, EveryCommandHasAnExampleInItsHelpAndPointsThereAfterABadFlag) {
  const std::vector<std::string> names = Subcommands();
  ASSERT_THAT(names, SizeIs(testing::Gt(10)));
  for (const std::string& name : names) {
    EXPECT_THAT(Run(name + " --help").out, HasSubstr("\n  madang " + name));
    ExpectSentence(name + " --fast", "; see `madang " + name + " --help`", 2);
  }
}

TEST_F(Advice, NamesWhatIsWrongWithTheArguments) {
  ExpectSentence("fly", "not expected: fly; see `madang --help`", 2);
  ExpectSentence("dev --fast", "not expected: --fast", 2);
  ExpectSentence("dev --port", "--port needs a value", 2);
  ExpectSentence("dev --port seven", "is not a whole number", 2);
  ExpectSentence("serve quest", "--database or MADANG_DATABASE is required", 2);
  ExpectSentence("serve shop --database d --redis r --keys k", "choose room, quest or inventory");
  ExpectSentence("serve quest --database d --redis r --keys k --log-level loud", "no log level");
  ExpectSentence("dev --port 0", "from 1 to 65532");
  ExpectSentence("dev --port 65533", "from 1 to 65532");
  ExpectSentence("dev --data /dev/null/data", "choose another folder with --data");
  ExpectSentence("token service", "there are no keys in .madang/keys");
  ExpectSentence("support unban", "`madang support unban ID`");
  ExpectSentence("support log --limit 1001", "--limit must be at most 1000");
  ExpectSentence("player ada --limit 1001", "--limit must be at most 1000");
  ExpectSentence("migrate", "no stack has run in .madang");
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(Advice, NamesABusyPortAndItsFlag) {
  Deploy();
  const std::vector<std::string> commands = {"serve room", "serve quest", "serve inventory",
                                             "serve room"};
  for (int port = port_; const std::string& command : commands) {
    const std::string address = local::LoopbackAddress(port++);
    const auto other = Must(rpc::Server::Start(address, {}));
    ExpectSentence(command, "cannot listen on " + address);
    ExpectSentence(command, "choose another --port");
  }
  const auto other = Must(rpc::Server::Start(local::LoopbackAddress(port_), {}));
  ExpectSentence(absl::StrCat("serve quest --metrics-port ", port_), "another --metrics-port");
}

TEST_F(Advice, NamesTheFlagOfADatabaseThatIsNotThere) {
  Deploy();
  for (const std::string& database :
       {SharedPostgres().AddressOf("absent"), absl::StrCat("host=127.0.0.1 port=", port_),
        std::string("no address")}) {
    variables_["MADANG_DATABASE"] = database;
    for (const char* command :
         {"init", "migrate", "audit", "serve room", "serve quest", "serve inventory"}) {
      ExpectSentence(command, "correct --database");
    }
  }
}

TEST_F(Advice, SaysHowToFindAStackThatDoesNotAnswer) {
  Deploy();
  for (const char* command : kRemoteCommands) ExpectSentence(command, "start `madang dev`");
  ExpectSentence("play", "start `madang dev`");
  ExpectSentence("health quest", "start the service");
}

TEST_F(Advice, SaysWhereToGetTheRightToken) {
  Deploy();
  const auto stack = StartStack({.data = folder_.path() / ".madang", .port = port_});
  ExpectSentence("token player", "`madang token player ID`");
  const std::string foreign(absl::StripAsciiWhitespace(Run("token service").out));
  for (const std::string command : kRemoteCommands) {
    ExpectSentence(command, "name its own with --data or --keys");
    for (const std::string& token :
         {std::string("nonsense"), foreign, stack->PlayerToken(Must(ParsePlayerId("bo")))}) {
      ExpectSentence(absl::StrCat(command, " --token ", token), "`madang token service` prints");
    }
  }
  ExpectSentence("play --player ada", "name its own with --data or --keys");
}

}  // namespace
}  // namespace madang::test
