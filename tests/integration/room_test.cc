// The players' door, on the sample game and over every transport.

#include <gmock/gmock.h>

#include "clients/cpp/client.h"
#include "clients/cpp/input.h"
#include "libs/rpc/client.h"
#include "madang/room/v1/room_service.grpc.pb.h"
#include "tests/integration/deployment.h"
#include "tests/inventory/client.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

namespace input = client::input;
using client::Client;
using client::Transport;
using room::v1::RoomService;
using enum room::v1::Direction;

class Room : public testing::TestWithParam<Transport> {
 protected:
  static Client Connect(const std::string& token) {
    const std::string& address =
        GetParam() == Transport::kGrpc ? TheDeployment().room : TheDeployment().http;
    const size_t colon = address.rfind(':');
    return Must(Client::Connect(
        {.endpoint = {GetParam(), address.substr(0, colon), std::stoi(address.substr(colon + 1))},
         .token = token}));
  }

  static Client Enter(const std::string& player) {
    Client client = Connect(TheDeployment().PlayerToken(player));
    Must(client.Join());
    return client;
  }

  const std::string ada_ = NewPlayerId();
};

INSTANTIATE_TEST_SUITE_P(, Room, testing::ValuesIn(client::kTransports),
                         testing::PrintToStringParamName());

TEST_P(Room, ADeviceIsTheSamePlayerAtEveryLoginAndKeepsItsName) {
  const std::string secret = client::NewDeviceSecret();
  Client first = Connect("");
  ASSERT_OK_AND_ASSIGN(const auto login, first.Login(secret));
  room::v1::JoinRoomRequest named;
  named.set_name("다람쥐 <b>'; --");
  ASSERT_OK(first.Join(named));
  ASSERT_OK(first.Call(input::Leave()));

  Client second = Connect("");
  EXPECT_EQ(Must(second.Login(secret)).player_id(), login.player_id());
  ASSERT_OK(second.Join());
  EXPECT_EQ(second.view().me().name(), named.name());
  EXPECT_NE(Must(Connect("").Login(client::NewDeviceSecret())).player_id(), login.player_id());
  EXPECT_THAT(Connect("").Login("guessable"), IsRefused(REASON_INVALID_ARGUMENT));
}

TEST_P(Room, OnlyAPlayerTokenPlays) {
  EXPECT_THAT(Connect("").Join(), IsRefused(REASON_TOKEN_MISSING));
  EXPECT_THAT(Connect(TheDeployment().PlayerToken(ada_) + "x").Join(),
              IsRefused(REASON_TOKEN_INVALID));
  EXPECT_THAT(Connect(TheDeployment().service_token).Join(),
              IsRefused(REASON_PLAYER_TOKEN_REQUIRED));
  Client ada = Enter(ada_);
  EXPECT_THAT(ada.Call(input::Join(TheDeployment().PlayerToken(NewPlayerId()))),
              IsRefused(REASON_NOT_YOUR_PLAYER));
}

TEST_P(Room, AMalformedFrameIsRefusedAndPlayGoesOn) {
  Client ada = Connect(TheDeployment().PlayerToken(ada_));
  EXPECT_THAT(ada.Act(input::Move(DIRECTION_UP)), IsRefused(REASON_MALFORMED_FRAME));
  ASSERT_OK(ada.Join());
  const Cell start = ada.view().cell();
  const bool json = GetParam() == Transport::kJsonWebSocket;
  for (const char* bytes : json ? std::vector{"{", "{}", R"({"move":"위로"})", R"({"fly":1})"}
                                : std::vector{"\xff\xff\xff", "", "\x6a\x01\xff", "\x6a\x7f"}) {
    ada.SendRaw(bytes);
    EXPECT_THAT(ada.WaitForReply(0), IsRefused(REASON_MALFORMED_FRAME)) << bytes;
  }
  ada.SendRaw(std::string(10'000, ' '));
  EXPECT_THAT(ada.WaitForReply(0), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_THAT(ada.Act(input::Move(static_cast<room::v1::Direction>(77))),
              IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(ada.Act(input::Cast(SkillId(-1))), IsRefused(REASON_UNKNOWN_SKILL));
  EXPECT_THAT(ada.Call(input::PickUp(9999)), IsRefused(REASON_UNKNOWN_HANDLE));
  EXPECT_EQ(ada.view().cell(), start);
  EXPECT_OK(ada.Act(input::Turn(DIRECTION_UP)));
}

TEST_P(Room, AJoinThatNamesNothingRealLeavesTheSeatAsItWas) {
  Client ada = Enter(ada_);
  room::v1::JoinRoomRequest request;
  request.set_mode("no such mode");
  EXPECT_THAT(ada.Join(request), IsRefused(REASON_UNKNOWN_MODE));
  request.set_room_code("000000");
  EXPECT_THAT(ada.Join(request), IsRefused(REASON_UNKNOWN_ROOM));
  request.set_name(std::string(65, 'a'));
  EXPECT_THAT(ada.Join(request), IsRefused(REASON_LIMIT_EXCEEDED));
  EXPECT_OK(ada.Act(input::Turn(DIRECTION_UP)));
  EXPECT_EQ(ada.view().snapshots(), 1);
}

TEST_P(Room, InputsSentRightBehindAJoinWaitForIt) {
  Client ada = Connect(TheDeployment().PlayerToken(ada_));
  ada.Send(input::Join(ada.token()));
  ASSERT_OK(ada.Act(input::Turn(DIRECTION_LEFT)));
  EXPECT_EQ(ada.view().me().facing(), DIRECTION_LEFT);
}

TEST_P(Room, TheQuestServiceJudgesErrandsByWhereThePlayerStands) {
  Client ada = Enter(ada_);
  EXPECT_THAT(ada.Call(input::Talk(NpcId(4))), IsRefused(REASON_OUT_OF_REACH));
  EXPECT_THAT(ada.Call(input::Talk(NpcId(99))), IsRefused(REASON_UNKNOWN_NPC));
  EXPECT_THAT(ada.Call(input::Abandon(QuestId(1))), IsRefused(REASON_QUEST_NOT_ACTIVE));
  EXPECT_THAT(ada.Call(input::Accept(NpcId(4), QuestId(1))), IsRefused(REASON_OUT_OF_REACH));
  EXPECT_THAT(ada.view().quests(), testing::IsEmpty());
}

TEST_P(Room, TheFirstFrameHoldsWhatWasStoredAndAGrantShowsAtOnce) {
  const InventoryClient game(TheDeployment().inventory, TheDeployment().service_token);
  ASSERT_OK(game.Transact(ada_, {.id = "before", .give = {{kGold, 7}}, .exp = 20}));
  Client ada = Enter(ada_);
  EXPECT_EQ(ada.frames().front().inventory().money(), 7);
  EXPECT_EQ(ada.frames().front().inventory().level(), 2);
  const uint32_t max_hp = ada.view().me().max_hp();

  ASSERT_OK(game.Transact(ada_, {.id = "during", .exp = 50}));
  ASSERT_OK(ada.WaitUntil([&] { return ada.view().inventory().level() == 3; }));
  EXPECT_GT(ada.view().me().max_hp(), max_hp);
}

TEST_P(Room, AFloodOfInputsEndsTheConnectionWithItsReason) {
  Client ada = Enter(ada_);
  for (int input = 0; input < 3000; ++input) ada.Send(input::Turn(DIRECTION_UP));
  EXPECT_THAT(ada.WaitForEnd(), IsRefused(REASON_RATE_LIMITED));
}

TEST_P(Room, JoinRoomKeepsASeatForPlayAndItsCodeGathersFriends) {
  const auto stub = RoomService::NewStub(rpc::Connect(TheDeployment().room));
  const auto join = [&](const room::v1::JoinRoomRequest& request, const std::string& token) {
    return rpc::Call(*stub, &RoomService::Stub::JoinRoom, request, token);
  };
  room::v1::JoinRoomRequest request;
  request.set_mode("hide-and-seek");
  request.set_invite_only(true);
  EXPECT_THAT(join(request, ""), IsRefused(REASON_TOKEN_MISSING));
  EXPECT_THAT(join(request, TheDeployment().service_token),
              IsRefused(REASON_PLAYER_TOKEN_REQUIRED));
  const std::string code =
      Must(join(request, TheDeployment().PlayerToken(ada_))).room().room_code();
  Client ada = Enter(ada_);
  EXPECT_EQ(ada.view().room().room_code(), code);

  request.set_invite_only(false);
  Client stranger = Connect(TheDeployment().PlayerToken(NewPlayerId()));
  ASSERT_OK(stranger.Join(request));
  EXPECT_NE(stranger.view().room().room_code(), code);
  ASSERT_OK(stranger.Call(input::Leave()));

  request.Clear();
  request.set_room_code(" " + absl::AsciiStrToLower(code));
  ASSERT_OK(stranger.Join(request));
  EXPECT_OK(ada.WaitUntil([&] { return ada.view().match().roster_size() == 2; }));

  ASSERT_OK(ada.Call(input::Leave()));
  ASSERT_OK(ada.Join());
  EXPECT_EQ(ada.view().room().mode(), "");
}

}  // namespace
}  // namespace madang::test
