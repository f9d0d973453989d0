#include <gmock/gmock.h>

#include <future>

#include "tests/integration/deployment.h"
#include "tests/inventory/client.h"
#include "tests/quest/client.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

// Of the sample game.
constexpr int32_t kMoleQuest = 1;    // 3 moles, for 30 gold, level 2 and item 1.
constexpr int32_t kPineQuest = 2;    // Enter zone 21.
constexpr int32_t kBossQuest = 7;    // Needs level 4.
constexpr int32_t kRadishQuest = 8;  // 2 radishes for the peddler, for 15 gold.
constexpr int32_t kMole = 1;
constexpr int32_t kTea = 201;  // The starting kit is two.
constexpr int32_t kRadish = 300;
const AtNpc kPeddler = {.npc = 3};
const AtNpc kBesideGranny = {.npc = 1, .position = {{1, 10, 7}}};
const AtNpc kFarFromGranny = {.npc = 1, .position = {{1, 13, 8}}};

class Quests : public ::testing::Test {
 protected:
  static QuestClient With(const std::string& token) { return {TheDeployment().quest, token}; }

  void KillMoles() {
    Must(game_.Accept(ada_, kMoleQuest));
    Must(game_.Report({Kill(ada_, kMole, 3)}));
  }

  int64_t Gold() const { return Must(bags_.Get(ada_)).money(); }

  const QuestClient game_ = With(TheDeployment().service_token);
  const InventoryClient bags_{TheDeployment().inventory, TheDeployment().service_token};
  const std::string ada_ = NewPlayerId();
};

TEST_F(Quests, AQuestIsOfferedCountedOnAnotherMapPaidAndUnlocksTheNext) {
  EXPECT_EQ(Show(Must(game_.Talk(ada_, kBesideGranny)).dialogue()),
            "1 AVAILABLE; 2 LOCKED PREREQUISITE_MISSING; 7 LOCKED LEVEL_TOO_LOW");
  ASSERT_OK(game_.Accept(ada_, kMoleQuest, kBesideGranny));
  ASSERT_OK(game_.Report({Enter(ada_, 2), Kill(ada_, kMole, 2)}));
  EXPECT_EQ(Show(Must(game_.Report({Kill(ada_, kMole, 3)})).changes(0).quests()), "1 READY 3/3");
  EXPECT_EQ(Must(game_.TurnIn(ada_, kMoleQuest, kBesideGranny)).reward().ShortDebugString(),
            "exp: 20 money: 30 items { item_id: 1 count: 1 }");

  const auto bag = Must(bags_.Get(ada_));
  EXPECT_EQ(bag.money(), 30);
  EXPECT_EQ(bag.level(), 2);
  EXPECT_EQ(CountsOf(bag.items()), (Counts{{1, 1}, {kTea, 2}}));
  ASSERT_OK(game_.Accept(ada_, kPineQuest, {}, {21}));
  EXPECT_EQ(game_.Log(ada_), "1 COMPLETED 3/3 x1; 2 READY 1/1");
}

TEST_F(Quests, TwentyTurnInsAtOnceSucceedOnce) {
  KillMoles();
  std::vector<std::future<bool>> calls;
  for (int call = 0; call < 20; ++call) {
    calls.push_back(
        std::async(std::launch::async, [&] { return game_.TurnIn(ada_, kMoleQuest).ok(); }));
  }
  EXPECT_EQ(std::ranges::count_if(calls, [](auto& call) { return call.get(); }), 1);
  EXPECT_EQ(Gold(), 30);
}

TEST_F(Quests, B5LosingAnItemAndRegainingItStillCompletesTheQuest) {
  KillMoles();
  ASSERT_OK(game_.TurnIn(ada_, kMoleQuest));
  ASSERT_OK(bags_.Transact(ada_, {.id = "pull", .give = {{kRadish, 2}}}));
  EXPECT_EQ(Show(Must(game_.Accept(ada_, kRadishQuest, kPeddler)).quests()), "8 READY 2/2");
  auto watch = With(TheDeployment().PlayerToken(ada_)).StartWatch(ada_);
  ASSERT_OK(watch.Until("1 COMPLETED 3/3 x1; 8 READY 2/2"));

  ASSERT_OK(bags_.Discard(ada_, kRadish, 1, "drop"));
  ASSERT_OK(watch.Until("1 COMPLETED 3/3 x1; 8 ACTIVE 1/2"));
  EXPECT_THAT(game_.TurnIn(ada_, kRadishQuest, kPeddler), IsRefused(REASON_QUEST_NOT_READY));

  ASSERT_OK(bags_.Transact(ada_, {.id = "pull again", .give = {{kRadish, 1}}}));
  ASSERT_OK(watch.Until("1 COMPLETED 3/3 x1; 8 READY 2/2"));
  EXPECT_OK(game_.TurnIn(ada_, kRadishQuest, kPeddler));
  EXPECT_EQ(Gold(), 45);
  EXPECT_EQ(CountsOf(Must(bags_.Get(ada_)).items()), (Counts{{1, 1}, {kTea, 2}}));
}

TEST_F(Quests, B1NoPartOfARewardVanishesWhenTheBagIsFull) {
  constexpr int32_t kHat = 100;
  KillMoles();
  ASSERT_OK(bags_.Transact(ada_, {.give = {{kHat, 19}}, .must_fit = true}));
  ASSERT_OK(game_.TurnIn(ada_, kMoleQuest));
  EXPECT_EQ(Gold(), 30);
  EXPECT_EQ(CountsOf(Must(bags_.Get(ada_)).mail()), (Counts{{1, 1}}));
  ASSERT_OK(bags_.Discard(ada_, kHat, 1, "make room"));
  EXPECT_EQ(CountsOf(Must(bags_.ClaimMail(ada_)).inventory().items()),
            (Counts{{1, 1}, {kHat, 18}, {kTea, 2}}));
}

TEST_F(Quests, BadInputIsRefusedByNameAndChangesNothing) {
  ASSERT_OK(game_.Accept(ada_, kMoleQuest));
  const std::string before = Must(game_.List(ada_)).DebugString();
  const auto mole = Kill(ada_, kMole);
  const QuestClient stranger = With(TheDeployment().PlayerToken(NewPlayerId()));
  const std::vector<std::pair<absl::Status, Reason>> cases = {
      {game_.Accept(ada_, kRadishQuest).status(), REASON_WRONG_NPC},
      {game_.TurnIn(ada_, kMoleQuest, kPeddler).status(), REASON_WRONG_NPC},
      {game_.Talk(ada_, kFarFromGranny).status(), REASON_OUT_OF_REACH},
      {game_.Accept(ada_, kPineQuest, kFarFromGranny).status(), REASON_OUT_OF_REACH},
      {game_.TurnIn(ada_, kMoleQuest, kFarFromGranny).status(), REASON_OUT_OF_REACH},
      {game_.Accept(ada_, kBossQuest).status(), REASON_LEVEL_TOO_LOW},
      {game_.TurnIn(ada_, kMoleQuest).status(), REASON_QUEST_NOT_READY},
      {game_.TurnIn(ada_, kPineQuest).status(), REASON_QUEST_NOT_ACTIVE},
      {game_.Accept(ada_, -1).status(), REASON_UNKNOWN_QUEST},
      {game_.Abandon(ada_, 999).status(), REASON_UNKNOWN_QUEST},
      {game_.Talk(ada_, {.npc = 999}).status(), REASON_UNKNOWN_NPC},
      {game_.Report({mole, Kill(ada_, 999)}).status(), REASON_UNKNOWN_MONSTER},
      {game_.Report({mole, Kill(ada_, kMole, -1)}).status(), REASON_INVALID_ARGUMENT},
      {game_.List("").status(), REASON_INVALID_ARGUMENT},
      {With("").Abandon(ada_, kMoleQuest).status(), REASON_TOKEN_MISSING},
      {With("a.b.c").Report({mole}).status(), REASON_TOKEN_INVALID},
      {With(TheDeployment().PlayerToken(ada_)).Report({mole}).status(),
       REASON_SERVICE_TOKEN_REQUIRED},
      {stranger.List(ada_).status(), REASON_NOT_YOUR_PLAYER},
      {stranger.Talk(ada_).status(), REASON_NOT_YOUR_PLAYER},
      {stranger.StartWatch(ada_).Until("1 ACTIVE 0/3").status(), REASON_NOT_YOUR_PLAYER}};
  for (const auto& [status, reason] : cases) EXPECT_THAT(status, IsRefused(reason));
  EXPECT_EQ(Must(game_.List(ada_)).DebugString(), before);
  EXPECT_EQ(Gold(), 0);
}

}  // namespace
}  // namespace madang::test
