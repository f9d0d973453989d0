// What players and callers see of a reload.

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include "clients/cpp/input.h"
#include "madang/room/v1/room_service.grpc.pb.h"
#include "tests/reload/live_game.h"
#include "tests/stack/must.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace input = client::input;
using client::Client;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;

class Reloading : public LiveGame {
 protected:
  // Ada is at 2/5 and faces the crow, among the bots.
  Reloading() {
    StartBots();
    Must(quests_.Accept(ada_, kCrows, {.npc = kElder}));
    Must(quests_.Report({Kill(ada_, kCrow, 2)}));
    Must(player_.Act(input::Turn(room::v1::DIRECTION_DOWN)));
    Must(Shows("11 ACTIVE 2/5"));
  }

  absl::Status Shows(const std::string& log) {
    return player_.WaitUntil([&] {
      google::protobuf::RepeatedPtrField<quest::v1::QuestProgress> quests;
      for (const auto& [id, quest] : player_.view().quests()) *quests.Add() = quest;
      return Show(quests) == log;
    });
  }

  absl::Status IsToldOf(const std::string& version) {
    return player_.WaitUntil([&] { return player_.view().room().content_version() == version; });
  }

  Client player_ = Enter(ada_);
};

TEST_F(Reloading, I1_TheSameContentThreeTimesLeavesProgressAsItWas) {
  const int snapshots = player_.view().snapshots();
  for (int count = 0; count < 3; ++count) {
    const process::Finished reload = Madang({"reload"});
    EXPECT_EQ(reload.exit_code, 0) << reload.err;
    EXPECT_THAT(reload.out, HasSubstr("content " + first_version_ + " was already live"));
  }
  ASSERT_OK(player_.Act(input::Cast(kSling)));
  ASSERT_OK(Shows("11 ACTIVE 3/5"));
  EXPECT_EQ(quests_.Log(ada_), "11 ACTIVE 3/5");
  EXPECT_EQ(player_.view().snapshots(), snapshots);
}

TEST_F(Reloading, I2_AnArrowLandsAndItsPlayerCarriesOnThoughSkillAndQuestHaveLeft) {
  ASSERT_OK(IsToldOf(Publish({.sling_speed = 0.4})));
  ASSERT_OK(player_.Act(input::Cast(kSling)));
  ASSERT_OK(IsToldOf(Publish({.crows = 0, .sling_speed = 0})));
  EXPECT_NE(player_.view().Nearest(room::v1::ENTITY_KIND_PROJECTILE), nullptr);
  EXPECT_THAT(player_.Act(input::Cast(kSling)), IsRefused(REASON_UNKNOWN_SKILL));
  ASSERT_OK(player_.WaitUntil([&] { return player_.view().inventory().exp() == 5; }));

  player_ = Enter(ada_);
  ASSERT_OK(Shows("11 ACTIVE"));
  EXPECT_EQ(quests_.Log(ada_), "11 ACTIVE");
  ASSERT_OK(player_.Call(input::Abandon(QuestId(kCrows))));
}

TEST_F(Reloading, I3_ABadEditListsBothErrorsAndTheOldVersionKeepsServing) {
  site().edited.Write("QuestData.json", R"({"quests": [
    {"id": 11, "goals": [{"enemyId": 22, "count": 1}]},
    {"id": 12, "demandQuest": 99, "goals": [{"enemyId": 2, "count": 1}]}]})");
  const auto both = AllOf(testing::ContainsRegex("QuestData.json:2: error: [^\n]*22"),
                          testing::ContainsRegex("QuestData.json:3: error: [^\n]*99"));
  const absl::Status refusal = operations_.Reload().status();
  EXPECT_THAT(refusal, IsRefused(REASON_CONTENT_BROKEN));
  EXPECT_THAT(std::string(refusal.message()), both);
  const process::Finished reload = Madang({"reload"});
  EXPECT_EQ(reload.exit_code, 1);
  EXPECT_THAT(reload.out, both);

  EXPECT_THAT(RunningVersions(), Each(first_version_));
  ASSERT_OK(player_.Act(input::Cast(kSling)));
  ASSERT_OK(Shows("11 ACTIVE 3/5"));
}

TEST_F(Reloading, PushesNewGoalsAndLevelsThoughNothingStoredHasChanged) {
  ASSERT_OK(bags_.Transact(ada_, {.exp = 10}));
  ASSERT_OK(player_.WaitUntil([&] { return player_.view().inventory().exp() == 10; }));
  QuestClient::Watch watch = quests_.StartWatch(ada_);
  const int64_t log_version = Must(watch.Until("11 ACTIVE 2/5"));

  const std::string version = Publish({.crows = 2, .exp_for_level_2 = 10});
  EXPECT_THAT(RunningVersions(), AllOf(testing::SizeIs(6), Each(version)));
  EXPECT_EQ(Must(watch.Until("11 READY 2/2")), log_version);
  ASSERT_OK(Shows("11 READY 2/2"));
  ASSERT_OK(player_.WaitUntil([&] { return player_.view().inventory().level() == 2; }));
  ASSERT_OK(IsToldOf(version));
  room::v1::RoomService::Stub room(rpc::Connect(second(Service::kRoom).address()));
  EXPECT_EQ(Must(rpc::Call(room, &room::v1::RoomService::Stub::GetContent, {}, token_)).version(),
            version);
}

TEST_F(Reloading, AQuestAndAnItemThatLeftReturnAsTheyWere) {
  ASSERT_OK(bags_.Transact(ada_, {.give = {{kFeather, 1}}}));
  for (int count = 0; count < 5; ++count) {
    Publish({.crows = 0});
    ASSERT_OK(Shows("11 ACTIVE"));
    EXPECT_THAT(bags_.Transact(ada_, {.id = absl::StrCat(count), .give = {{kFeather, 1}}}),
                IsRefused(REASON_UNKNOWN_ITEM));
    Publish({});
    ASSERT_OK(Shows("11 ACTIVE 2/5"));
  }
  ASSERT_OK(bags_.Transact(ada_, {.id = "back", .take = {{kFeather, 1}}}));
}

TEST_F(Reloading, ANewMapOpensAndOneThatLeavesSendsItsPlayersToTheStart) {
  ASSERT_OK(IsToldOf(Publish({.attic = true})));
  for (const auto way :
       {room::v1::DIRECTION_DOWN, room::v1::DIRECTION_DOWN, room::v1::DIRECTION_LEFT}) {
    player_.Send(input::Move(way));
  }
  ASSERT_OK(player_.WaitUntil([&] { return player_.view().room().map_id() == 4; }));
  room::v1::JoinRoomRequest nap;
  nap.set_mode("nap");
  Client napper = Enter(ada_ + "-napper", nap);

  const std::string version = Publish({});
  for (Client* client : {&player_, &napper}) {
    ASSERT_OK(client->WaitUntil([&] { return client->view().room().map_id() == 1; }));
    EXPECT_EQ(client->view().room().content_version(), version);
    ASSERT_OK(client->Act(input::Turn(room::v1::DIRECTION_LEFT)));
  }
}

TEST_F(LiveGame, AClaimInFlightPaysWhatItPromisedThoughQuestAndItemHaveLeft) {
  ASSERT_OK(quests_.Accept(ada_, kCrows, {.npc = kElder}));
  ASSERT_OK(quests_.Report({Kill(ada_, kCrow, 5)}));
  // The one that the quest service calls.
  first(Service::kInventory).Stop();
  EXPECT_THAT(quests_.TurnIn(ada_, kCrows, {.npc = kElder}), IsRefused(REASON_UNAVAILABLE));
  Publish({.crows = 0});
  ASSERT_OK(first(Service::kInventory).Start());

  ASSERT_TRUE(Eventually([&] { return quests_.Log(ada_) == "11 COMPLETED x1"; }));
  EXPECT_EQ(Must(bags_.Get(ada_)).money(), 9);
  Publish({});
  EXPECT_EQ(CountsOf(Must(bags_.ClaimMail(ada_)).inventory().items()), (Counts{{kFeather, 1}}));
}

TEST_F(LiveGame, WhatARoomOwesIsPaidThoughItsItemHasLeft) {
  Publish({.crows = 0});
  const InventoryClient room(second(Service::kInventory).address(),
                             site().stack->tokens().ForOwn(auth::OwnService::kRoom));
  const auto paid = Must(room.Transact(ada_, {.give = {{kGold, 4}, {kFeather, 1}}}));
  EXPECT_EQ(paid.inventory().money(), 4);
  EXPECT_EQ(CountsOf(paid.mailed()), (Counts{{kFeather, 1}}));
}

}  // namespace
}  // namespace madang::test
