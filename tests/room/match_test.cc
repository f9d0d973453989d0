// Matchmaking, and rounds that end because a player is gone.

#include <utility>

#include "tests/room/yard.h"
#include "tests/stack/stores.h"

namespace madang::test {
namespace {

class Duel : public Yard {
 protected:
  static Client Queue(const std::string& player, const std::string& code = "") {
    room::v1::JoinRoomRequest request;
    request.set_mode("duel");
    request.set_room_code(code);
    Client client = Must(Client::Connect(OptionsFor(player)));
    Must(client.Join(request));
    return client;
  }

  // Returns the seeker and the hider, in a round that has begun.
  static std::pair<Client, Client> StartRound() {
    std::pair players(Queue(NewId("one")), Queue(NewId("other")));
    auto& [one, other] = players;
    for (Client* each : {&one, &other}) Must(each->Act(input::Ready()));
    for (Client* each : {&one, &other}) {
      Must(each->WaitUntil([&] { return each->view().match().phase() == "Playing"; }));
    }
    if (one.view().me().role() != "Seeker") std::swap(one, other);
    return players;
  }

  static std::string CodeOf(const Client& player) { return player.view().room().room_code(); }
};

TEST_F(Duel, FillsAWaitingRoomBeforeItOpensAnother) {
  const Client first = Queue(ada_);
  const Client second = Queue(bo_);
  const Client third = Queue(NewId("third"));
  Client fourth = Queue(NewId("fourth"));
  EXPECT_EQ(CodeOf(second), CodeOf(first));
  EXPECT_EQ(CodeOf(third), CodeOf(first));
  const std::string other_room = CodeOf(fourth);
  EXPECT_NE(other_room, CodeOf(first));

  room::v1::JoinRoomRequest full;
  full.set_room_code(CodeOf(first));
  EXPECT_THAT(fourth.Join(full), IsRefused(REASON_ROOM_FULL));
  ASSERT_OK(fourth.Act(input::Turn(DIRECTION_UP)));
  EXPECT_EQ(CodeOf(fourth), other_room);
}

TEST_F(Duel, OnlyItsCodeLeadsIntoARoundUnderWay) {
  const auto [seeker, hider] = StartRound();
  EXPECT_NE(CodeOf(Queue(ada_)), CodeOf(seeker));
  EXPECT_EQ(Queue(bo_, CodeOf(seeker)).view().me().role(), "Guest");
}

TEST_F(Duel, D6ARoundEndsOnceWhenADroppedPlayersSeatRunsOut) {
  auto [seeker, lost_hider] = StartRound();
  auto [lost_seeker, hider] = StartRound();
  lost_hider.Drop();
  lost_seeker.Drop();
  for (const auto& [stayed, money] : {std::pair(&seeker, 10), std::pair(&hider, 20)}) {
    const client::Replica& view = stayed->view();
    const std::string role = view.me().role();
    ASSERT_OK(stayed->WaitUntil([&] { return view.inventory().money() > 0; }));
    EXPECT_EQ(view.match().winning_role(), role);
    EXPECT_EQ(view.match().round(), 1);
    EXPECT_EQ(view.inventory().money(), money);
  }
  // Long enough for a sweep to repeat a payment.
  LetRoomRun(absl::Seconds(6));
  EXPECT_EQ(Stored(seeker.view().me().name()).money(), 10);
  EXPECT_EQ(Stored(hider.view().me().name()).money(), 20);
  // A debt may be repeated at any age, so its outcome must not be pruned.
  EXPECT_EQ(
      Must(Sql(stack().postgres().address(),
               "SELECT bool_and(kept) FROM inventory.outcomes WHERE request_id LIKE 'round:%'")),
      "t");
}

TEST_F(Duel, D6APlayerWhoReturnsInTimeKeepsTheRole) {
  auto [seeker, hider] = StartRound();
  const std::string player = seeker.view().me().name();
  seeker.Drop();
  ASSERT_OK(hider.Act(input::Turn(DIRECTION_UP)));
  const Client back = Enter(player);
  EXPECT_EQ(back.view().me().role(), "Seeker");
  EXPECT_EQ(back.view().match().phase(), "Playing");
}

TEST_F(Duel, AResultIsNotShownUntilItIsStored) {
  auto [seeker, hider] = StartRound();
  const client::Replica& view = seeker.view();
  stack().postgres().Kill();
  ASSERT_OK(hider.Call(input::Leave()));
  LetRoomRun(absl::Seconds(1));
  ASSERT_OK(seeker.Poll());
  EXPECT_EQ(view.match().winning_role(), "");
  ASSERT_OK(stack().postgres().Start());
  ASSERT_OK(seeker.WaitUntil([&view] { return view.inventory().money() == 10; }));
  EXPECT_EQ(view.match().winning_role(), "Seeker");
}

}  // namespace
}  // namespace madang::test
