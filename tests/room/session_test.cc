// Second logins, dropped connections and slow clients.

#include <algorithm>
#include <vector>

#include "libs/rpc/client.h"
#include "madang/room/v1/room_service.grpc.pb.h"
#include "tests/room/yard.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using Sessions = Yard;

bool SomeoneLeft(const Client& viewer) {
  return std::ranges::any_of(viewer.frames(), [](const auto& frame) { return frame.left_size(); });
}

TEST_F(Sessions, D1ASecondLoginReplacesTheFirstAndKeepsItsGains) {
  Client bo = Enter(bo_);
  Client first = Enter(ada_);
  Whack(first);
  ASSERT_OK(first.Call(input::PickUp(Sighted(first, ENTITY_KIND_LOOT))));
  first.StopReading();

  Client second = Enter(OptionsFor(ada_, Transport::kGrpc));
  first.Send(input::Move(DIRECTION_LEFT));
  first.ResumeReading();
  EXPECT_THAT(first.WaitForEnd(), IsRefused(REASON_SESSION_REPLACED));
  ASSERT_OK(second.Act(input::Turn(DIRECTION_UP)));
  EXPECT_EQ(second.view().cell(), (Cell{2, 2}));
  EXPECT_EQ(second.view().CountOf(kRoot), 1);
  ASSERT_OK(bo.Act(input::Turn(DIRECTION_UP)));
  EXPECT_EQ(PlayersSeenBy(bo), 2);
}

TEST_F(Sessions, D1ALoginOnAnotherNodeReplacesTheFirstWithOrWithoutRedis) {
  local::ServiceProcess* other = Must(stack().AddReplica(Service::kRoom));
  for (const bool redis_up : {true, false}) {
    if (!redis_up) stack().redis().Kill();
    const std::string player = NewId("wanderer");
    Client first = Enter(player);
    client::ClientOptions elsewhere = OptionsFor(player);
    elsewhere.endpoint = client::Endpoint::Local(other->first_port());
    Client second = Enter(elsewhere);
    // The old node may not store this journey.
    first.Send(input::Move(DIRECTION_UP));
    EXPECT_THAT(first.WaitForEnd(), IsRefused(REASON_SESSION_REPLACED));
    EXPECT_EQ(first.view().room().map_id(), 1);
    ASSERT_OK(second.Act(input::Move(DIRECTION_LEFT)));
    ASSERT_OK(second.Call(input::Leave()));
    ASSERT_OK(second.Join());
    EXPECT_EQ(second.view().cell(), (Cell{1, 2}));
  }
  other->Stop();
}

TEST_F(Sessions, D2AnIdlePlayerStillHasOnlyOneAvatar) {
  Client first = Enter(ada_);
  LetRoomRun(3 * kSeatTime);
  const Client second = Enter(ada_);
  EXPECT_EQ(PlayersSeenBy(second), 1);
  EXPECT_THAT(first.WaitForEnd(), IsRefused(REASON_SESSION_REPLACED));
}

TEST_F(Sessions, D3NoUncleanExitLocksAPlayerOut) {
  for (const Transport transport : client::kTransports) Enter(OptionsFor(ada_, transport)).Drop();
  const Client alive = Enter(ada_);
  EXPECT_EQ(PlayersSeenBy(alive), 1);
  service(Service::kRoom).Kill();
  ASSERT_OK(service(Service::kRoom).Start());
  EXPECT_EQ(PlayersSeenBy(Enter(ada_)), 1);
}

TEST_F(Sessions, D4TheOldConnectionsEndDoesNotTouchTheNewSession) {
  Client bo = Enter(bo_);
  Client half_open = Enter(ada_);
  ASSERT_OK(half_open.Call(input::Grab(Sighted(half_open, ENTITY_KIND_PROP))));
  half_open.StopReading();
  Client resumed = Enter(ada_);
  half_open.Drop();
  LetRoomRun(kSeatTime + absl::Seconds(2));

  ASSERT_OK(resumed.Act(input::Turn(DIRECTION_UP)));
  EXPECT_EQ(resumed.view().Nearest(ENTITY_KIND_PROP)->owner(), resumed.view().me().handle());
  ASSERT_OK(bo.Act(input::Turn(DIRECTION_UP)));
  EXPECT_NE(bo.view().FindPlayer(ada_), nullptr);
  EXPECT_FALSE(SomeoneLeft(bo));
}

TEST_F(Sessions, D5AResumedPlayerGetsASnapshotAndThenItsUpdates) {
  Client first = Enter(ada_);
  ASSERT_OK(first.Call(input::Accept(kKeeper, kRoots)));
  ASSERT_OK(first.Act(input::Move(DIRECTION_LEFT)));
  first.Drop();

  Client resumed = Enter(ada_);
  EXPECT_TRUE(resumed.frames().front().has_snapshot());
  EXPECT_EQ(resumed.view().cell(), (Cell{1, 2}));
  EXPECT_EQ(resumed.view().quest(kRoots).state(), QUEST_STATE_ACTIVE);
  Grant(ada_, {.give = {{kRoot.value(), 2}}});
  EXPECT_OK(
      resumed.WaitUntil([&] { return resumed.view().quest(kRoots).state() == QUEST_STATE_READY; }));
}

TEST_F(Sessions, AnAnswerForAnEarlierConnectionIsNotSentToTheNewOne) {
  Client first = Enter(ada_);
  service(Service::kQuest).Kill();
  ASSERT_OK(first.Act(input::Accept(kKeeper, kMoles)));
  Client second = Enter(ada_);
  ASSERT_OK(service(Service::kQuest).Start());
  second.ClearHistory();
  ASSERT_OK(second.Act(input::Turn(DIRECTION_UP)));
  // Requests end in order, so the old accept has ended once one of these is answered.
  ASSERT_TRUE(Eventually([&] { return second.Call(input::Talk(kKeeper)).ok(); }));
  for (const auto& frame : second.frames()) {
    for (const auto& reply : frame.replies()) EXPECT_GT(reply.seq(), 2);
  }
}

TEST_F(Sessions, LeavingWhileAnotherConnectionJoinsRefreshesNothing) {
  for (int round = 0; round < 5; ++round) {
    const std::string player = NewId("trickster");
    Client first = Enter(player);
    ASSERT_OK(first.Act(input::Cast(kPray)));
    Client second = Must(Client::Connect(OptionsFor(player)));
    const uint32_t join = second.Send(input::Join(second.token(), {}));
    first.Send(input::Leave());
    ASSERT_OK(second.WaitForReply(join));
    EXPECT_THAT(second.Act(input::Cast(kPray)), IsRefused(REASON_ON_COOLDOWN));
  }
}

TEST_F(Sessions, APlayerMayJoinOnlySoOften) {
  const Client bo = Enter(bo_);
  const auto stub = room::v1::RoomService::NewStub(rpc::Connect(service(Service::kRoom).address()));
  EXPECT_TRUE(Eventually([&] {
    absl::Status joined;
    for (int count = 0; count < 100 && joined.ok(); ++count) {
      joined = rpc::Call(*stub, &room::v1::RoomService::Stub::JoinRoom, room::v1::JoinRoomRequest(),
                         bo.token())
                   .status();
    }
    return ReasonOf(joined) == REASON_RATE_LIMITED;
  }));
  Enter(ada_);
}

TEST_F(Sessions, ChangingRoomsRefreshesNeitherManaNorCooldowns) {
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Act(input::Cast(kPray)));
  ASSERT_OK(ada.Act(input::Cast(kShout)));
  const auto come_back = [&] {
    Must(ada.Call(input::Leave()));
    Must(ada.Join());
  };
  come_back();
  EXPECT_THAT(ada.Act(input::Cast(kShout)), IsRefused(REASON_NOT_ENOUGH_MP));
  EXPECT_THAT(ada.Act(input::Cast(kPray)), IsRefused(REASON_ON_COOLDOWN));

  room::v1::JoinRoomRequest duel;
  duel.set_mode("duel");
  ASSERT_OK(ada.Join(duel));
  come_back();
  Travel(ada, DIRECTION_UP);
  EXPECT_THAT(ada.Act(input::Cast(kPray)), IsRefused(REASON_ON_COOLDOWN));
}

// If it waited, the first connection could give up the seat under it.
TEST_F(Sessions, ASeatedPlayersSecondJoinWaitsForNoService) {
  const Client first = Enter(ada_);
  service(Service::kInventory).Kill();
  service(Service::kQuest).Kill();
  EXPECT_OK(Must(Client::Connect(OptionsFor(ada_))).Join());
}

TEST_F(Sessions, OnlySoManyInputsWaitBehindAJoin) {
  service(Service::kQuest).Kill();
  Client ada = Must(Client::Connect(OptionsFor(ada_)));
  for (int join = 0; join < 130; ++join) ada.Send(input::Join(ada.token()));
  EXPECT_THAT(ada.WaitForEnd(), IsRefused(REASON_RATE_LIMITED));
}

TEST_F(Sessions, F3ADroppedPlayerLetsGoAtOnceAndLosesTheSeatLater) {
  Client bo = Enter(bo_);
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Grab(Sighted(ada, ENTITY_KIND_PROP))));
  const client::Handle broom = Sighted(bo, ENTITY_KIND_PROP);
  EXPECT_THAT(bo.Call(input::Grab(broom)), IsRefused(REASON_PROP_TAKEN));
  ASSERT_OK(ada.Act(input::Move(DIRECTION_LEFT)));
  ada.Drop();

  ASSERT_OK(bo.WaitUntil([&] { return bo.view().Find(broom)->owner() == 0; }));
  EXPECT_EQ(PlayersSeenBy(bo), 2);
  ASSERT_OK(bo.WaitUntil([&] { return PlayersSeenBy(bo) == 1; }));
  EXPECT_OK(bo.Call(input::Grab(broom)));
  EXPECT_EQ(Enter(ada_).view().cell(), (Cell{1, 2}));
}

TEST_F(Sessions, G2ACrowdThatComesIntoViewAtOnceArrivesWhole) {
  for (const Transport transport : client::kTransports) {
    client::ClientOptions options = OptionsFor(NewId("visitor"), transport);
    options.small_buffers = true;
    Client visitor = Enter(options);
    Travel(visitor, DIRECTION_UP);
    Travel(visitor, DIRECTION_LEFT);
    for (int turn = 0; turn < 5; ++turn) ASSERT_OK(visitor.Act(input::Turn(DIRECTION_UP)));
    EXPECT_EQ(visitor.view().entities().size() - PlayersSeenBy(visitor), 500) << transport;
    EXPECT_EQ(visitor.view().snapshots(), 3) << transport;
  }
}

// A crowd fills every tick with as much chat as it may, which one more player stops reading.
class SlowClient : public Yard {
 protected:
  SlowClient() {
    for (int index = 0; index < 40; ++index) prompt_.push_back(Enter(NewId("talker")));
  }

  static Client Stall(const std::string& player, Transport transport) {
    client::ClientOptions options = OptionsFor(player, transport);
    options.small_buffers = true;
    Client stalled = Enter(options);
    stalled.StopReading();
    return stalled;
  }

  // Each round waits for a tick, so the talkers are served throughout.
  void TalkUntilCounted(const std::string& metric) {
    const auto talk = [&] {
      for (int line = 0; line < 10; ++line) {
        prompt_[lines_++ % prompt_.size()].Send(input::Chat(std::string(256, 'a')));
      }
      Must(prompt_.back().Act(input::Turn(DIRECTION_UP)));
      for (Client& talker : prompt_) Must(talker.Poll());
      return Metric(metric) > 0;
    };
    ASSERT_TRUE(Eventually(talk, absl::Seconds(90)));
    for (const Client& talker : prompt_) EXPECT_EQ(talker.view().snapshots(), 1);
  }

  std::vector<Client> prompt_;
  size_t lines_ = 0;
};

TEST_F(SlowClient, G1OneThatCatchesUpGetsASnapshotAndEveryReply) {
  Client stalled = Stall(ada_, Transport::kJsonWebSocket);
  TalkUntilCounted("madang_clients_behind_total");
  const uint32_t accept = stalled.Send(input::Accept(kKeeper, kMoles));
  ASSERT_OK(prompt_.front().Act(input::Move(DIRECTION_LEFT)));
  LetRoomRun(absl::Milliseconds(500));

  stalled.ResumeReading();
  ASSERT_OK(stalled.WaitForReply(accept));
  EXPECT_EQ(stalled.view().snapshots(), 2);
  EXPECT_EQ(client::CellOf(*stalled.view().FindPlayer(prompt_.front().view().me().name())),
            (Cell{1, 2}));
}

TEST_F(SlowClient, G1OneThatStaysBehindIsToldSoAndWasQueuedLittle) {
  Client stalled = Stall(ada_, Transport::kBinaryWebSocket);
  TalkUntilCounted(R"(madang_refusals_total{reason="TOO_SLOW"})");
  stalled.ResumeReading();
  EXPECT_THAT(stalled.WaitForEnd(), IsRefused(REASON_TOO_SLOW));
  EXPECT_LT(stalled.events().size(), prompt_.front().events().size() / 3);
}

}  // namespace
}  // namespace madang::test
