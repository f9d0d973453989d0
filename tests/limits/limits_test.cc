// The limits of docs/limits.md, each tried on real processes under a cap on memory and time.

#include <absl/synchronization/blocking_counter.h>
#include <google/protobuf/unknown_field_set.h>

#include <future>
#include <list>
#include <map>
#include <mutex>

#include "libs/process/system.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"
#include "madang/room/v1/room_service.grpc.pb.h"
#include "tests/inventory/client.h"
#include "tests/limits/served.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace input = client::input;
using client::Client;
using client::Transport;
using inventory::v1::InventoryService;
using room::v1::RoomService;
using ::testing::_;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::Pair;

constexpr char kLogin[] = "madang.room.v1.RoomService/Login";
constexpr char kGetInventory[] = "madang.inventory.v1.InventoryService/GetInventory";
constexpr char kBusy[] = R"(madang_refusals_total{reason="BUSY"})";

std::string Repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// Starts `count` calls without waiting, and counts how they end. REASON_UNSPECIFIED is success.
template <typename Response, typename MakeRequest, typename Start>
std::map<Reason, int> CallAtOnce(int count, const std::string& token, MakeRequest make,
                                 Start start) {
  std::mutex mutex;
  std::map<Reason, int> outcomes;
  std::vector<std::unique_ptr<grpc::ClientContext>> contexts(count);
  std::vector<Response> responses(count);
  absl::BlockingCounter open(count);
  for (int index = 0; index < count; ++index) {
    contexts[index] = rpc::NewContext(token, absl::Seconds(90));
    const auto request = make(index);  // It is serialised as the call starts.
    start(contexts[index].get(), &request, &responses[index], [&](const grpc::Status& status) {
      {
        const std::lock_guard lock(mutex);
        ++outcomes[ReasonOf(rpc::FromGrpc(status))];
      }
      open.DecrementCount();
    });
  }
  open.Wait();
  return outcomes;
}

class Limits : public ServedGame {
 protected:
  Limits() { Must(process::RaiseOpenFilesLimit()); }

  // Whatever a test does, a player who was there before plays on.
  void TearDown() override { EXPECT_OK(bystander_.Call(input::Talk(NpcId(1)))); }

  std::map<Reason, int> LogInAtOnce(int count) const {
    const auto stub = RoomService::NewStub(rpc::Connect(room_.address()));
    const auto make = [](int) { return input::Login(client::NewDeviceSecret()).login(); };
    return CallAtOnce<room::v1::LoginResponse>(
        count, "", make, [&](auto... call) { stub->async()->Login(call...); });
  }

  // Makes calls that the database holds up, until the service has refused one.
  std::map<Reason, int> Overload(int count, size_t padding_bytes) const {
    const auto stub = InventoryService::NewStub(rpc::Connect(inventory_.address()));
    const auto make = [&](int index) {
      auto request = Ask(absl::StrCat("crowd", index), {.give = {{kGold, 1}}});
      request.GetReflection()->MutableUnknownFields(&request)->AddLengthDelimited(
          999, std::string(padding_bytes, 'x'));
      return request;
    };
    std::future<std::map<Reason, int>> outcomes;
    WhileInventoriesAreLocked([&] {
      outcomes = std::async(std::launch::async, [&] {
        return CallAtOnce<inventory::v1::TransactResponse>(
            count, service_token_, make, [&](auto... call) { stub->async()->Transact(call...); });
      });
      EXPECT_TRUE(Eventually([&] { return inventory_.Metric(kBusy) > 0; }, absl::Seconds(60)));
      EXPECT_LE(inventory_.InUse("calls"), 12'000);
      EXPECT_LE(inventory_.InUse("call_bytes"), 128 << 20);
    });
    return outcomes.get();
  }

  Client bystander_ = Enter("bystander");
};

TEST_F(Limits, AFrameThatIsTooLargeOrTooDeepIsRefused) {
  for (const Transport transport : client::kTransports) {
    SCOPED_TRACE(transport);
    Client ada = Enter("ada", transport);
    ada.SendRaw(std::string(8193, ' '));
    EXPECT_THAT(ada.WaitForReply(0), IsRefused(REASON_LIMIT_EXCEEDED));
    // In binary, a turn and then groups of an unknown field, one inside another.
    ada.SendRaw(transport == Transport::kJsonWebSocket
                    ? Repeated(R"({"join":)", 900) + "{}" + Repeated("}", 900)
                    : "\x18\x01" + Repeated("\xa3\x06", 101) + Repeated("\xa4\x06", 101));
    EXPECT_THAT(ada.WaitForReply(0), IsRefused(REASON_MALFORMED_FRAME));
    ada.SendRaw(std::string(transport == Transport::kGrpc ? (4 << 20) + 1 : (64 << 10) + 1, ' '));
    const absl::Status end = ada.WaitForEnd();
    EXPECT_FALSE(absl::IsDeadlineExceeded(end)) << end;
  }
}

TEST_F(Limits, AnHttpRequestThatIsTooLargeOrTooDeepIsRefused) {
  const auto call = [&](const std::string& token, const std::string& body, Headers headers = {}) {
    return HttpClient(room_.http_address())
        .Call(kGetInventory, token, body, std::move(headers))
        .Outcome();
  };
  const auto padded = [](size_t size) {
    return R"({"playerId":"ada"})" + std::string(size - 18, ' ');
  };
  EXPECT_EQ(call(TokenOf("ada"), padded(16 << 10)), "200");
  EXPECT_EQ(call(TokenOf("ada"), padded((16 << 10) + 1)), "413 LIMIT_EXCEEDED");
  EXPECT_EQ(call(service_token_, padded(1 << 20)), "200");
  EXPECT_EQ(call(service_token_, padded((1 << 20) + 1)), "413 LIMIT_EXCEEDED");
  EXPECT_EQ(call("", "{}", {{"X-Padding", std::string(9000, 'x')}}), "431 LIMIT_EXCEEDED");
  EXPECT_EQ(call(service_token_, Repeated(R"({"playerId":)", 80'000)), "400 INVALID_ARGUMENT");
  EXPECT_EQ(call(service_token_, R"({"playerId":)" + Repeated("[", 1'000'000)),
            "400 INVALID_ARGUMENT");
}

TEST_F(Limits, ARequestABatchOrAStringThatIsTooLongIsRefused) {
  const InventoryClient bags(inventory_.address(), service_token_);
  EXPECT_THAT(bags.Get(std::string((4 << 20) + 1, 'a')), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_OK(bags.Get(std::string(128, 'a')));
  EXPECT_THAT(bags.Get(std::string(129, 'a')), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_OK(bags.GetMany({256, "ada"}));
  EXPECT_THAT(bags.GetMany({257, "ada"}), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(bags.Batch({257, Ask("ada", {})}), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(bags.Transact("ada", {.give = {101, {kGold, 1}}}), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(bags.Transact("ada", {.reason = std::string(257, 'x'), .exp = 1}),
              IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(bags.Ledger("ada", 1001), IsRefused(REASON_LIMIT_EXCEEDED));

  using quest::v1::QuestService;
  quest::v1::ReportEventsRequest report;
  for (int event = 0; event < 1001; ++event) report.add_events()->set_player_id("ada");
  EXPECT_THAT(rpc::Call(*QuestService::NewStub(rpc::Connect(quest_.address())),
                        &QuestService::Stub::ReportEvents, report, service_token_),
              IsRefused(REASON_LIMIT_EXCEEDED));

  EXPECT_THAT(Connect("").Login(std::string(129, 's')), IsRefused(REASON_LIMIT_EXCEEDED));
  Client ada = Enter("ada");
  EXPECT_THAT(ada.Act(input::Chat(std::string(257, 'a'))), IsRefused(REASON_LIMIT_EXCEEDED));
  room::v1::JoinRoomRequest named;
  named.set_name(std::string(65, 'a'));
  EXPECT_THAT(ada.Join(named), IsRefused(REASON_LIMIT_EXCEEDED));
}

TEST_F(Limits, AFloodOfInputsEndsItsConnection) {
  Client ada = Enter("ada");
  for (int count = 0; count < 3000; ++count) ada.Send(input::Turn(room::v1::DIRECTION_UP));
  EXPECT_THAT(ada.WaitForEnd(), IsRefused(REASON_RATE_LIMITED));
}

TEST_F(Limits, AFloodOfChatIsRefusedAndPlayGoesOn) {
  Client ada = Enter("ada");
  for (int line = 0; line < 20; ++line) ASSERT_OK(ada.Act(input::Chat("hello")));
  for (int line = 0; line < 60; ++line) ada.Send(input::Chat("hello"));
  EXPECT_THAT(ada.Act(input::Chat("hello")), IsRefused(REASON_RATE_LIMITED));
  EXPECT_OK(ada.Act(input::Turn(room::v1::DIRECTION_UP)));
  EXPECT_TRUE(Eventually([&] { return ada.Act(input::Chat("hello")).ok(); }));
}

TEST_F(Limits, AThousandLogInAtOnceFromOneAddressButAFloodIsShed) {
  EXPECT_THAT(LogInAtOnce(1000), ElementsAre(Pair(REASON_UNSPECIFIED, 1000)));
  std::map<Reason, int> outcomes;
  ASSERT_TRUE(
      Eventually([&] { return (outcomes = LogInAtOnce(6000)).contains(REASON_RATE_LIMITED); },
                 absl::Seconds(90)));
  EXPECT_THAT(outcomes, ElementsAre(Pair(REASON_UNSPECIFIED, _), Pair(REASON_RATE_LIMITED, _)));
  EXPECT_TRUE(Eventually([&] { return Connect("").Login(client::NewDeviceSecret()).ok(); }));
}

TEST_F(Limits, AFloodAtTheGatewayCostsOnlyItsSender) {
  for (const auto& [token, burst] : {std::pair(TokenOf("ada"), 400), {"no good", 10'000}}) {
    HttpClient http(room_.http_address());
    const std::string requests = Repeated(http.Request("POST", absl::StrCat("/v1/", kLogin),
                                                       {{"Authorization", "Bearer " + token}}, "?"),
                                          100);
    std::map<std::string, int> outcomes;
    const auto flood = [&] {
      for (int round = 0; round < 10; ++round) {
        http.Send(requests);
        for (int count = 0; count < 100; ++count) ++outcomes[http.Receive().Outcome()];
      }
      return outcomes.size() > 1;
    };
    ASSERT_TRUE(Eventually(flood, absl::Seconds(90)));
    EXPECT_THAT(outcomes,
                ElementsAre(Pair("400 INVALID_ARGUMENT", Ge(burst)), Pair("429 RATE_LIMITED", _)));
    EXPECT_EQ(http.Call(kGetInventory, TokenOf("bo"), R"({"playerId":"bo"})").Outcome(), "200");
  }
}

TEST_F(Limits, OnlySoManyGatewayCallsAreOpen) {
  std::list<HttpClient> callers;
  WhileInventoriesAreLocked([&] {
    for (int count = 0; count < 1100; ++count) {
      HttpClient& http = callers.emplace_back(room_.http_address());
      http.Send(http.Request("POST", absl::StrCat("/v1/", kGetInventory),
                             {{"Authorization", "Bearer " + service_token_}},
                             R"({"playerId":"ada"})"));
    }
    EXPECT_EQ(callers.back().Receive().Outcome(), "503 BUSY");
  });
}

TEST_F(Limits, OnlySoManyHttpConnectionsAreOpen) {
  std::list<HttpClient> idle;
  while (idle.size() < 8192) idle.emplace_back(room_.http_address());
  ASSERT_TRUE(Eventually([&] { return room_.InUse("http_connections") == 8192; }));
  EXPECT_EQ(HttpClient(room_.http_address()).Receive().Outcome(), "503 BUSY");
  idle.clear();
  ASSERT_TRUE(Eventually([&] { return room_.InUse("http_connections") == 0; }));
  Enter("ada");
}

TEST_F(Limits, UnfinishedBodiesHoldOnlySoMuchAndSmallCallsStillPass) {
  std::list<HttpClient> senders;
  const auto send_all_but_a_byte = [&] {
    HttpClient& http = senders.emplace_back(room_.http_address());
    std::string request =
        http.Request("POST", absl::StrCat("/v1/", kLogin), {}, std::string(1 << 20, ' '));
    request.pop_back();
    http.Send(request);
  };
  while (senders.size() < 64) send_all_but_a_byte();
  ASSERT_TRUE(Eventually([&] { return room_.InUse("http_body_bytes") == (64 << 20) - 64; }));
  while (senders.size() < 700) {
    send_all_but_a_byte();
    ASSERT_EQ(senders.back().Receive().Outcome(), "503 BUSY");
  }
  EXPECT_EQ(HttpClient(room_.http_address())
                .Call(kGetInventory, TokenOf("bo"), R"({"playerId":"bo"})")
                .Outcome(),
            "200");
  senders.clear();
  EXPECT_TRUE(Eventually([&] { return room_.InUse("http_body_bytes") == 0; }));
}

TEST_F(Limits, OnlySoManyPlayConnectionsAreOpenOverBothTransports) {
  const auto stub = RoomService::NewStub(rpc::Connect(room_.address()));
  const std::string token = TokenOf("ada");
  std::vector<std::unique_ptr<grpc::ClientContext>> contexts;
  std::vector<decltype(stub->Play(nullptr))> streams;
  const auto open = [&] {
    contexts.push_back(rpc::NewContext(token, absl::Seconds(120)));
    return streams.emplace_back(stub->Play(contexts.back().get())).get();
  };
  for (int count = 1; count < 12'000; ++count) open();
  ASSERT_TRUE(Eventually([&] { return room_.InUse("play_connections") == 12'000; }));
  EXPECT_THAT(rpc::FromGrpc(open()->Finish()), IsRefused(REASON_BUSY));
  HttpClient http(room_.http_address());
  http.Send(http.Request("GET", "/play", {{"Connection", "upgrade"}, {"Upgrade", "websocket"}}));
  EXPECT_EQ(http.Receive().Outcome(), "503 BUSY");

  contexts.front()->TryCancel();
  ASSERT_TRUE(Eventually([&] { return room_.InUse("play_connections") == 11'999; }));
  Enter("bo");
}

TEST_F(Limits, OnlySoManyWatchStreamsAreOpenAndEachFollowsOnlySoMany) {
  const InventoryClient bags(inventory_.address(), service_token_);
  std::vector<std::string> crowd;
  while (crowd.size() < 10'001) crowd.push_back(absl::StrCat("p", crowd.size()));
  EXPECT_THAT(bags.StartWatch(crowd)->Next(), IsRefused(REASON_LIMIT_EXCEEDED));

  std::list<std::unique_ptr<InventoryClient::Watch>> streams;
  ASSERT_TRUE(Eventually([&] { return inventory_.InUse("watch_streams") == 1; }));  // The room's.
  for (int count = 1; count < 10'000; ++count) streams.push_back(bags.StartWatch({}));
  ASSERT_TRUE(Eventually([&] { return inventory_.InUse("watch_streams") == 10'000; }));
  EXPECT_THAT(bags.StartWatch({"ada"})->Next(), IsRefused(REASON_BUSY));
  streams.pop_back();
  EXPECT_TRUE(Eventually([&] { return bags.StartWatch({"ada"})->Next().ok(); }));
}

TEST_F(Limits, ManyCallsToAStalledServiceAreShed) {
  EXPECT_GT(Overload(15'000, 0)[REASON_BUSY], 0);
  EXPECT_TRUE(Eventually([&] { return inventory_.InUse("calls") == 0; }));
}

TEST_F(Limits, LargeCallsToAStalledServiceAreShed) {
  EXPECT_GT(Overload(200, 3 << 20)[REASON_BUSY], 0);
  EXPECT_TRUE(Eventually([&] { return inventory_.InUse("call_bytes") == 0; }));
}

TEST_F(Limits, AConnectionThatSaysNothingIsClosed) {
  HttpClient no_grpc(room_.address());
  EXPECT_THAT(Connect("").WaitForEnd(), IsRefused(REASON_HANDSHAKE_TIMEOUT));
  // Receive gives up by itself only after a minute.
  auto closed = std::async(std::launch::async, [&] { EXPECT_ANY_THROW(no_grpc.Receive()); });
  EXPECT_EQ(closed.wait_for(std::chrono::seconds(30)), std::future_status::ready);
}

}  // namespace
}  // namespace madang::test
