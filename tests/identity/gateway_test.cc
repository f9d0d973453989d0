// The JSON gateway and the HTTP beneath it. tests/integration/access_test.cc covers its tokens.

#include <csignal>
#include <random>

#include "clients/cpp/input.h"
#include "tests/identity/studio.h"
#include "tests/stack/madang.h"

namespace madang::test {
namespace {

using testing::HasSubstr;

class Gateway : public Studio {
 protected:
  void TearDown() override {
    if (node_ != nullptr) node_->Stop();
  }

  // Connects to one more room node, which has these flags.
  HttpClient StartNode(const std::vector<std::string>& flags) {
    node_ = Must(stack().AddReplica(Service::kRoom, flags));
    return HttpClient(local::LoopbackAddress(local::HttpPort(node_->first_port())));
  }

  local::ServiceProcess* node_ = nullptr;
  HttpClient http_{stack().http_address()};
  const std::string token_ = Output({"token", "service"});
  const std::string read_ = kInventory + "GetInventory";
  const std::string of_ada_ = R"({"player_id":")" + ada_ + "\"}";
};

TEST_F(Gateway, ADeviceLogsInJoinsAndReadsOverOneConnection) {
  const HttpAnswer login =
      http_.Call(kRoom + "Login", "", R"({"deviceSecret":")" + client::NewDeviceSecret() + "\"}");
  EXPECT_EQ(login.headers.at("content-type"), "application/json");
  EXPECT_EQ(login.headers.at("cache-control"), "no-store");
  const std::string token = login.Text("token");
  EXPECT_THAT(http_.Call(kRoom + "JoinRoom", token, "").Text("websocketUrl"), HasSubstr("/play"));
  EXPECT_THAT(http_.Call(read_, token, R"({"playerId":")" + login.Text("playerId") + "\"}").body,
              HasSubstr(R"("level":1)"));
}

TEST_F(Gateway, ARefusalHasItsReasonItsSentenceAndAFittingStatus) {
  const std::string transact = kInventory + "Transact";
  const HttpAnswer poor =
      Call(transact, ada_, R"("requestId":"r","take":[{"itemId":1000,"count":5}])");
  EXPECT_EQ(poor.Outcome(), "400 NOT_ENOUGH_MONEY");
  EXPECT_NE(poor.Text("message"), "");
  EXPECT_EQ(Call(transact, ada_, R"("requestId":"r","exp":1)").Outcome(), "409 REQUEST_ID_REUSED");
  EXPECT_EQ(Call(kQuests + "TalkToNpc", ada_, R"("npcId":999)").Outcome(), "404 UNKNOWN_NPC");
  EXPECT_EQ(http_.Call(read_, "", of_ada_).headers.at("www-authenticate"), "Bearer");
  EXPECT_EQ(http_.Call(read_, "a\t\xff", of_ada_).Outcome(), "401 TOKEN_INVALID");
  stack().service(Service::kInventory).Kill();
  EXPECT_EQ(http_.Call(read_, token_, of_ada_).Outcome(), "503 UNAVAILABLE");
}

TEST_F(Gateway, ServesOnlyPostsToUnaryMethods) {
  for (const std::string& method :
       {kQuests + "Watch", kRoom + "Play", kQuests + "Nothing", kQuests, std::string(),
        std::string("madang.quest.v1.Event/x"), std::string("grpc.health.v1.Health/Check"),
        read_ + "/", std::string("../metrics")}) {
    EXPECT_EQ(http_.Call(method, token_, "{}").Outcome(), "404 INVALID_ARGUMENT") << method;
  }
  http_.Send(http_.Request("GET", "/v1/" + read_));
  EXPECT_EQ(http_.Receive().Outcome(), "405 INVALID_ARGUMENT");
}

TEST_F(Gateway, RefusesABodyThatIsNotTheRequestAndCarriesOn) {
  for (const std::string& body :
       {std::string("{"), std::string("[]"), std::string(R"({"player":"ada"})"),
        std::string(R"({"playerId":7})"), std::string("{\"playerId\":\"\xff\"}"),
        std::string(R"({"playerId":"a\u0000"})"), R"({"playerId":)" + std::string(500'000, '[')}) {
    EXPECT_EQ(http_.Call(read_, token_, body).Outcome(), "400 INVALID_ARGUMENT")
        << body.substr(0, 40);
  }
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  std::mt19937 random(seed);
  for (int round = 0; round < 300; ++round) {
    std::string body = R"({"playerId":"p","npcId":1,"position":{"mapId":1,"x":10,"y":7}})";
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      body[random() % body.size()] =
          static_cast<char>(random() % 2 ? random() : body[random() % body.size()]);
    }
    ASSERT_LT(http_.Call(kQuests + "TalkToNpc", token_, body).status, 500) << body;
  }
}

TEST_F(Gateway, OnlyAServiceTokenSendsALargeBodyAndNobodyAHugeOne) {
  const auto padded = [&](size_t size) {
    return of_ada_ + std::string(size - of_ada_.size(), ' ');
  };
  const std::string player = TokenOf(ada_);
  EXPECT_EQ(http_.Call(read_, player, padded(16 << 10)).Outcome(), "200");
  EXPECT_EQ(http_.Call(read_, player, padded((16 << 10) + 1)).Outcome(), "413 LIMIT_EXCEEDED");
  EXPECT_EQ(http_.Call(read_, token_, padded(1 << 20)).Outcome(), "200");
  const HttpAnswer huge = http_.Call(read_, token_, padded(8 << 20));
  EXPECT_EQ(huge.Outcome(), "413 LIMIT_EXCEEDED");
  EXPECT_EQ(huge.headers.at("connection"), "close");
  EXPECT_EQ(HttpClient(stack().http_address()).Call(read_, std::string(9000, 'a'), "").Outcome(),
            "431 LIMIT_EXCEEDED");
}

TEST_F(Gateway, SpeaksTheHttpThatClientsDo) {
  const Headers headers = {{"authorization", "bearer " + token_}};
  http_.Send(http_.Request("POST", "/v1/" + read_ + "?x=1", headers, of_ada_) +
             http_.Request("POST", "/v1/" + read_, {}, of_ada_));
  EXPECT_EQ(http_.Receive().status, 200);
  EXPECT_EQ(http_.Receive().status, 401);

  http_.Send(absl::StrCat("POST /v1/", read_, " HTTP/1.1\r\nAuthorization: Bearer ", token_,
                          "\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"));
  EXPECT_EQ(http_.Receive().status, 100);
  http_.Send(absl::StrCat(absl::Hex(of_ada_.size()), "\r\n", of_ada_, "\r\n0\r\n\r\n"));
  EXPECT_EQ(http_.Receive().status, 200);

  http_.Send("not HTTP at all\r\n\r\n");
  EXPECT_EQ(http_.Receive().Outcome(), "400 INVALID_ARGUMENT");
  EXPECT_ANY_THROW(http_.Receive());
}

TEST_F(Gateway, APageFromAnotherOriginNeedsToBeConfigured) {
  HttpClient http = StartNode({"--origins", "https://Game.test, http://localhost:5173"});
  const auto preflight = [&](const std::string& origin) {
    http.Send(http.Request("OPTIONS", "/v1/" + read_, {{"Origin", origin}}));
    return http.Receive();
  };
  const std::string own = "http://" + local::LoopbackAddress(local::HttpPort(node_->first_port()));
  for (const std::string& origin :
       {own, std::string("https://game.test"), std::string("http://localhost:5173")}) {
    const HttpAnswer allowed = preflight(origin);
    EXPECT_EQ(allowed.status, 204);
    EXPECT_EQ(allowed.headers.at("access-control-allow-origin"), origin);
    EXPECT_THAT(allowed.headers.at("access-control-allow-headers"), HasSubstr("authorization"));
    EXPECT_EQ(http.Call(read_, token_, of_ada_, {{"Origin", origin}}).Outcome(), "200");
    // A page must be able to read why it was refused.
    EXPECT_EQ(
        http.Call(read_, "", of_ada_, {{"Origin", origin}}).headers["access-control-allow-origin"],
        origin);
  }
  const std::string pay = R"({"playerId":")" + ada_ + R"(","requestId":"r","exp":5})";
  for (const std::string origin : {"https://game.test.evil.test", "http://game.test", "null", "",
                                   "http://localhost:5174", "http://127.0.0.1"}) {
    for (const HttpAnswer& answer : {preflight(origin), http.Call(kInventory + "Transact", token_,
                                                                  pay, {{"Origin", origin}})}) {
      EXPECT_EQ(answer.Outcome(), "403 ORIGIN_NOT_ALLOWED") << origin;
      EXPECT_FALSE(answer.headers.contains("access-control-allow-origin"));
    }
  }
  EXPECT_EQ(Call(read_, ada_).Text("exp"), "");
  EXPECT_EQ(http_.Call(read_, token_, of_ada_, {{"Origin", "https://game.test"}}).status, 403);
}

TEST_F(Gateway, ByDefaultAServiceTokenIsOfNoUseAtThePublicDoor) {
  EXPECT_THAT(RunMadang({"serve", "--help"}).out,
              testing::ContainsRegex("--gateway[^\n]*.players."));
  HttpClient http = StartNode({"--gateway", "players"});
  EXPECT_EQ(http.Call(read_, TokenOf(ada_), of_ada_).Outcome(), "200");
  for (const std::string& token : {token_, Output({"token", "service", "--read-only"})}) {
    EXPECT_EQ(http.Call(read_, token, of_ada_).Outcome(), "403 PLAYER_TOKEN_REQUIRED");
  }
}

TEST_F(Gateway, WhatAProxyMarksAsPublicTakesOnlyPlayersTokens) {
  const auto outcome = [&](const std::string& token) {
    http_.Send(http_.Request("POST", "/v1/" + kQuests + "ListQuests",
                             {{"Authorization", "Bearer " + token}, {"Madang-Door", "public"}},
                             of_ada_));
    return http_.Receive().Outcome();
  };
  EXPECT_EQ(outcome(TokenOf(ada_)), "200");
  EXPECT_EQ(outcome(token_), "403 PLAYER_TOKEN_REQUIRED");
}

TEST_F(Gateway, CanBeTurnedOffWhilePlayGoesOn) {
  EXPECT_EQ(StartNode({"--gateway", "off"}).Call(read_, TokenOf(ada_), of_ada_).status, 404);
  EXPECT_OK(Connect(TokenOf(ada_), node_->first_port()).Join());
}

TEST_F(Gateway, CallsThatHangHoldUpNeitherPlayNorOtherCalls) {
  Client ada = Enter(TokenOf(ada_));
  stack().service(Service::kQuest).Signal(SIGSTOP);
  std::vector<HttpClient> waiting;
  for (int count = 0; count < 50; ++count) {
    HttpClient& http = waiting.emplace_back(stack().http_address());
    http.Send(http.Request("POST", "/v1/" + kQuests + "ListQuests",
                           {{"Authorization", "Bearer " + token_}}, of_ada_));
  }
  waiting.erase(waiting.begin() + 1, waiting.end());
  EXPECT_OK(ada.Act(client::input::Turn(room::v1::DIRECTION_UP)));
  EXPECT_EQ(http_.Call(read_, token_, of_ada_).Outcome(), "200");
  stack().service(Service::kQuest).Signal(SIGCONT);
  EXPECT_EQ(waiting[0].Receive().Outcome(), "200");
}

}  // namespace
}  // namespace madang::test
