// The fault tests are only as good as the bots' memory, so each of its checks is shown to fail.

#include <absl/strings/substitute.h>
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <string>

#include "clients/cpp/crowd/diary.h"
#include "libs/base/check.h"

namespace madang::crowd {
namespace {

constexpr char kMeadow[] = "snapshot { self: 1 room { map_id: 1 } }";
constexpr char kArena[] = "snapshot { self: 1 room { mode: 'tag' room_code: 'AB' } }";
constexpr char kKill[] = "events { kind: EVENT_KIND_DEATH actor: 1 target: 2 }";
constexpr char kDealt[] = "match { round: 1 roster { player_id: 'ada' role: 'It' } }";
constexpr char kWon[] =
    "match { round: 1 winning_role: 'It' roster { player_id: 'ada' role: 'It' won: true } }";

std::string Tally(int kills, int rounds) {
  return absl::Substitute(
      "quests { quest_id: 1 state: QUEST_STATE_ACTIVE goals { count: $0 } goals { count: $1 } }",
      kills, rounds);
}

absl::Time At(int seconds) { return absl::FromUnixSeconds(seconds); }

struct Ada : Diary {
  Ada() { memory.emplace(PlayerId("ada")); }

  Ada& Hears(const std::string& text, int second = 0) {
    room::v1::ServerFrame frame;
    CHECK(google::protobuf::TextFormat::ParseFromString(text, &frame));
    Hear(frame, At(second));
    return *this;
  }
};

Standing Stored(const std::string& frame) { return Ada().Hears(frame).memory->told(); }

Standing PaidForRounds(int rounds) {
  return Stored(absl::Substitute(
      "inventory { exp: $0 items { item_id: 2 count: $0 } items { item_id: 3 count: $0 } } $1",
      rounds, Tally(0, rounds)));
}

TEST(CrowdMemory, NoticesWhateverIsTakenBack) {
  const std::pair<std::string, std::string> losses[] = {
      {"inventory { version: 2 }", "inventory { version: 1 }"},
      {"inventory { exp: 2 }", "inventory { exp: 1 }"},
      {"inventory { money: 1 }", "inventory { items { item_id: 1 count: 1 } }"},
      {"inventory { items { item_id: 1 count: 1 } }", "inventory {}"},
      {"inventory { items { item_id: 2 count: 1 } }", "inventory {}"},
      {"inventory { items { item_id: 3 count: 1 } }", "inventory {}"},
      {Tally(2, 0), Tally(1, 0)},
      {Tally(0, 0), "quests { quest_id: 1 }"},
      {"quests { quest_id: 2 times_completed: 2 }", "quests { quest_id: 2 times_completed: 1 }"}};
  for (const auto& [more, less] : losses) {
    EXPECT_TRUE(absl::IsDataLoss(Ada().Hears(more).Hears(less).violation)) << more;
    EXPECT_TRUE(Ada().Hears(less).Hears(more).violation.ok()) << more;
  }
}

TEST(CrowdMemory, DemandsThatARoundIsPaidExactlyOnce) {
  const Memory memory = *Ada().Hears(kArena).Hears(kDealt).Hears(kWon).Hears(kWon).memory;
  EXPECT_FALSE(memory.CheckPaid(PaidForRounds(0)).ok());
  EXPECT_TRUE(memory.CheckPaid(PaidForRounds(1)).ok());
  EXPECT_TRUE(memory.CheckPaidOnce(PaidForRounds(1)).ok());
  EXPECT_FALSE(memory.CheckPaidOnce(PaidForRounds(2)).ok());
}

TEST(CrowdMemory, CountsARoundThatEndsWithoutItsResult) {
  EXPECT_EQ(Ada().Hears(kArena).Hears(kDealt).Hears(kMeadow).memory->deeds().rounds_cut_short, 1);
  EXPECT_EQ(Ada().Hears(kArena).Hears(kDealt).Hears(kArena).memory->deeds().rounds_cut_short, 0);
}

TEST(CrowdMemory, ACrashExcusesAnUnpaidKillButNotAnUnpaidRound) {
  Ada ada;
  ada.Hears(kMeadow).Hears(kKill);
  EXPECT_FALSE(ada.memory->CheckPaid({}).ok());
  ada.memory->ForgiveUnpaidKills();
  EXPECT_TRUE(ada.memory->CheckPaid({}).ok());
  ada.Hears(kArena).Hears(kDealt).Hears(kWon).memory->ForgiveUnpaidKills();
  EXPECT_FALSE(ada.memory->CheckPaid({}).ok());
}

TEST(CrowdDiary, AGainIsANewDeedThatBothServicesHaveStored) {
  Ada ada;
  ada.Hears(kMeadow).Hears(kKill).Mark(At(10));
  ada.Hears(kKill, 11).Hears("inventory { exp: 1 }" + Tally(1, 0), 12);
  ada.Hears("inventory { exp: 2 }", 13);
  EXPECT_EQ(ada.time_to_gain(), std::nullopt);
  EXPECT_EQ(ada.Hears(Tally(2, 0), 14).time_to_gain(), absl::Seconds(4));
}

TEST(CrowdDiary, OnlyAPlayerWhoDidNotAskToMoveIsThrownOut) {
  const auto thrown_out = [](bool moving, const std::string& last_frame) {
    Ada ada;
    ada.Hears(kMeadow).moving = moving;
    ada.Hears(last_frame).CutOff(absl::UnavailableError("gone"));
    return ada.counts.thrown_out;
  };
  for (const char* last_frame : {"", "redirect {}"}) {
    EXPECT_EQ(thrown_out(/*moving=*/false, last_frame), 1);
    EXPECT_EQ(thrown_out(/*moving=*/true, last_frame), 0);
  }
}

TEST(CrowdDiary, SilenceCountsOnlyInAMeadow) {
  Ada ada;
  ada.Hears(kArena).Hears(kMeadow, 9).Hears("", 12);
  EXPECT_EQ(ada.LongestSilence(At(13)), absl::Seconds(3));
  EXPECT_EQ(ada.LongestSilence(At(17)), absl::Seconds(5));
}

}  // namespace
}  // namespace madang::crowd
