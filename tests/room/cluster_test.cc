// Two room nodes: placement, redirects, channels, lost directories and draining.

#include <algorithm>
#include <csignal>
#include <set>
#include <vector>

#include "libs/redis/connection.h"
#include "libs/rpc/client.h"
#include "madang/room/v1/room_service.grpc.pb.h"
#include "tests/room/yard.h"
#include "tests/stack/stores.h"
#include "tests/support/files.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using local::ServiceProcess;
using room::v1::JoinRoomRequest;

JoinRoomRequest Duel(bool invite_only = false) {
  JoinRoomRequest request;
  request.set_mode("duel");
  request.set_invite_only(invite_only);
  return request;
}

JoinRoomRequest Code(const Client& friend_of) {
  JoinRoomRequest request;
  request.set_room_code(friend_of.view().room().room_code());
  return request;
}

// The first map holds three players, and each node five.
class Cluster : public Yard {
 protected:
  Cluster() {
    files_.Write("game/WorldData.json", R"({"maps": [{"id": 1, "maxPlayers": 3}]})");
    files_.Write("config.json", R"({"maxPlayers": 5})");
    service(Service::kRoom).Kill();
    Flush();
    first_ = &AddNode();
    second_ = &AddNode();
    for (const ServiceProcess* node : {first_, second_}) AwaitPeers(*node, 1);
  }

  ~Cluster() override {
    for (ServiceProcess* node : {first_, second_}) node->Kill();
    if (stack().redis().Running()) Flush();
  }

  ServiceProcess& AddNode() {
    return *Must(stack().AddReplica(Service::kRoom,
                                    {"--content", files_.path() / "game", "--config",
                                     files_.path() / "config.json", "--drain-seconds", "60"}));
  }

  static void AwaitPeers(const ServiceProcess& node, int peers) {
    ASSERT_TRUE(Eventually([&] { return Metric("madang_room_peers", node) == peers; }));
  }

  static void Flush() {
    Must(redis::Connection(Must(redis::ParseAddress(stack().redis().address())))
             .Command({"FLUSHALL"}));
  }

  static Client Dial(const ServiceProcess& node, const std::string& player,
                     Transport transport = Transport::kBinaryWebSocket) {
    client::ClientOptions options = OptionsFor(player);
    options.endpoint = client::Endpoint::Local(node.first_port(), transport);
    return Must(Client::Connect(options));
  }

  static Client Join(const ServiceProcess& node, const std::string& player,
                     const JoinRoomRequest& request = {}) {
    Client client = Dial(node, player);
    Must(client.Join(request));
    return client;
  }

  static bool IsOn(const Client& player, const ServiceProcess& node) {
    const client::Endpoint& at = player.endpoint();
    return at.port == client::Endpoint::Local(node.first_port(), at.transport).port;
  }

  static void StartRound(Client& one, Client& other) {
    for (Client* each : {&one, &other}) Must(each->Act(input::Ready()));
    for (Client* each : {&one, &other}) {
      Must(each->WaitUntil([&] { return each->view().match().phase() == "Playing"; }));
    }
  }

  const TempDir files_;
  ServiceProcess* first_ = nullptr;
  ServiceProcess* second_ = nullptr;
};

TEST_F(Cluster, PlayersOfOneMapMeetWhicheverNodeTheyAsk) {
  const Client ada = Join(*first_, ada_);
  for (const Transport transport : client::kTransports) {
    Client visitor = Dial(*second_, NewId("visitor"), transport);
    ASSERT_OK(visitor.Join());
    EXPECT_TRUE(IsOn(visitor, *first_));
    EXPECT_EQ(visitor.redirects(), 1);
    EXPECT_EQ(PlayersSeenBy(visitor), 2);
    ASSERT_OK(visitor.Call(input::Leave()));
  }
}

TEST_F(Cluster, JoinRoomOnAnyNodeAnswersWithTheHostAndKeepsTheSeatThere) {
  const Client ada = Join(*first_, ada_, Duel(/*invite_only=*/true));
  const auto stub = room::v1::RoomService::NewStub(rpc::Connect(second_->address()));
  const auto joined = Must(rpc::Call(*stub, &room::v1::RoomService::Stub::JoinRoom, Code(ada),
                                     stack().PlayerToken(PlayerId(bo_))));
  EXPECT_EQ(joined.grpc_address(), first_->address());
  EXPECT_EQ(joined.room().room_code(), ada.view().room().room_code());
  EXPECT_EQ(PlayersSeenBy(Join(*first_, bo_)), 2);
}

TEST_F(Cluster, AFullMapOpensAChannelOnTheEmptierNode) {
  std::vector<Client> players;
  for (int count = 0; count < 5; ++count) players.push_back(Join(*first_, NewId("walker")));
  for (size_t index = 0; index < players.size(); ++index) {
    EXPECT_EQ(players[index].view().room().channel(), index < 3 ? 1 : 2);
    EXPECT_TRUE(IsOn(players[index], index < 3 ? *first_ : *second_));
  }
  EXPECT_EQ(PlayersSeenBy(players.back()), 2);
}

TEST_F(Cluster, BothNodesFillBeforeAnyoneIsRefused) {
  std::vector<Client> players;
  for (int count = 0; count < 10; ++count) players.push_back(Join(*first_, NewId("walker")));
  EXPECT_THAT(Dial(*first_, ada_).Join(), IsRefused(REASON_ROOM_FULL));
  EXPECT_THAT(Dial(*second_, ada_).Join(Duel()), IsRefused(REASON_ROOM_FULL));
}

TEST_F(Cluster, APortalCrossesNodesAndRefreshesNothing) {
  const Client bo = Join(*first_, bo_);
  Client ada = Join(*first_, ada_);
  Must(ada.Call(input::Accept(kKeeper, kCellar)));
  Must(ada.Act(input::Cast(kPray)));
  Must(ada.Act(input::Cast(kShout)));
  Travel(ada, DIRECTION_UP);
  EXPECT_TRUE(IsOn(ada, *second_));
  EXPECT_EQ(ada.view().cell(), (Cell{1, 1}));
  EXPECT_THAT(ada.Act(input::Cast(kPray)), IsRefused(REASON_ON_COOLDOWN));
  EXPECT_THAT(ada.Act(input::Cast(kShout)), IsRefused(REASON_NOT_ENOUGH_MP));
  EXPECT_OK(ada.WaitUntil([&] { return ada.view().quest(kCellar).state() == QUEST_STATE_READY; }));
}

TEST_F(Cluster, NoRoomIsOpenedOnANodeThatRunsOtherContent) {
  second_->Stop();
  AwaitPeers(*first_, 0);
  files_.Write("game/WorldData.json", R"({"maps": [{"id": 1, "name": "New"}]})");
  Must(second_->Start());
  AwaitPeers(*first_, 1);
  const Client bo = Join(*first_, bo_);
  Client ada = Join(*first_, ada_);
  Travel(ada, DIRECTION_UP);
  EXPECT_TRUE(IsOn(ada, *first_));
}

TEST_F(Cluster, MatchesFillAcrossNodesAndSpreadOverThem) {
  std::vector<Client> players;
  for (int count = 0; count < 6; ++count) {
    players.push_back(Join(count % 2 == 0 ? *first_ : *second_, NewId("duellist"), Duel()));
  }
  for (size_t index = 0; index < players.size(); ++index) {
    EXPECT_EQ(Code(players[index]).room_code(), Code(players[index / 3 * 3]).room_code());
  }
  EXPECT_TRUE(IsOn(players[0], *first_));
  EXPECT_TRUE(IsOn(players[3], *second_));
}

TEST_F(Cluster, AReturnThroughAnotherNodeFindsTheSameSeat) {
  Client ada = Join(*first_, ada_, Duel());
  Client bo = Join(*first_, bo_, Duel());
  StartRound(ada, bo);
  const std::string role = ada.view().me().role();
  ada.Drop();
  const Client back = Join(*second_, ada_);
  EXPECT_EQ(back.view().match().phase(), "Playing");
  EXPECT_EQ(back.view().me().role(), role);
}

TEST_F(Cluster, D3TheDeathOfAPlayersNodeLocksNobodyOut) {
  const Client ada = Join(*first_, ada_);
  first_->Kill();
  AwaitPeers(*second_, 0);
  EXPECT_EQ(Join(*second_, ada_).view().room().channel(), 1);
}

TEST_F(Cluster, RoomsAreFoundAgainAfterRedisIsFlushed) {
  const Client ada = Join(*first_, ada_, Duel(/*invite_only=*/true));
  Flush();
  EXPECT_TRUE(Eventually([&] { return Dial(*second_, bo_).Join(Code(ada)).ok(); }));
}

TEST_F(Cluster, WithoutRedisEachNodeHostsAndAfterwardsNewcomersGoToOne) {
  stack().redis().Kill();
  Client ada = Join(*first_, ada_);
  Client bo = Join(*second_, bo_);
  EXPECT_TRUE(IsOn(ada, *first_) && IsOn(bo, *second_));
  Must(stack().redis().Start());
  EXPECT_TRUE(Eventually([&] {
    std::set<int> ports;
    for (const ServiceProcess* node : {first_, second_}) {
      Client newcomer = Join(*node, NewId("newcomer"));
      ports.insert(newcomer.endpoint().port);
      Must(newcomer.Call(input::Leave()));
    }
    return ports.size() == 1;
  }));
  for (Client* stayed : {&ada, &bo}) {
    EXPECT_OK(stayed->Act(input::Turn(DIRECTION_UP)));
    EXPECT_EQ(stayed->redirects(), 0);
  }
}

TEST_F(Cluster, ANodeDoesNotDropAPlayerOnItsOwnNoticeOfTheTakeover) {
  const Client host = Join(*first_, bo_);
  const ServiceProcess& node = IsOn(host, *first_) ? *first_ : *second_;
  Must(Sql(
      stack().postgres().address(),
      absl::StrCat("INSERT INTO room.players (player_id, node) VALUES ('", ada_, "', 'gone')")));
  redis::Connection redis(Must(redis::ParseAddress(stack().redis().address())));
  Must(redis.Command({"CLIENT", "PAUSE", "30000", "WRITE"}));
  Client ada = Join(node, ada_);
  stack().postgres().Kill();
  Must(redis.Command({"CLIENT", "UNPAUSE"}));
  LetRoomRun(absl::Seconds(1), node);
  EXPECT_OK(ada.Act(input::Turn(DIRECTION_UP)));
}

class OwnNode : public Yard {
 protected:
  OwnNode() { stack().redis().Kill(); }
  ~OwnNode() override {
    if (node_ != nullptr) node_->Kill();
  }

  Client EnterNodeWith(const std::vector<std::string>& flags) {
    node_ = Must(stack().AddReplica(Service::kRoom, flags));
    client::ClientOptions options = OptionsFor(ada_);
    options.endpoint = client::Endpoint::Local(node_->first_port(), Transport::kBinaryWebSocket);
    return Enter(options);
  }

  ServiceProcess* node_ = nullptr;
};

TEST_F(OwnNode, ThatAloneHasLostBothStoresKeepsNoSecondAvatar) {
  const std::string database = stack().postgres().address();
  Must(Sql(database, "CREATE ROLE stranded LOGIN SUPERUSER"));
  Client ghost = EnterNodeWith({"--database", database + " user=stranded"});
  Must(Sql(database, "ALTER ROLE stranded NOLOGIN"));
  Must(Sql(database,
           "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'stranded'"));
  Client ada = Enter(ada_);
  EXPECT_THAT(ghost.WaitForEnd().ToString(), testing::HasSubstr("cut off"));
  EXPECT_OK(ada.Act(input::Turn(DIRECTION_UP)));
}

TEST_F(OwnNode, PlaysOnWhileBothStoresAreDownForEveryone) {
  Client ada = Enter(ada_);
  stack().postgres().Kill();
  for (int second = 0; second < 16; ++second) {
    LetRoomRun(absl::Seconds(1));
    ASSERT_OK(ada.Act(input::Turn(DIRECTION_UP)));
  }
}

TEST_F(OwnNode, ListensOnAnIpv6AddressWithOrWithoutBrackets) {
  if (!std::filesystem::exists("/proc/net/if_inet6")) GTEST_SKIP() << "this machine has no IPv6";
  for (const char* host : {"::ffff:127.0.0.1", "[::ffff:127.0.0.1]"}) {
    EXPECT_EQ(PlayersSeenBy(EnterNodeWith({"--host", host})), 1);
    node_->Kill();
  }
}

TEST_F(Cluster, AStoppingNodeMovesTheWorldAndKeepsFriendsTogether) {
  Client ada = Join(*first_, ada_, Duel(/*invite_only=*/true));
  Client bo = Join(*first_, bo_, Code(ada));
  const std::string code = Code(ada).room_code();
  first_->Stop();
  for (Client* each : {&ada, &bo}) {
    ASSERT_OK(each->WaitUntil([&] { return IsOn(*each, *second_) && PlayersSeenBy(*each) > 0; }));
    EXPECT_EQ(Code(*each).room_code(), code);
    EXPECT_EQ(each->view().match().round(), 1);
  }
  const std::string cy = NewId("cy");
  Client stranger = Join(*second_, cy, Duel());
  EXPECT_NE(Code(stranger).room_code(), code);

  Must(stranger.Call(input::Leave()));
  Must(stranger.Join());
  Must(stranger.Act(input::Move(DIRECTION_LEFT)));
  Must(first_->Start());
  second_->Stop();
  ASSERT_OK(stranger.WaitUntil([&] { return IsOn(stranger, *first_); }));
  EXPECT_EQ(stranger.view().cell(), (Cell{1, 2}));
  EXPECT_EQ(stranger.view().room().channel(), 1);
}

TEST_F(Cluster, AMovedRoomKeepsItsSeatsFromStrangers) {
  Client ada = Join(*first_, ada_, Duel());
  Client bo = Join(*first_, bo_, Duel());
  const std::string code = Code(ada).room_code();
  first_->Stop();
  ASSERT_OK(ada.WaitUntil([&] { return IsOn(ada, *second_); }));
  EXPECT_NE(Code(Join(*second_, NewId("stranger"), Duel())).room_code(), code);
  ASSERT_OK(bo.WaitUntil([&] { return IsOn(bo, *second_); }));
  EXPECT_EQ(Code(bo).room_code(), code);
}

TEST_F(Cluster, AStoppingNodeWaitsAWhileForTheOtherToHaveSpace) {
  std::vector<Client> players;
  players.reserve(10);
  for (int count = 0; count < 10; ++count) players.push_back(Join(*first_, NewId("player")));
  // Long enough to have heard that the other is full.
  LetRoomRun(absl::Seconds(3), *first_);
  first_->Signal(SIGTERM);
  LetRoomRun(absl::Seconds(1), *first_);
  std::erase_if(players, [&](Client& player) {
    return IsOn(player, *second_) && player.Call(input::Leave()).ok();
  });
  ASSERT_EQ(players.size(), 5);
  for (Client& player : players)
    EXPECT_OK(player.WaitUntil([&] { return IsOn(player, *second_); }));
}

TEST_F(Cluster, AStoppingNodeShowsAResultThatWasStoredJustBefore) {
  Client ada = Join(*first_, ada_, Duel());
  Client bo = Join(*first_, bo_, Duel());
  StartRound(ada, bo);
  Must(bo.Call(input::Leave()));
  ASSERT_OK(ada.WaitUntil([&] { return ada.view().match().phase() == "Over"; }));
  const absl::Time stopped = absl::Now();
  first_->Signal(SIGTERM);
  ASSERT_OK(ada.WaitUntil([&] { return IsOn(ada, *second_); }));
  EXPECT_GT(absl::Now() - stopped, absl::Seconds(2));
}

TEST_F(Cluster, AStoppingNodeFinishesItsRoundAndTakesNobodyNew) {
  Client ada = Join(*first_, ada_, Duel());
  Client bo = Join(*first_, bo_, Duel());
  StartRound(ada, bo);
  const int64_t prize = ada.view().me().role() == "Seeker" ? 10 : 20;
  const int64_t before = Stored(ada_).money();
  first_->Signal(SIGTERM);
  EXPECT_TRUE(Eventually([&] {
    Client late = Dial(*first_, NewId("late"));
    const absl::Status joined = late.Join(Code(ada));
    if (joined.ok()) Must(late.Call(input::Leave()));
    return ReasonOf(joined) == REASON_SHUTTING_DOWN;
  }));
  EXPECT_TRUE(IsOn(Join(*first_, NewId("walker")), *second_));

  ada.Drop();
  Client back = Join(*second_, ada_);
  EXPECT_TRUE(IsOn(back, *first_));
  Must(bo.Call(input::Leave()));
  ASSERT_OK(back.WaitUntil([&] { return back.view().match().phase() == "Over"; }));
  ASSERT_OK(back.WaitUntil([&] { return IsOn(back, *second_); }));
  // A client tells results apart by the room's code and the round.
  EXPECT_EQ(back.view().match().round(), 2);
  EXPECT_TRUE(Eventually([&] { return !first_->Running(); }));
  EXPECT_EQ(Stored(ada_).money(), before + prize);
}

TEST_F(Cluster, ANodeOpensOnlySoManyMatchRooms) {
  second_->Stop();
  AwaitPeers(*first_, 0);
  Client ada = Dial(*first_, ada_);
  for (int count = 0; count < 60; ++count) {
    ada.Send(input::Join(ada.token(), Duel(/*invite_only=*/true)));
  }
  EXPECT_OK(ada.WaitUntil([&] {
    return std::ranges::any_of(ada.frames(), [](const room::v1::ServerFrame& frame) {
      return std::ranges::count(frame.replies(), "ROOM_FULL", &room::v1::Reply::reason) > 0;
    });
  }));
}

}  // namespace
}  // namespace madang::test
