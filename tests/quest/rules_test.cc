#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "services/quest/rules/events.h"
#include "services/quest/rules/progress.h"
#include "services/quest/rules/turn_in.h"
#include "tests/quest/game.h"
#include "tests/quest/messages.h"
#include "tests/support/matchers.h"

namespace madang::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr int32_t kMax = std::numeric_limits<int32_t>::max();
const absl::Time kNow = absl::UnixEpoch();

quest::Visit At(int32_t npc) { return {.npc = NpcId(npc)}; }
quest::Visit From(int32_t map, Cell cell) { return {NpcId(kElder), {{PlaceId(map), cell}}}; }

class QuestRules : public ::testing::Test {
 protected:
  absl::Status Accept(int32_t id, const quest::Visit& visit = At(kElder),
                      const std::vector<PlaceId>& places = {}) {
    return quest::Accept(*game_, visit, QuestId(id), places, bag_, kNow, log_);
  }
  absl::Status Abandon(int32_t id) { return quest::Abandon(*game_, QuestId(id), log_); }

  absl::StatusOr<std::string> Report(const std::vector<quest::v1::Event>& given) {
    ASSIGN_OR_RETURN(const auto events, quest::ParseEvents(*game_, ReportOf(given)));
    ASSIGN_OR_RETURN(const auto response, quest::Report(*game_, events, logs_));
    return response.changes().empty() ? "" : Show(response.changes(0).quests());
  }

  absl::StatusOr<quest::ClaimKey> Claim(int32_t id, int32_t npc = kElder) {
    return quest::BeginClaim(*game_, At(npc), QuestId(id), {}, bag_, kNow, log_);
  }

  // For the hunt and the patrol.
  void Complete(int32_t id) {
    Must(Accept(id));
    Must(Report({Kill("ada", kWolf, 3)}));
    quest::EndClaim(Must(Claim(id)), absl::OkStatus(), log_);
  }

  void HoldHerbs(int64_t count) {
    bag_.clear_items();
    bag_.add_items()->set_item_id(kHerbItem);
    bag_.mutable_items(0)->set_count(count);
  }

  quest::v1::NpcDialogue Talk(int32_t npc) {
    return quest::Talk(*game_, *game_->FindNpc(NpcId(npc)), bag_, kNow, log_);
  }

  std::string Log() {
    quest::QuestList quests;
    for (const auto& [id, entry] : log_.entries) quests.Add(quest::Describe(*game_, id, entry));
    quest::CountHoldings(bag_, quests);
    return Show(quests);
  }

  content::ContentPtr game_ = QuestGame();
  quest::Inventory bag_;
  quest::QuestLogs logs_ = {{PlayerId("ada"), {.player = PlayerId("ada")}}};
  quest::QuestLog& log_ = logs_.begin()->second;
};

TEST_F(QuestRules, AcceptNamesWhatIsWrongAndChangesNothing) {
  const std::vector<std::pair<absl::Status, Reason>> cases = {
      {Accept(kHunt, At(9)), REASON_UNKNOWN_NPC},
      {Accept(99), REASON_UNKNOWN_QUEST},
      {Accept(kHunt, At(kSmith)), REASON_WRONG_NPC},
      {Accept(kErrand, At(kSmith)), REASON_WRONG_NPC},
      {Accept(kHunt, From(kTown, {4, 0})), REASON_OUT_OF_REACH},
      {Accept(kHunt, From(kTown, {-kMax - 1, kMax})), REASON_OUT_OF_REACH},
      {Accept(kHunt, From(kCave, {1, 0})), REASON_OUT_OF_REACH},
      {Accept(kHunt, At(kElder), {PlaceId(9)}), REASON_UNKNOWN_PLACE},
      {Accept(kVeteran), REASON_LEVEL_TOO_LOW},
      {Accept(kClosed), REASON_QUEST_DISABLED}};
  for (const auto& [status, reason] : cases) EXPECT_THAT(status, IsRefused(reason));
  EXPECT_EQ(Log(), "");
  EXPECT_EQ(log_.version, 0);
  EXPECT_OK(Accept(kHunt, From(kTown, {3, 2})));
  EXPECT_THAT(Accept(kHunt), IsRefused(REASON_QUEST_ALREADY_ACTIVE));
}

TEST_F(QuestRules, EveryPrerequisiteMustHaveBeenCompletedOnce) {
  bag_.set_level(2);
  Complete(kHunt);
  EXPECT_THAT(Accept(kVeteran), IsRefused(REASON_PREREQUISITE_MISSING));
  Complete(kPatrol);
  ASSERT_OK(Accept(kPatrol));
  ASSERT_OK(Abandon(kPatrol));
  EXPECT_OK(Accept(kVeteran));
  EXPECT_THAT(Accept(kHunt), IsRefused(REASON_QUEST_ALREADY_COMPLETED));
}

TEST_F(QuestRules, AFullLogTakesAnotherQuestOnceOneIsAbandoned) {
  for (const int32_t id : {kHunt, kPatrol, kHerbs}) ASSERT_OK(Accept(id));
  EXPECT_THAT(Accept(kExplore), IsRefused(REASON_QUEST_LOG_FULL));
  ASSERT_OK(Abandon(kHerbs));
  EXPECT_OK(Accept(kExplore));
}

TEST_F(QuestRules, A1GoalsAreMetInAnyOrderAndTheLastOneMakesItReady) {
  std::array order = {0, 1, 2, 3};
  do {
    ASSERT_OK(Accept(kExplore));
    const std::array events = {Kill("ada", kWolf, 5), Kill("ada", kBoar, 6), Enter("ada", kCave),
                               Enter("ada", kTown)};
    std::array shown = {"0/5", "0/6", "0/1", "0/1"};
    for (const int goal : order) {
      shown[goal] = std::array{"5/5", "6/6", "1/1", "1/1"}[goal];
      EXPECT_EQ(Must(Report({events[goal]})),
                (goal == order.back() ? "4 READY " : "4 ACTIVE ") + absl::StrJoin(shown, " "));
    }
    ASSERT_OK(Abandon(kExplore));
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(QuestRules, A2ACountStopsAtItsTarget) {
  ASSERT_OK(Accept(kHunt));
  ASSERT_OK(Report({Kill("ada", kWolf, 2)}));
  EXPECT_EQ(Must(Report({Kill("ada", kWolf, kMax)})), "1 READY 3/3");
  EXPECT_EQ(Must(Report({Kill("ada", kWolf)})), "");
  EXPECT_OK(Claim(kHunt));
}

TEST_F(QuestRules, A4AKillCountsFarFromWhereTheQuestWasTaken) {
  ASSERT_OK(Accept(kHunt, From(kTown, {1, 0}), {PlaceId(kTown)}));
  EXPECT_EQ(Must(Report({Enter("ada", kCave), Kill("ada", kWolf)})), "1 ACTIVE 1/3");
}

TEST_F(QuestRules, AnAssistCountsOnlyForQuestsThatCreditParticipants) {
  game_ = QuestGame({{R"({"id": 4,)", R"({"id": 4, "credit": "Participants",)"}});
  ASSERT_OK(Accept(kHunt));
  ASSERT_OK(Accept(kExplore));
  quest::v1::Event assist = Kill("ada", kWolf);
  assist.mutable_kill()->set_assist(true);
  ASSERT_OK(Report({assist, assist, Kill("ada", kWolf)}));
  EXPECT_EQ(Log(), "1 ACTIVE 1/3; 4 ACTIVE 2/5 0/6 0/1 0/1");
  assist.mutable_kill()->set_assist(false);
  EXPECT_THAT(Report({assist}), IsRefused(REASON_REQUEST_ID_REUSED));
}

TEST(QuestContent, AChoiceThatCouldNotBePickedIsAnError) {
  const auto game = content::ParseContent(R"({
    "weapons": [{"id": 1}], "npcs": [{"id": 1, "quests": [1]}],
    "quests": [{"id": 1, "goals": [{"npcId": 1}],
                "reward": {"choices": [{"itemId": 1}, {"itemId": 1, "count": 2}]}}]})",
                                          {});
  EXPECT_THAT(std::string(game.status().message()), HasSubstr("quest 1: duplicate choice"));
}

TEST_F(QuestRules, WhoAcceptsInsideAPlaceHasEnteredIt) {
  ASSERT_OK(Accept(kExplore, At(kElder), {PlaceId(kCave)}));
  EXPECT_EQ(Log(), "4 ACTIVE 0/5 0/6 1/1 0/1");
  ASSERT_OK(Abandon(kExplore));
  ASSERT_OK(Accept(kExplore, From(kTown, {1, 0})));
  EXPECT_EQ(Log(), "4 ACTIVE 0/5 0/6 0/1 1/1");
}

TEST_F(QuestRules, APositionInsideAZoneHasEnteredIt) {
  game_ = QuestGame({{R"("maps": [{"id": 1,)",
                      R"("maps": [{"id": 1, "zones": [{"id": 9, "area": {"x": 2, "y": 0}}],)"},
                     {R"({"placeId": 2})", R"({"placeId": 9})"}});
  ASSERT_OK(Accept(kExplore, From(kTown, {1, 0})));
  EXPECT_EQ(Log(), "4 ACTIVE 0/5 0/6 0/1 1/1");
  ASSERT_OK(Abandon(kExplore));
  ASSERT_OK(Accept(kExplore, From(kTown, {2, 0})));
  EXPECT_EQ(Log(), "4 ACTIVE 0/5 0/6 1/1 1/1");
}

TEST_F(QuestRules, AnEventCountsOnceEvenIfItFirstMatchedNothing) {
  const auto early = Kill("ada", kWolf);
  EXPECT_EQ(Must(Report({early})), "");
  ASSERT_OK(Accept(kHunt));
  const auto late = Kill("ada", kWolf);
  EXPECT_EQ(Must(Report({early, late, late})), "1 ACTIVE 1/3");
  EXPECT_EQ(Must(Report({early, late, late})), "1 ACTIVE 1/3");
}

TEST_F(QuestRules, OneBadEventIsNamedAndNoneCounts) {
  ASSERT_OK(Accept(kHunt));
  const auto good = Kill("ada", kWolf);
  const auto with_id = [](quest::v1::Event event, const std::string& id) {
    return event.set_request_id(id), event;
  };
  const std::vector<std::pair<quest::v1::Event, Reason>> cases = {
      {Kill("ada", kWolf, -1), REASON_INVALID_ARGUMENT},
      {Kill("ada", kWolf, 0), REASON_INVALID_ARGUMENT},
      {Kill("", kWolf), REASON_INVALID_ARGUMENT},
      {Custom("ada", "", 1), REASON_INVALID_ARGUMENT},
      {NewEvent("ada"), REASON_INVALID_ARGUMENT},
      {with_id(good, ""), REASON_INVALID_ARGUMENT},
      {Kill("ada", 9), REASON_UNKNOWN_MONSTER},
      {Enter("ada", 9), REASON_UNKNOWN_PLACE},
      {TalkTo("ada", 9), REASON_UNKNOWN_NPC},
      {with_id(Kill("ada", kWolf, 2), good.request_id()), REASON_REQUEST_ID_REUSED}};
  for (const auto& [bad, reason] : cases) {
    const absl::Status status = Report({good, bad}).status();
    EXPECT_THAT(status, IsRefused(reason));
    EXPECT_THAT(std::string(status.message()), StartsWith("events[1]: "));
  }
  EXPECT_EQ(Log(), "1 ACTIVE 0/3");
  EXPECT_TRUE(log_.receipts.empty());
}

TEST_F(QuestRules, AClaimTakesWhatWasCollectedAndGivesTheWholeReward) {
  ASSERT_OK(Accept(kHerbs));
  HoldHerbs(4);
  EXPECT_THAT(std::string(Claim(kHerbs).status().message()), HasSubstr("4/5 of item 20"));
  HoldHerbs(int64_t{1} << 40);
  EXPECT_THAT(Claim(kHerbs, kSmith), IsRefused(REASON_WRONG_NPC));
  EXPECT_EQ(log_.claims.at(Must(Claim(kHerbs))).request.ShortDebugString(),
            R"(player_id: "ada" request_id: "claim:3:1" reason: "quest 3" )"
            "take { item_id: 20 count: 5 } give { item_id: 1000 count: 7 } "
            "give { item_id: 1 count: 2 } when_full: WHEN_FULL_MAIL");
}

TEST_F(QuestRules, AnUnmetHoldGoalSaysWhatIsWornOrMailed) {
  const auto goal = [&] {
    quest::v1::QuestProgress shown =
        quest::Describe(*game_, QuestId(kHerbs), log_.Find(QuestId(kHerbs)));
    quest::CountHoldings(bag_, shown);
    return shown.goals(0).ShortDebugString();
  };
  ASSERT_OK(Accept(kHerbs));
  bag_.add_worn(kHerbItem);
  bag_.add_mail()->set_item_id(kHerbItem);
  bag_.mutable_mail(0)->set_count(3);
  HoldHerbs(4);
  EXPECT_THAT(goal(), ::testing::EndsWith("count: 4 required: 5 worn: true mailed: 3"));
  HoldHerbs(5);
  EXPECT_THAT(goal(), ::testing::EndsWith("count: 5 required: 5"));
}

TEST_F(QuestRules, AnNpcListsEachQuestAsThePlayerStandsWithIt) {
  const quest::v1::NpcDialogue first = Talk(kElder);
  EXPECT_EQ(first.idle_line(), "Hm.");
  const quest::v1::QuestDialogue& lines = first.offers(0).dialogue();
  EXPECT_THAT(lines.pages(), ElementsAre("One", "<b>둘</b>"));
  EXPECT_THAT((std::array{lines.accept_line(), lines.refuse_line(), lines.not_yet_line(),
                          lines.clear_line()}),
              ElementsAre("Go", "Pity", "More", "Thanks"));
  EXPECT_EQ(Show(Talk(kSmith)), "");

  Complete(kHunt);
  ASSERT_OK(Accept(kHerbs));
  ASSERT_OK(Accept(kErrand));
  ASSERT_OK(Report({TalkTo("ada", kSmith), Custom("ada", "fish", 2)}));
  HoldHerbs(5);
  EXPECT_EQ(Show(Talk(kElder)),
            "2 AVAILABLE; 3 READY; 4 AVAILABLE; 5 IN_PROGRESS; 6 LOCKED LEVEL_TOO_LOW");
  EXPECT_EQ(Show(Talk(kSmith)), "5 READY");
  EXPECT_THAT(Claim(kErrand, kElder), IsRefused(REASON_WRONG_NPC));
}

// The hunt, the patrol and the herbs, as plain counters.
struct Model {
  int required = 0;
  bool repeats = true;
  std::string state;
  int kills = 0;
  int completed = 0;
};

TEST_F(QuestRules, RandomPlayAgreesWithPlainCounters) {
  const unsigned seed = std::random_device()();
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  std::mt19937 random(seed);
  std::map<int32_t, Model> models = {{kHunt, {3, false}}, {kPatrol, {1}}, {kHerbs, {5}}};
  int herbs = 0;
  const auto count_of = [&](int32_t id) {
    const Model& model = models[id];
    if (model.state == "ACTIVE")
      return std::min(id == kHerbs ? herbs : model.kills, model.required);
    return model.state == "ABANDONED" ? 0 : model.required;
  };
  std::vector<quest::v1::Event> sent = {Kill("ada", kBoar)};
  std::map<int32_t, std::vector<quest::ClaimKey>> claims;

  for (int step = 0; step < 3000; ++step) {
    const auto id = static_cast<int32_t>(1 + random() % 3);
    Model& model = models[id];
    const bool active = model.state == "ACTIVE";
    const auto action = random() % 7;
    if (action == 0) {
      const bool allowed =
          !active && model.state != "CLAIMING" && (model.repeats || model.completed == 0);
      ASSERT_EQ(Accept(id).ok(), allowed);
      if (allowed) model.state = "ACTIVE", model.kills = 0;
    } else if (action == 1) {
      ASSERT_EQ(Abandon(id).ok(), active);
      if (active) model.state = "ABANDONED";
    } else if (action == 2) {
      const auto count = static_cast<int32_t>(1 + random() % 2);
      ASSERT_OK(Report({sent.emplace_back(Kill("ada", kWolf, count))}));
      for (auto& [other, each] : models) each.kills += count;
    } else if (action == 3) {
      ASSERT_OK(Report({sent[random() % sent.size()]}));
    } else if (action == 4) {
      HoldHerbs(herbs = static_cast<int>(random() % 9));
    } else if (action == 5) {
      const auto claim = Claim(id);
      ASSERT_EQ(claim.ok(), active && count_of(id) == model.required);
      if (claim.ok()) model.state = "CLAIMING", claims[id].push_back(*claim);
    } else if (!claims[id].empty()) {
      // The answer to the latest attempt, or a late one to the attempt before.
      const size_t age = std::min<size_t>(random() % 2, claims[id].size() - 1);
      const bool paid = random() % 2 == 0;
      quest::EndClaim(claims[id].rbegin()[static_cast<ptrdiff_t>(age)],
                      paid ? absl::OkStatus() : Refuse(REASON_NOT_ENOUGH_ITEMS, "gone"), log_);
      if (age == 0 && model.state == "CLAIMING") {
        model.state = paid ? "COMPLETED" : "ACTIVE";
        model.completed += paid ? 1 : 0;
      }
    }

    std::vector<std::string> expected;
    for (const auto& [each, m] : models) {
      if (m.state.empty()) continue;
      const bool ready = m.state == "ACTIVE" && count_of(each) == m.required;
      expected.push_back(absl::StrCat(each, " ", ready ? "READY" : m.state, " ", count_of(each),
                                      "/", m.required,
                                      m.completed > 0 ? absl::StrCat(" x", m.completed) : ""));
    }
    ASSERT_EQ(Log(), absl::StrJoin(expected, "; ")) << "at step " << step;
  }
  EXPECT_GT(models[kPatrol].completed, 0);
}

}  // namespace
}  // namespace madang::test
