#include <absl/synchronization/notification.h>
#include <gmock/gmock.h>

#include "libs/local/service.h"
#include "libs/rpc/client.h"
#include "libs/rpc/peer.h"
#include "libs/rpc/serve.h"
#include "libs/rpc/server.h"
#include "libs/rpc/settings.h"
#include "libs/rpc/status.h"
#include "libs/telemetry/metrics.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"
#include "tests/stack/must.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using quest::v1::ListQuestsRequest;
using quest::v1::QuestService;
using ::testing::HasSubstr;

// A server of one method, whose access and body each test sets.
class Rpc : public ::testing::Test, public QuestService::CallbackService {
 protected:
  grpc::ServerUnaryReactor* ListQuests(grpc::CallbackServerContext* context,
                                       const ListQuestsRequest* request,
                                       quest::v1::ListQuestsResponse*) override {
    return rpc::Serve(context, *tokens_, access_, *request,
                      [this](const auth::Caller&, const rpc::Reply& reply) {
                        ++runs_;
                        return body_(reply);
                      });
  }

  absl::Status Call(const std::string& token, const std::string& player = "ada",
                    absl::Duration timeout = absl::Seconds(60)) {
    ListQuestsRequest request;
    request.set_player_id(player);
    return rpc::Call(*stub_, &QuestService::Stub::ListQuests, request, token, timeout).status();
  }

  TempDir keys_;
  std::shared_ptr<const auth::Tokens> tokens_ = Must(auth::Tokens::Open(keys_.path()));
  std::atomic<rpc::Access> access_ = rpc::Access::kAnyone;
  std::atomic<int> runs_ = 0;
  std::function<absl::Status(const rpc::Reply&)> body_ = [](const rpc::Reply& reply) {
    reply.Finish(absl::OkStatus());
    return absl::OkStatus();
  };
  std::unique_ptr<rpc::Server> server_ = Must(rpc::Server::Start("127.0.0.1:0", {this}));
  std::string address_ = absl::StrCat("127.0.0.1:", server_->port());
  std::unique_ptr<QuestService::Stub> stub_ = QuestService::NewStub(rpc::Connect(address_));
};

TEST_F(Rpc, APeersChannelIsSharedUntilItsConnectionFails) {
  const std::shared_ptr<grpc::Channel> first = rpc::PeerChannel(address_);
  stub_ = QuestService::NewStub(first);
  EXPECT_OK(Call(""));
  EXPECT_EQ(rpc::PeerChannel(address_), first);

  server_.reset();
  EXPECT_THAT(Call(""), IsRefused(REASON_UNAVAILABLE));
  EXPECT_TRUE(Eventually([&] { return rpc::PeerChannel(address_) != first; }));
}

TEST_F(Rpc, ABodyRunsOnlyForACallerWithItsAccess) {
  const std::array<std::string, 5> tokens = {
      "", tokens_->ForPlayer(PlayerId("ada")), tokens_->ForPlayer(PlayerId("bob")),
      Must(tokens_->ForService({.name = "site", .read_only = true})),
      Must(tokens_->ForService({.name = "game"}))};
  constexpr Reason kOk = REASON_UNSPECIFIED;
  const std::map<rpc::Access, std::array<Reason, 5>> table = {
      {rpc::Access::kAnyone, {kOk, kOk, kOk, kOk, kOk}},
      {rpc::Access::kPlayer,
       {REASON_TOKEN_MISSING, kOk, kOk, REASON_PLAYER_TOKEN_REQUIRED,
        REASON_PLAYER_TOKEN_REQUIRED}},
      {rpc::Access::kRead, {REASON_TOKEN_MISSING, kOk, REASON_NOT_YOUR_PLAYER, kOk, kOk}},
      {rpc::Access::kWrite,
       {REASON_TOKEN_MISSING, REASON_SERVICE_TOKEN_REQUIRED, REASON_SERVICE_TOKEN_REQUIRED,
        REASON_READ_ONLY_TOKEN, kOk}}};
  for (const auto& [access, reasons] : table) {
    access_ = access;
    for (size_t index = 0; index < tokens.size(); ++index) {
      runs_ = 0;
      EXPECT_EQ(ReasonOf(Call(tokens[index])), reasons[index]);
      EXPECT_EQ(runs_, reasons[index] == kOk ? 1 : 0);
    }
  }
}

TEST_F(Rpc, ARefusalArrivesWholeAndIsCountedOnce) {
  const absl::Status refusal = Refuse(REASON_BAG_FULL, "가방 is 100% full");
  body_ = [&](const rpc::Reply& reply) { return reply.Finish(refusal), refusal; };
  const auto& counted = CounterMetric("madang_refusals_total", "", {{"reason", "BAG_FULL"}});
  const double before = counted.Value();
  EXPECT_EQ(Call(""), refusal);
  server_.reset();
  EXPECT_EQ(counted.Value(), before + 1);
}

TEST_F(Rpc, AHugeSentenceKeepsItsReason) {
  body_ = [](const rpc::Reply&) {
    return Refuse(REASON_BAG_FULL, absl::StrJoin(std::vector<std::string>(9000, "가"), ""));
  };
  EXPECT_THAT(Call(""), IsRefused(REASON_BAG_FULL));
}

TEST_F(Rpc, AFailureWithoutAReasonIsInternal) {
  body_ = [](const rpc::Reply&) { return absl::NotFoundError("lost"); };
  EXPECT_EQ(Call(""), Refuse(REASON_INTERNAL, "lost"));
}

TEST_F(Rpc, AForgottenCallIsAnswered) {
  body_ = [](const rpc::Reply&) { return absl::OkStatus(); };
  EXPECT_EQ(Call(""), Refuse(REASON_UNAVAILABLE, "the server dropped the call"));
}

TEST_F(Rpc, APassedDeadlineIsUnavailable) {
  absl::Notification given_up;
  std::jthread worker;
  body_ = [&](const rpc::Reply& reply) {
    worker = std::jthread([&, reply] { given_up.WaitForNotification(); });
    return absl::OkStatus();
  };
  EXPECT_THAT(Call("", "ada", absl::Milliseconds(100)), IsRefused(REASON_UNAVAILABLE));
  given_up.Notify();
  server_.reset();
}

TEST_F(Rpc, AChannelFindsAServerThatComesBack) {
  EXPECT_OK(local::CheckHealth(address_, absl::Seconds(60)));
  ASSERT_OK(Call(""));
  server_.reset();
  EXPECT_THAT(Call(""), IsRefused(REASON_UNAVAILABLE));
  // The new server has no such method, and says so.
  server_ = Must(rpc::Server::Start(address_, {}));
  EXPECT_TRUE(Eventually([&] { return ReasonOf(Call("")) == REASON_INTERNAL; }));
}

TEST_F(Rpc, APortInUseIsAnError) {
  EXPECT_THAT(rpc::Server::Start(address_, {}).status().ToString(),
              HasSubstr("cannot listen on " + address_));
}

TEST_F(Rpc, ARequestOverTheLimitIsRefusedUnread) {
  EXPECT_THAT(Call("", std::string(rpc::kMaxRequestBytes, 'x')), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_EQ(runs_, 0);
}

TEST_F(Rpc, ACompressedRequestIsRefusedWithoutBeingUnpacked) {
  for (const grpc_compression_algorithm algorithm : {GRPC_COMPRESS_GZIP, GRPC_COMPRESS_DEFLATE}) {
    const auto context = rpc::NewContext("");
    context->set_compression_algorithm(algorithm);
    ListQuestsRequest request;
    request.set_player_id(std::string(2 * size_t{rpc::kMaxRequestBytes}, 'x'));
    quest::v1::ListQuestsResponse response;
    EXPECT_EQ(stub_->ListQuests(context.get(), request, &response).error_code(),
              grpc::UNIMPLEMENTED);
  }
  EXPECT_EQ(runs_, 0);
}

TEST(GrpcsOwnStatus, LeavesTheOutcomeOpen) {
  for (const grpc::StatusCode code :
       {grpc::RESOURCE_EXHAUSTED, grpc::CANCELLED, grpc::INTERNAL, grpc::UNKNOWN}) {
    EXPECT_THAT(rpc::FromGrpc({code, "Received RST_STREAM"}), IsRefused(REASON_UNAVAILABLE));
  }
}

}  // namespace
}  // namespace madang::test
