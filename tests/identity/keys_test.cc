// Rotation, retirement and outside issuers, on services that keep running.

#include "libs/auth/keys.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <jwt/jwt.hpp>
#include <openssl/pem.h>

#include <future>
#include <set>

#include "clients/cpp/input.h"
#include "libs/auth/key_changes.h"
#include "tests/identity/studio.h"
#include "tests/inventory/client.h"
#include "tests/support/files.h"

namespace madang::test {
namespace {

using auth::Tokens;
using testing::HasSubstr;
using testing::Not;

// A studio's account server. It signs with cpp-jwt, and Madang verifies without it.
class AccountServer {
 public:
  static AccountServer Rsa(size_t bits = 2048) {
    return {"RS256", EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits)};
  }
  static AccountServer Ec(const char* curve = "P-256") {
    return {"ES256", EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve)};
  }

  static std::string Unsigned(const std::string& algorithm, const std::string& claims) {
    return absl::StrCat(absl::WebSafeBase64Escape(R"({"alg":")" + algorithm + "\"}"), ".",
                        absl::WebSafeBase64Escape(claims));
  }

  std::string Sign(const std::string& claims, const std::string& stated_algorithm = "") const {
    const std::string text =
        Unsigned(stated_algorithm.empty() ? algorithm : stated_algorithm, claims);
    const auto sign = algorithm == "RS256" ? jwt::PEMSign<jwt::algo::RS256>::sign
                                           : jwt::PEMSign<jwt::algo::ES256>::sign;
    return text + "." + absl::WebSafeBase64Escape(sign(private_key, text).first);
  }

  std::string algorithm;
  std::string public_key;
  std::string private_key;

 private:
  AccountServer(std::string name, EVP_PKEY* key) : algorithm(std::move(name)) {
    BIO* const text = BIO_new(BIO_s_mem());
    const auto take = [text] {
      std::string pem(BIO_ctrl_pending(text), '\0');
      BIO_read(text, pem.data(), static_cast<int>(pem.size()));
      return pem;
    };
    PEM_write_bio_PUBKEY(text, key);
    public_key = take();
    PEM_write_bio_PrivateKey(text, key, nullptr, nullptr, 0, nullptr, nullptr);
    private_key = take();
    BIO_free(text);
    EVP_PKEY_free(key);
  }
};

const std::string kClaims = R"({"iss":"https://id.test","aud":"game","sub":"42","exp":4000000000})";

std::string ClaimsWith(const std::string& from, const std::string& to) {
  EXPECT_THAT(kClaims, HasSubstr(from));
  return absl::StrReplaceAll(kClaims, {{from, to}});
}

class OutsideIssuer : public testing::TestWithParam<AccountServer (*)()> {
 protected:
  OutsideIssuer() {
    Must(auth::LoadOrCreateKeys(keys_.path()));
    const auto issuer = auth::Issuer::Make({"https://id.test", "game", "id:", server_.public_key});
    Must(auth::TrustIssuer(keys_.path(), Must(issuer), "mina"));
    tokens_ = Must(Tokens::Open(keys_.path()));
  }

  const AccountServer server_ = GetParam()();
  TempDir keys_;
  std::shared_ptr<const Tokens> tokens_;
};

INSTANTIATE_TEST_SUITE_P(
    , OutsideIssuer,
    testing::Values(+[] { return AccountServer::Rsa(); }, +[] { return AccountServer::Ec(); }));

TEST_P(OutsideIssuer, MakesPlayerTokensWhateverItClaims) {
  for (const std::string& claims :
       {kClaims, ClaimsWith(R"("game")", R"(["shop","game"])"),
        ClaimsWith("{", R"({"role":"writer",)"), ClaimsWith("{", R"({"role":"quest-service",)"),
        ClaimsWith("{", R"({"nbf":1,)"), ClaimsWith("4000000000", "1e300")}) {
    ASSERT_OK_AND_ASSIGN(const auth::Caller caller, tokens_->Verify(server_.Sign(claims)));
    EXPECT_EQ(caller.role, auth::Role::kPlayer) << claims;
    EXPECT_EQ(caller.name, "id:42");
  }
}

TEST_P(OutsideIssuer, IsHeldToItsNameItsAudienceAndItsTimes) {
  for (const std::string& claims :
       {ClaimsWith("id.test", "id.test.evil"), ClaimsWith(R"("iss")", R"("x")"),
        ClaimsWith("game", "shop"), ClaimsWith(R"("game")", R"(["shop"])"),
        ClaimsWith(R"("aud")", R"("x")"), ClaimsWith(R"("exp")", R"("x")"),
        ClaimsWith("4000000000", R"("never")"), ClaimsWith(R"("42")", R"("")"),
        ClaimsWith(R"("42")", "42"), ClaimsWith("42", R"(4\u00002)"),
        ClaimsWith("42", std::string(200, 'a')), ClaimsWith("{", R"({"nbf":3999999999,)"),
        ClaimsWith("{", R"({"iat":3999999999,)"), std::string("[]"),
        std::string(1400, '[') + std::string(1400, ']'), std::string("{")}) {
    EXPECT_THAT(tokens_->Verify(server_.Sign(claims)), IsRefused(REASON_TOKEN_INVALID)) << claims;
  }
  EXPECT_THAT(tokens_->Verify(server_.Sign(ClaimsWith("4000000000", "-5"))),
              IsRefused(REASON_TOKEN_EXPIRED));
}

TEST_P(OutsideIssuer, HasOneAlgorithmAndOneKey) {
  const std::string as_secret = AccountServer::Unsigned("HS256", kClaims);
  const std::string mac =
      jwt::HMACSign<jwt::algo::HS256>::sign(server_.public_key, as_secret).first;
  const std::string good = server_.Sign(kClaims);
  for (const std::string& token :
       {AccountServer::Unsigned("none", kClaims) + ".",
        AccountServer::Unsigned(server_.algorithm, kClaims) + ".",
        as_secret + "." + absl::WebSafeBase64Escape(mac), server_.Sign(kClaims, "PS256"),
        GetParam()().Sign(kClaims), good + "=", good + "\t", good.substr(0, good.size() - 4)}) {
    EXPECT_THAT(tokens_->Verify(token), IsRefused(REASON_TOKEN_INVALID)) << token;
  }
}

TEST(KeyFolder, AWeakOrPrivateKeyIsNotTrusted) {
  const AccountServer good = AccountServer::Ec();
  for (const std::string& pem : {AccountServer::Rsa(1024).public_key, std::string(),
                                 AccountServer::Ec("secp256k1").public_key, good.private_key,
                                 good.public_key + good.private_key}) {
    EXPECT_THAT(auth::Issuer::Make({"i", "a", "", pem}), IsRefused(REASON_INVALID_ARGUMENT));
  }
  EXPECT_THAT(auth::Issuer::Make({"i", "", "", good.public_key}), Not(IsOk()));
  EXPECT_THAT(auth::Issuer::Make({"i\naudience=b", "a", "", good.public_key}), Not(IsOk()));
}

TEST(KeyFolder, RotationsAtOnceEachGetAKeyWhoseTokensVerifyAtOnce) {
  const TempDir keys;
  const auto service = Must(Tokens::Open(keys.path()));
  std::vector<std::future<uint32_t>> rotations;
  for (int count = 0; count < 8; ++count) {
    rotations.push_back(std::async(std::launch::async, [&] {
      const uint32_t id = Must(auth::RotateKey(keys.path(), "mina"));
      EXPECT_OK(service->Verify(Must(Tokens::Open(keys.path()))->ForPlayer(PlayerId("ada"))));
      return id;
    }));
  }
  std::set<uint32_t> ids;
  for (auto& rotation : rotations) ids.insert(rotation.get());
  EXPECT_THAT(ids, testing::ElementsAre(2, 3, 4, 5, 6, 7, 8, 9));
  EXPECT_EQ(auth::ReadKeyHistory(keys.path()).size(), 8);
}

TEST(KeyFolder, DamageLeavesTheKeysLastReadInUse) {
  const TempDir keys;
  const auto service = Must(Tokens::Open(keys.path()));
  const std::string old_token = service->ForPlayer(PlayerId("ada"));
  Must(auth::RotateKey(keys.path(), "mina"));
  const std::string new_token = Must(Tokens::Open(keys.path()))->ForPlayer(PlayerId("ada"));
  const auto damaged = keys.Write("3.key", "short");
  service->Verify(new_token).IgnoreError();  // Has the folder read again.
  EXPECT_OK(service->Verify(old_token));
  EXPECT_THAT(auth::RotateKey(keys.path(), "mina").status().ToString(), HasSubstr("3.key"));
  std::filesystem::remove(damaged);
  EXPECT_OK(service->Verify(new_token));
}

class Keys : public Studio {
 protected:
  static std::string SigningKey() {
    return absl::StrCat(Must(auth::LoadKeys(stack().keys_folder())).keys.front().id);
  }

  // How each of the three services answers a read.
  std::set<std::string> Answers(const std::string& token) const {
    return {CallAs(token, kQuests + "ListQuests", ada_).Outcome(),
            CallAs(token, kInventory + "GetInventory", ada_).Outcome(),
            CallAs(token, kSupport + "GetAccount", ada_).Outcome()};
  }
};

TEST_F(Keys, AServiceTokenHasANameALifetimeAndAReadOnlyForm) {
  const absl::Time before = absl::Now();
  const auth::Caller caller = Must(stack().tokens().Verify(
      Output({"token", "service", "site", "--read-only", "--lifetime", "90d"})));
  EXPECT_EQ(caller.name, "site");
  EXPECT_EQ(caller.role, auth::Role::kReader);
  EXPECT_GE(caller.expires, before + absl::Hours(90 * 24) - absl::Seconds(1));
  EXPECT_LE(caller.expires, absl::Now() + absl::Hours(90 * 24));
  for (const char* lifetime : {"0s", "90", "d", "1.5h", "99999999999d"}) {
    EXPECT_THAT(Madang({"token", "service", "--lifetime", lifetime}).err, HasSubstr("such as"));
  }
}

TEST_F(Keys, RotationLogsNobodyOutAndRetirementVoidsTheOldTokens) {
  const std::string old_key = SigningKey();
  const std::string old_token = Output({"token", "service"});
  const std::string old_player_token = TokenOf(ada_);
  Client ada = Enter(old_player_token);
  const InventoryClient old_caller(stack().service(Service::kInventory).address(), old_token);
  const auto watch = old_caller.StartWatch({ada_});
  ASSERT_OK(watch->Next());

  Output({"keys", "rotate", "--by", "mina"});
  const std::string new_token = Output({"token", "service"});
  EXPECT_THAT(Answers(new_token), testing::ElementsAre("200"));
  EXPECT_THAT(Answers(old_token), testing::ElementsAre("200"));

  EXPECT_THAT(Madang({"keys", "retire", SigningKey()}).err, HasSubstr("rotate first"));
  EXPECT_THAT(Madang({"keys", "retire", "999"}).err, HasSubstr("no key 999"));
  const std::string listing = Output({"keys", "retire", old_key, "--by", "joon"});
  EXPECT_THAT(listing, HasSubstr("rotate " + SigningKey() + "  by mina"));
  EXPECT_THAT(listing, HasSubstr("retire " + old_key + "  by joon"));
  EXPECT_EQ(listing, Output({"keys", "list"}));

  EXPECT_TRUE(
      Eventually([&] { return Answers(old_token) == std::set<std::string>{"401 TOKEN_INVALID"}; }));
  EXPECT_THAT(Connect(old_player_token).Join(), IsRefused(REASON_TOKEN_INVALID));
  absl::Status end;
  while (end.ok()) end = watch->Next().status();
  EXPECT_THAT(end, IsRefused(REASON_TOKEN_INVALID));

  // The services' own tokens, and the room's streams, have moved to the new key.
  EXPECT_THAT(ada.Call(client::input::Abandon(QuestId(1))), IsRefused(REASON_QUEST_NOT_ACTIVE));
  ASSERT_EQ(Call(kInventory + "Transact", ada_, R"("requestId":"r","exp":7)").Outcome(), "200");
  EXPECT_OK(ada.WaitUntil([&] { return ada.view().inventory().exp() == 7; }));
}

TEST_F(Keys, AnOutsideIssuersPlayersPlayUntilItsKeyIsRetired) {
  const AccountServer server = AccountServer::Ec();
  const std::string token = server.Sign(ClaimsWith("{", R"({"role":"writer",)"));
  EXPECT_THAT(Connect(token).Join(), IsRefused(REASON_TOKEN_INVALID));
  const TempDir folder;
  EXPECT_THAT(Output({"keys", "trust", "--public-key", folder.Write("id.pem", server.public_key),
                      "--issuer", "https://id.test", "--audience", "game"}),
              HasSubstr("ES256"));
  ASSERT_TRUE(
      Eventually([&] { return CallAs(token, kQuests + "ListQuests", "42").status == 200; }));
  EXPECT_EQ(Enter(token).view().me().name(), "42");
  EXPECT_EQ(CallAs(token, kSupport + "BanPlayer", ada_).Outcome(), "403 SERVICE_TOKEN_REQUIRED");

  const uint32_t id = Must(auth::LoadKeys(stack().keys_folder())).issuers.begin()->first;
  Output({"keys", "retire", absl::StrCat(id)});
  EXPECT_TRUE(
      Eventually([&] { return CallAs(token, kQuests + "ListQuests", "42").status == 401; }));
  EXPECT_EQ(Must(auth::RotateKey(stack().keys_folder(), "mina")), id + 1);
}

}  // namespace
}  // namespace madang::test
