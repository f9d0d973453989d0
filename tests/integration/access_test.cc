// Every method that the servers list, with every kind of token, by gRPC and through the gateway.

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <map>

#include "libs/base/refusal.h"
#include "tests/integration/deployment.h"
#include "tests/integration/reflection.h"
#include "tests/stack/http.h"
#include "tests/support/files.h"

namespace madang::test {
namespace {

constexpr const char* kTable = "tests/integration/access.txt";

// The call got past the check of its token, whatever its empty request then met with.
constexpr Reason kIn = REASON_UNSPECIFIED;
constexpr Reason kMissing = REASON_TOKEN_MISSING;
constexpr Reason kInvalid = REASON_TOKEN_INVALID;
constexpr Reason kExpired = REASON_TOKEN_EXPIRED;
constexpr Reason kNotYours = REASON_NOT_YOUR_PLAYER;
constexpr Reason kNoService = REASON_SERVICE_TOKEN_REQUIRED;
constexpr Reason kNoPlayer = REASON_PLAYER_TOKEN_REQUIRED;
constexpr Reason kReadOnly = REASON_READ_ONLY_TOKEN;

constexpr std::array kCallers = {"no token",         "a forged token", "an expired token",
                                 "another player's", "the player's",   "a read-only token",
                                 "a service token"};

// In the order of kCallers. A `player` method names nobody: it acts as the token's own player.
const std::map<std::string, std::array<Reason, kCallers.size()>> kOutcomes = {
    {"anyone", {kIn, kIn, kIn, kIn, kIn, kIn, kIn}},
    {"token", {kMissing, kInvalid, kExpired, kIn, kIn, kIn, kIn}},
    {"player", {kMissing, kInvalid, kExpired, kIn, kIn, kNoPlayer, kNoPlayer}},
    {"read", {kMissing, kInvalid, kExpired, kNotYours, kIn, kIn, kIn}},
    {"service", {kMissing, kInvalid, kExpired, kNoService, kNoService, kIn, kIn}},
    {"write", {kMissing, kInvalid, kExpired, kNoService, kNoService, kReadOnly, kIn}},
};

// Each method's kind of access.
std::map<std::string, std::string> ReadTable() {
  std::map<std::string, std::string> table;
  for (const absl::string_view line : absl::StrSplit(ReadFile(SourceDir() / kTable), '\n')) {
    if (line.empty() || line[0] == '#') continue;
    const std::pair<std::string, std::string> row = absl::StrSplit(line, ' ', absl::SkipEmpty());
    EXPECT_TRUE(kOutcomes.contains(row.first)) << line;
    EXPECT_TRUE(table.emplace(row.second, row.first).second) << "listed twice: " << line;
  }
  return table;
}

std::vector<ListedMethod> AllMethods() {
  std::vector<ListedMethod> all;
  const Deployment& deployment = TheDeployment();
  for (const std::string& address : {deployment.room, deployment.quest, deployment.inventory}) {
    std::ranges::move(ListMethods(address), std::back_inserter(all));
  }
  return all;
}

std::string Token(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "token");
  return std::string(absl::StripAsciiWhitespace(TheDeployment().Run(arguments).out));
}

// An outage or a failure proves nothing, so it does not count as getting in.
absl::string_view Verdict(Reason reason) {
  for (const Reason shown : {kMissing, kInvalid, kExpired, kNotYours, kNoService, kNoPlayer,
                             kReadOnly, REASON_UNAVAILABLE, REASON_BUSY, REASON_INTERNAL}) {
    if (reason == shown) return ReasonName(reason);
  }
  return "let in";
}

TEST(Access, TheTableHasEveryMethodThatTheServersListAndNoOther) {
  const std::map<std::string, std::string> table = ReadTable();
  std::map<std::string, std::string> unserved = table;
  for (const ListedMethod& method : AllMethods()) {
    EXPECT_TRUE(table.contains(method.name))
        << "add a line such as \"write    " << method.name << "\" to " << kTable;
    unserved.erase(method.name);
  }
  EXPECT_THAT(unserved, testing::IsEmpty()) << "no server lists these rows of " << kTable;
}

TEST(Access, EveryMethodTakesOnlyTheTokensThatTheTableSays) {
  const std::string expired = Token({"service", "--lifetime", "1s"});
  const absl::Time expired_by = absl::Now() + absl::Seconds(1);
  const std::string player = NewPlayerId();
  const std::string& writer = TheDeployment().service_token;
  const std::string reader = Token({"service", "--read-only"});
  const std::string forged = writer.substr(0, writer.rfind('.')) + reader.substr(reader.rfind('.'));
  const std::array<std::string, kCallers.size()> tokens = {
      "",     forged, expired, Token({"player", NewPlayerId()}), Token({"player", player}),
      reader, writer};
  absl::SleepFor(expired_by - absl::Now());

  const std::map<std::string, std::string> table = ReadTable();
  HttpClient gateway(TheDeployment().http);
  for (const ListedMethod& method : AllMethods()) {
    if (!table.contains(method.name)) continue;
    for (size_t caller = 0; caller < kCallers.size(); ++caller) {
      SCOPED_TRACE(method.name + " with " + kCallers[caller]);
      // A call that gets in may well erase its player.
      const std::string named = tokens[caller] == writer ? NewPlayerId() : player;
      const absl::string_view expected = Verdict(kOutcomes.at(table.at(method.name))[caller]);
      EXPECT_EQ(Verdict(ReasonOf(method.Call(tokens[caller], named))), expected);
      if (!method.unary) continue;
      const HttpAnswer answer = gateway.Call(method.name, tokens[caller], method.Json(named));
      EXPECT_NE(answer.Outcome(), "404 INVALID_ARGUMENT") << "the gateway lacks the method";
      EXPECT_EQ(Verdict(answer.status == 200 ? kIn : ReasonNamed(answer.Text("reason"))), expected)
          << "through the gateway: " << answer.body;
    }
  }
}

}  // namespace
}  // namespace madang::test
