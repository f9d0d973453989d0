#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <future>
#include <random>

#include "libs/auth/tokens.h"
#include "tests/stack/must.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

namespace fs = std::filesystem;
using auth::Tokens;

class Auth : public ::testing::Test {
 protected:
  auth::Caller CallerOf(const std::string& token) const { return Must(tokens_->Verify(token)); }

  TempDir keys_;
  std::shared_ptr<const Tokens> tokens_ = Must(Tokens::Open(keys_.path()));
  const PlayerId ada_{"아다"};
};

TEST_F(Auth, ServicesThatStartAtOnceShareOnePrivateKey) {
  const fs::path folder = keys_.path() / "new" / "keys";
  std::vector<std::future<std::string>> starts;
  for (int start = 0; start < 16; ++start) {
    starts.push_back(std::async(std::launch::async,
                                [&] { return Must(Tokens::Open(folder))->ForPlayer(ada_); }));
  }
  for (auto& start : starts) {
    const std::string token = start.get();
    EXPECT_OK(Must(Tokens::Open(folder))->Verify(token));
    EXPECT_THAT(tokens_->Verify(token), IsRefused(REASON_TOKEN_INVALID));
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
  EXPECT_EQ(fs::status(folder / "1.key").permissions(), fs::perms(0600));
}

TEST_F(Auth, TheNewestKeySignsAndOlderOnesStillVerify) {
  const std::string older = tokens_->ForPlayer(ada_);
  const TempDir only_newest;
  only_newest.Write("10.key", std::string(32, 'k'));
  keys_.Write("10.key", std::string(32, 'k'));
  keys_.Write("9.key", std::string(32, 'j'));
  const auto all = Must(Tokens::Open(keys_.path()));
  const auto newest = Must(Tokens::Open(only_newest.path()));
  EXPECT_OK(all->Verify(older));
  EXPECT_OK(newest->Verify(all->ForPlayer(ada_)));
  EXPECT_THAT(newest->Verify(older), IsRefused(REASON_TOKEN_INVALID));
}

TEST_F(Auth, AShortKeyIsAnErrorAndIsLeftAlone) {
  const fs::path key = keys_.Write("1.key", "");
  EXPECT_THAT(Tokens::Open(keys_.path()).status().ToString(), ::testing::HasSubstr("1.key"));
  EXPECT_EQ(ReadFile(key), "");
}

TEST_F(Auth, EachKindOfTokenMayDoOnlyItsOwn) {
  const auth::Caller player = CallerOf(tokens_->ForPlayer(ada_));
  EXPECT_EQ(Must(player.AsPlayer()).id, ada_);
  EXPECT_OK(player.CheckMayRead(ada_));
  EXPECT_THAT(player.CheckMayRead(PlayerId("bob")), IsRefused(REASON_NOT_YOUR_PLAYER));
  EXPECT_THAT(player.CheckMayWrite(), IsRefused(REASON_SERVICE_TOKEN_REQUIRED));

  const auth::Caller site =
      CallerOf(Must(tokens_->ForService({.name = "site", .read_only = true})));
  EXPECT_EQ(site.name, "site");
  EXPECT_OK(site.CheckMayRead(ada_));
  EXPECT_THAT(site.CheckMayWrite(), IsRefused(REASON_READ_ONLY_TOKEN));
  EXPECT_THAT(site.AsPlayer(), IsRefused(REASON_PLAYER_TOKEN_REQUIRED));
}

TEST_F(Auth, OnlyTheQuestServicesOwnTokenMayClaim) {
  const auth::Caller quest = CallerOf(tokens_->ForOwn(auth::OwnService::kQuest));
  EXPECT_OK(quest.CheckMayUseRequestId("claim:1:1"));
  EXPECT_THAT(tokens_->ForService({.name = quest.name}), IsRefused(REASON_INVALID_ARGUMENT));
  for (const std::string& token :
       {tokens_->ForOwn(auth::OwnService::kRoom), Must(tokens_->ForService({.name = "quest"})),
        Must(tokens_->ForService({.name = "quest-service"}))}) {
    EXPECT_OK(CallerOf(token).CheckMayWrite());
    EXPECT_OK(CallerOf(token).CheckMayUseRequestId("my claim:1"));
    EXPECT_THAT(CallerOf(token).CheckMayUseRequestId("claim:1:1"),
                IsRefused(REASON_REQUEST_ID_RESERVED));
  }
}

TEST_F(Auth, ATokenExpiresEvenOnceItIsCached) {
  const absl::Time end = absl::FromUnixSeconds(4'000'000'000);
  const std::string token = tokens_->ForPlayer(ada_, end);
  EXPECT_OK(tokens_->Verify(token, end - absl::Seconds(1)));
  EXPECT_THAT(tokens_->Verify(token, end), IsRefused(REASON_TOKEN_EXPIRED));
}

TEST_F(Auth, AServicesOwnTokenIsRenewedWellBeforeItExpires) {
  const absl::Time start = absl::Now();
  for (absl::Time now = start; now < start + absl::Hours(5); now += absl::Minutes(1)) {
    ASSERT_OK(
        tokens_->Verify(tokens_->ForOwn(auth::OwnService::kRoom, now), now + absl::Minutes(30)));
  }
}

TEST_F(Auth, ATokenHasNoSayInTheAlgorithm) {
  const std::vector<std::string> parts = absl::StrSplit(tokens_->ForPlayer(ada_), '.');
  for (const char* algorithm : {"none", "HS512", "RS256"}) {
    const std::string start =
        absl::StrCat(absl::WebSafeBase64Escape(absl::StrCat(R"({"alg":")", algorithm, R"("})")),
                     ".", parts[1], ".");
    EXPECT_THAT(tokens_->Verify(start), IsRefused(REASON_TOKEN_INVALID));
    EXPECT_THAT(tokens_->Verify(start + parts[2]), IsRefused(REASON_TOKEN_INVALID));
  }
}

TEST_F(Auth, AnyDamageMakesATokenInvalid) {
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  std::mt19937 random(seed);
  const std::string token = tokens_->ForPlayer(ada_);
  ASSERT_OK(tokens_->Verify(token));
  for (size_t index = 1; index < token.size(); ++index) {
    std::string changed = token;
    changed[index] = static_cast<char>(changed[index] ^ (1 + random() % 255));
    EXPECT_THAT(tokens_->Verify(changed), IsRefused(REASON_TOKEN_INVALID));
    EXPECT_THAT(tokens_->Verify(token.substr(0, index)), IsRefused(REASON_TOKEN_INVALID));
  }
}

}  // namespace
}  // namespace madang::test
