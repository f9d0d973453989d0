// Assists, choices and time limits through the players' door, and the seat's copy of the log.

#include "services/room/session/player_state.h"
#include "tests/room/yard.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/support/files.h"

namespace madang::test {
namespace {

TEST(QuestsInARoom, AHelperGetsCreditPicksARewardAndIsToldWhenTimeIsUp) {
  constexpr QuestId kTogether{5};
  constexpr QuestId kHurry{6};
  const TempDir overlay;
  // A mole takes two blows, and does not give up and heal between them.
  overlay.Write("WorldData.json", R"({"rules": {"giveUpRange": 5}})");
  overlay.Write("MonsterData.json", R"({"monsters": [{"id": 1, "stat": {"maxHp": 20}}]})");
  overlay.Write("NpcData.json", R"({"npcs": [{"id": 1, "quests": [1, 2, 3, 4, 5, 6]}]})");
  overlay.Write("QuestData.json", R"({"quests": [
      {"id": 5, "credit": "Participants", "goals": [{"monsterId": 1, "count": 1}],
       "reward": {"choices": [{"itemId": 1}, {"itemId": 201, "count": 2}]}},
      {"id": 6, "timeLimitSeconds": 1, "goals": [{"placeId": 2}]}]})");
  const DataDir data;
  const auto stack = StartStack(
      {.data = data.path(), .content = {SourceDir() / "tests/data/yard", overlay.path()}});
  const auto strike = [&](const char* name) {
    Client player = Must(Client::Connect({.endpoint = client::Endpoint::Local(stack->port()),
                                          .token = stack->PlayerToken(PlayerId(name))}));
    Must(player.Join());
    for (const QuestId quest : {kMoles, kTogether})
      Must(player.Call(input::Accept(kKeeper, quest)));
    Must(player.Act(input::Turn(DIRECTION_RIGHT)));
    Must(player.Act(input::Cast(kWhack)));
    return player;
  };
  const auto becomes = [](Client& player, QuestId quest, quest::v1::QuestState state) {
    return player.WaitUntil([&] { return player.view().quest(quest).state() == state; });
  };

  Client helper = strike("ada");
  Client killer = strike("bo");
  ASSERT_OK(becomes(helper, kTogether, QUEST_STATE_READY));
  ASSERT_OK(becomes(killer, kTogether, QUEST_STATE_READY));
  EXPECT_EQ(helper.view().quest(kMoles).goals(0).count(), 0);
  EXPECT_EQ(killer.view().quest(kMoles).goals(0).count(), 1);

  EXPECT_THAT(helper.Call(input::TurnIn(kKeeper, kTogether)), IsRefused(REASON_WRONG_CHOICE));
  ASSERT_OK(helper.Call(input::TurnIn(kKeeper, kTogether, kTea)));
  ASSERT_OK(helper.WaitUntil([&] { return helper.view().CountOf(kTea) == 2; }));
  EXPECT_EQ(helper.view().CountOf(kHoe), 0);
  EXPECT_EQ(helper.view().inventory().exp(), 0);

  ASSERT_OK(helper.Call(input::Accept(kKeeper, kHurry)));
  EXPECT_OK(becomes(helper, kHurry, QUEST_STATE_FAILED));
}

room::PlayerState::Quests Only(QuestId id, quest::v1::QuestState state) {
  room::PlayerState::Quests quests;
  quests.Add()->set_quest_id(id.value());
  quests[0].set_state(state);
  return quests;
}

TEST(PlayerState, AnOvertakenMessageStillBringsItsOtherQuests) {
  room::PlayerState state;
  state.TakeChangedQuests(Only(kMoles, QUEST_STATE_READY), 6);
  state.TakeWatchedQuests(Only(kMoles, QUEST_STATE_ACTIVE), 4, /*whole=*/true);
  state.TakeWatchedQuests(Only(kRoots, QUEST_STATE_FAILED), 5, /*whole=*/false);
  state.TakeChangedQuests(Only(kRoots, QUEST_STATE_ACTIVE), 3);
  room::v1::ServerFrame frame;
  ASSERT_TRUE(state.AddUnsent(frame));
  ASSERT_EQ(frame.quests_size(), 2);
  EXPECT_EQ(frame.quests(0).state(), QUEST_STATE_READY);
  EXPECT_EQ(frame.quests(1).state(), QUEST_STATE_FAILED);
}

TEST(PlayerState, ChangesMeantForAnEarlierSeatDoNotPassForTheWholeLog) {
  room::PlayerState state;
  state.TakeInventory({});
  state.TakeWatchedQuests(Only(kMoles, QUEST_STATE_ACTIVE), 4, /*whole=*/false);
  EXPECT_FALSE(state.loaded());
  state.TakeWatchedQuests(Only(kMoles, QUEST_STATE_ACTIVE), 4, /*whole=*/true);
  EXPECT_TRUE(state.loaded());
}

}  // namespace
}  // namespace madang::test
