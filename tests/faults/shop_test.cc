// Shops and full bags through the room, on the yard with a shop and a starting kit added.

#include <gmock/gmock.h>

#include "clients/cpp/client.h"
#include "tests/inventory/client.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

namespace input = client::input;

constexpr NpcId kKeeper{1};
constexpr ItemId kHoe{1};
constexpr ItemId kTea{201};
constexpr ItemId kRoot{300};
constexpr QuestId kRoots{2};

// The bag has three slots, and the kit takes one.
class RoomShop : public ::testing::Test {
 protected:
  RoomShop() {
    overlay_.Write("NpcData.json", R"({"npcs": [{"id": 1, "npcQuestLists": [1, 2, 3, 4],
        "npcSellLists": [{"templateId": 1, "sellGold": 7}]}]})");
    overlay_.Write("WorldData.json",
                   R"({"startingKit": [{"itemId": 1000, "count": 30}, {"itemId": 201}]})");
    stack_ = StartStack(
        {.data = data_.path(), .content = {SourceDir() / "tests/data/yard", overlay_.path()}});
  }

  client::Client Enter(const std::string& player, client::Transport transport = {}) {
    auto client = Must(
        client::Client::Connect({.endpoint = client::Endpoint::Local(stack_->port(), transport),
                                 .token = stack_->PlayerToken(PlayerId(player))}));
    Must(client.Join());
    return client;
  }

  local::Part& InventoryProcess() { return stack_->service(local::Service::kInventory); }
  InventoryClient Bags() { return {InventoryProcess().address(), Must(stack_->ServiceToken())}; }

  TempDir data_;
  TempDir overlay_;
  std::unique_ptr<local::Stack> stack_;
};

TEST_F(RoomShop, ANewPlayerSeesTheShopTradesAndFetchesMailOverEachTransport) {
  for (const client::Transport transport : client::kTransports) {
    const std::string player = ::testing::PrintToString(transport);
    client::Client ada = Enter(player, transport);
    EXPECT_EQ(ada.view().CountOf(kMoney), 30);
    EXPECT_TRUE(Must(Bags().Look(player)).exists());

    const room::v1::Reply talk = Must(ada.Call(input::Talk(kKeeper)));
    EXPECT_EQ(talk.dialogue().offers_size(), 4);
    EXPECT_EQ(talk.shop().ShortDebugString(),
              "npc_id: 1 sells { item_id: 1 price: 7 } buys { item_id: 201 price: 1 }");
    EXPECT_THAT(ada.Call(input::Buy(kKeeper, kHoe, 1, 6)), IsRefused(REASON_PRICE_CHANGED));
    EXPECT_THAT(ada.Call(input::Buy(kKeeper, kHoe, -1)), IsRefused(REASON_INVALID_ARGUMENT));
    ASSERT_OK(ada.Call(input::Buy(kKeeper, kHoe, 2, 7)));
    EXPECT_EQ(ada.view().CountOf(kMoney), 16);

    ASSERT_OK(Bags().Transact(player, {.give = {{kRoot.value(), 4}}}));
    EXPECT_THAT(ada.Call(input::ClaimMail()), IsRefused(REASON_BAG_FULL));
    ASSERT_OK(ada.Call(input::Sell(kKeeper, kTea)));
    EXPECT_THAT(ada.Call(input::ClaimMail(kTea)), IsRefused(REASON_NOT_ENOUGH_ITEMS));
    ASSERT_OK(ada.Call(input::ClaimMail()));
    EXPECT_EQ(CountsOf(ada.view().inventory().items()), (Counts{{1, 2}, {300, 4}}));

    for (int step = 0; step < 2; ++step) ASSERT_OK(ada.Act(input::Move(room::v1::DIRECTION_RIGHT)));
    EXPECT_THAT(ada.Call(input::Sell(kKeeper, kHoe)), IsRefused(REASON_OUT_OF_REACH));
    EXPECT_EQ(Enter(player, transport).view().CountOf(kMoney), 17);
  }
}

TEST_F(RoomShop, B3NeitherARefusedPurchaseNorAFailedPickUpSticks) {
  client::Client ada = Enter("ada");
  ASSERT_OK(ada.Call(input::Accept(kKeeper, kRoots)));
  ASSERT_OK(ada.Call(input::Buy(kKeeper, kHoe, 2)));
  ASSERT_OK(ada.Act(input::Turn(room::v1::DIRECTION_RIGHT)));
  ASSERT_OK(ada.Act(input::Cast(SkillId(1))));
  const auto loot = [&] { return ada.view().Nearest(room::v1::ENTITY_KIND_LOOT); };
  const auto roots = [&] { return ada.view().quest(kRoots).goals(0).count(); };
  ASSERT_OK(ada.WaitUntil([&] { return loot() != nullptr; }));

  EXPECT_THAT(ada.Call(input::PickUp(loot()->handle())), IsRefused(REASON_BAG_FULL));
  EXPECT_THAT(ada.Call(input::Buy(kKeeper, kHoe)), IsRefused(REASON_BAG_FULL));
  EXPECT_EQ(Must(ada.Call(input::Talk(kKeeper))).dialogue().offers(1).goals(0).count(), 0);
  EXPECT_EQ(roots(), 0);
  ASSERT_NE(loot(), nullptr);

  ASSERT_OK(ada.Call(input::Discard(kHoe, 2)));
  EXPECT_OK(ada.Call(input::Buy(kKeeper, kHoe)));
  EXPECT_OK(ada.Call(input::PickUp(loot()->handle())));
  EXPECT_OK(ada.WaitUntil([&] { return roots() == 1 && loot() == nullptr; }));
  EXPECT_EQ(ada.view().CountOf(kMoney), 9);
}

TEST_F(RoomShop, APurchaseWaitsOutAnOutageAndIsChargedOnce) {
  client::Client ada = Enter("ada");
  InventoryProcess().Kill();
  const uint32_t purchase = ada.Send(input::Buy(kKeeper, kHoe));
  // The room has given up on a later input, which is safe to send again.
  EXPECT_THAT(ada.Call(input::ClaimMail()), IsRefused(REASON_UNAVAILABLE));
  ASSERT_OK(InventoryProcess().Start());
  EXPECT_OK(client::StatusOf(Must(ada.WaitForReply(purchase))));
  EXPECT_EQ(ada.view().CountOf(kMoney), 23);
}

}  // namespace
}  // namespace madang::test
