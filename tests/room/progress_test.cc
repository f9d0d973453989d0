// What happens in a room reaches the services, and is shown only once they have stored it.

#include <csignal>

#include "tests/room/yard.h"
#include "tests/stack/madang.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using Progress = Yard;

int Count(const Client& player, QuestId quest) {
  return player.view().quest(quest).goals(0).count();
}

TEST_F(Progress, ATurnInSentRightAfterTheLastKillFindsItCounted) {
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kMoles)));
  for (int kill = 0; kill < 3; ++kill) Whack(ada);
  ASSERT_OK(ada.Call(input::TurnIn(kKeeper, kMoles)));
  EXPECT_EQ(ada.view().quest(kMoles).state(), QUEST_STATE_COMPLETED);
  ASSERT_OK(ada.WaitUntil([&] { return ada.view().inventory().money() == 30; }));
  EXPECT_EQ(ada.view().inventory().exp(), 15);
}

TEST_F(Progress, AGrantFromOutsideMovesACollectionGoalEvenWithRedisDown) {
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kRoots)));
  Grant(ada_, {.give = {{kRoot.value(), 1}}});
  ASSERT_OK(ada.WaitUntil([&] { return Count(ada, kRoots) == 1; }));
  stack().redis().Kill();
  Grant(ada_, {.give = {{kRoot.value(), 1}}});
  ASSERT_OK(ada.WaitUntil([&] {
    return ada.view().quest(kRoots).state() == QUEST_STATE_READY && ada.view().CountOf(kRoot) == 2;
  }));
}

TEST_F(Progress, TalkingMeetsATalkGoalOnlyWithinReach) {
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kManners)));
  for (int step = 0; step < 2; ++step) ASSERT_OK(ada.Act(input::Move(DIRECTION_RIGHT)));
  EXPECT_THAT(ada.Call(input::Talk(kKeeper)), IsRefused(REASON_OUT_OF_REACH));
  ASSERT_OK(ada.Act(input::Move(DIRECTION_LEFT)));
  EXPECT_THAT(ada.Call(input::TurnIn(kKeeper, kManners)), IsRefused(REASON_QUEST_NOT_READY));
  ASSERT_OK(ada.Call(input::Talk(kKeeper)));
  EXPECT_EQ(ada.view().quest(kManners).state(), QUEST_STATE_READY);
}

TEST_F(Progress, B4AFailedPickUpLeavesTheLootAndTheQuestAsTheyWere) {
  Grant(ada_, {.give = {{kHoe.value(), 3}}});
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kRoots)));
  Whack(ada);
  const client::Handle root = Sighted(ada, ENTITY_KIND_LOOT);
  EXPECT_THAT(ada.Call(input::PickUp(root)), IsRefused(REASON_BAG_FULL));
  EXPECT_EQ(Count(ada, kRoots), 0);

  const uint32_t attack = ada.view().self().attack();
  ASSERT_OK(ada.Call(input::Equip(kHoe)));
  EXPECT_EQ(ada.view().self().attack(), attack + 4);
  ASSERT_OK(ada.Call(input::PickUp(root)));
  EXPECT_EQ(ada.view().Find(root), nullptr);
  ASSERT_OK(ada.WaitUntil([&] { return Count(ada, kRoots) == 1; }));
  EXPECT_THAT(ada.Call(input::Unequip(kHoe)), IsRefused(REASON_BAG_FULL));
}

TEST_F(Progress, LootIsGivenOnceHoweverOftenItIsAskedFor) {
  Client ada = Enter(ada_);
  Whack(ada);
  const client::Handle root = Sighted(ada, ENTITY_KIND_LOOT);
  service(Service::kInventory).Kill();
  const uint32_t first = ada.Send(input::PickUp(root));
  EXPECT_THAT(ada.Call(input::PickUp(root)), IsRefused(REASON_LOOT_NOT_YOURS));
  EXPECT_EQ(ada.view().CountOf(kRoot), 0);
  ASSERT_OK(service(Service::kInventory).Start());
  ASSERT_OK(ada.WaitForReply(first));
  EXPECT_EQ(CountsOf(Stored(ada_).items()), (Counts{{kRoot.value(), 1}}));
}

TEST_F(Progress, APotionWorksAfterItIsTakenAndComesBackIfThePlayerHasGone) {
  Client ada = Enter(ada_);
  EXPECT_THAT(ada.Call(input::UseItem(kTea)), IsRefused(REASON_NOT_ENOUGH_ITEMS));
  Grant(ada_, {.give = {{kTea.value(), 2}}});
  ASSERT_OK(ada.Act(input::Cast(kShout)));
  ASSERT_OK(ada.Call(input::UseItem(kTea)));
  EXPECT_GE(ada.view().self().mp(), 30);
  EXPECT_EQ(ada.view().CountOf(kTea), 1);

  const int64_t version = ada.view().inventory().version();
  service(Service::kInventory).Kill();
  ASSERT_OK(ada.Act(input::UseItem(kTea)));
  ASSERT_OK(ada.Call(input::Leave()));
  ASSERT_OK(service(Service::kInventory).Start());
  ASSERT_TRUE(Eventually([&] { return Stored(ada_).version() == version + 2; }));
  EXPECT_EQ(CountsOf(Stored(ada_).items()), (Counts{{kTea.value(), 1}}));
}

TEST_F(Progress, PlayGoesOnWhileEverythingBehindTheRoomIsDownAndNothingIsLost) {
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kMoles)));
  service(Service::kQuest).Signal(SIGSTOP);
  service(Service::kInventory).Kill();
  stack().postgres().Kill();
  stack().redis().Kill();
  for (int kill = 0; kill < 2; ++kill) Whack(ada);
  EXPECT_THAT(ada.Call(input::Talk(kKeeper)), IsRefused(REASON_UNAVAILABLE));
  EXPECT_EQ(Count(ada, kMoles), 0);
  EXPECT_EQ(ada.view().inventory().exp(), 0);
  EXPECT_THAT(Must(Client::Connect(OptionsFor(bo_))).Join(), IsRefused(REASON_UNAVAILABLE));

  // Leaving does not empty the outbox.
  ASSERT_OK(ada.Call(input::Leave()));
  service(Service::kQuest).Signal(SIGCONT);
  ASSERT_OK(stack().postgres().Start());
  ASSERT_OK(stack().redis().Start());
  ASSERT_OK(service(Service::kInventory).Start());
  ASSERT_OK(ada.Join());
  ASSERT_OK(ada.WaitUntil([&] { return Count(ada, kMoles) == 2; }));
  ASSERT_OK(ada.WaitUntil([&] { return ada.view().inventory().exp() == 10; }));
  EXPECT_EQ(RunMadang({"audit", "--data", stack().data()}).exit_code, 0);
}

TEST_F(Progress, AttacksAreRefusedOnceTheirKillsCouldNotBeQueued) {
  Client ada = Enter(ada_);
  service(Service::kInventory).Kill();
  int kills = 0;
  for (Whack(ada), ++kills; kills < 100; ++kills) {
    ASSERT_OK(ada.WaitUntil([&] {
      const auto* mole = ada.view().Nearest(ENTITY_KIND_MONSTER);
      return mole != nullptr && mole->hp() > 0;
    }));
    if (const absl::Status blow = ada.Act(input::Cast(kWhack)); !blow.ok()) {
      EXPECT_THAT(blow, IsRefused(REASON_BUSY));
      break;
    }
  }
  EXPECT_LT(kills, 100);
  ASSERT_OK(service(Service::kInventory).Start());
  EXPECT_OK(ada.WaitUntil([&] { return ada.view().inventory().exp() == int64_t{5} * kills; }));
}

TEST_F(Progress, APortalIsStoredBeforeItIsShown) {
  Client ada = Enter(ada_);
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kCellar)));
  Travel(ada, DIRECTION_UP);
  ASSERT_OK(ada.WaitUntil([&] { return ada.view().quest(kCellar).state() == QUEST_STATE_READY; }));
  service(Service::kRoom).Kill();
  ASSERT_OK(service(Service::kRoom).Start());
  const Client again = Enter(ada_);
  EXPECT_EQ(again.view().room().map_id(), 2);
  EXPECT_EQ(again.view().cell(), (Cell{1, 1}));
  EXPECT_EQ(again.view().quest(kCellar).state(), QUEST_STATE_READY);
}

TEST_F(Progress, APortalThatCannotBeStoredLetsThePlayerGo) {
  Client ada = Enter(ada_);
  stack().postgres().Kill();
  ASSERT_OK(ada.Act(input::Move(DIRECTION_UP)));
  EXPECT_THAT(ada.WaitForReply(0), IsRefused(REASON_UNAVAILABLE));
  ASSERT_OK(ada.Act(input::Move(DIRECTION_DOWN)));
  EXPECT_EQ(ada.view().room().map_id(), 1);
  EXPECT_EQ(ada.view().cell(), (Cell{2, 2}));
}

TEST_F(Progress, AStoppingServerSaysSoAndKeepsThePositionAndTheLastKill) {
  Client ada = Enter(ada_);
  Whack(ada);
  ASSERT_OK(ada.Act(input::Move(DIRECTION_LEFT)));
  service(Service::kRoom).Stop();
  EXPECT_THAT(ada.WaitForEnd(), IsRefused(REASON_SHUTTING_DOWN));
  ASSERT_OK(service(Service::kRoom).Start());
  const Client again = Enter(ada_);
  EXPECT_EQ(again.view().cell(), (Cell{1, 2}));
  EXPECT_EQ(again.view().inventory().exp(), 5);
}

}  // namespace
}  // namespace madang::test
