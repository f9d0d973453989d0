#include "tests/containers/chaos/referee.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <future>
#include <set>
#include <utility>
#include <vector>

#include "libs/base/status_macros.h"
#include "libs/local/service.h"
#include "libs/rpc/client.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using crowd::Diary;
using local::Service;

constexpr absl::Duration kLongestSilence = absl::Seconds(2);
constexpr absl::Duration kResumeLimit = absl::Seconds(10);

std::shared_ptr<grpc::Channel> Connect(int first_port, Service service) {
  return rpc::Connect(local::LoopbackAddress(local::GrpcPort(first_port, service)));
}

std::string InSeconds(absl::Duration time) {
  return absl::StrFormat("%.1f", absl::ToDoubleSeconds(time));
}

template <typename... Parts>
absl::Status Broken(const Parts&... how) {
  return absl::InternalError(absl::StrCat(how...));
}

}  // namespace

Referee::Referee(crowd::Crowd& crowd, int first_port, std::string service_token)
    : crowd_(crowd),
      inventory_(Connect(first_port, Service::kInventory)),
      quest_(Connect(first_port, Service::kQuest)),
      token_(std::move(service_token)) {}

void Referee::Mark() {
  crowd_.ForEach([](Diary& diary) { diary.Mark(absl::Now()); });
}

int Referee::CountGainers() {
  int gainers = 0;
  crowd_.ForEach([&](const Diary& diary) { gainers += diary.time_to_gain() ? 1 : 0; });
  return gainers;
}

int64_t Referee::CountRoundsCutShort() {
  int64_t rounds = 0;
  crowd_.ForEach([&](const Diary& diary) {
    if (diary.memory) rounds += diary.memory->deeds().rounds_cut_short;
  });
  return rounds;
}

bool Referee::BothNodesHostBothKinds() {
  std::set<std::pair<size_t, bool>> hosted;
  crowd_.ForEach([&](const Diary& diary) {
    if (diary.room()) hosted.emplace(diary.node, diary.room()->mode().empty());
  });
  return hosted.size() == 4;
}

std::string Referee::DescribeStraggler() {
  std::string description;
  crowd_.ForEach([&](const Diary& diary) {
    if (diary.time_to_gain()) return;
    description = absl::StrCat(
        diary.memory ? diary.memory->player().value() : "one that never logged in", ", at room-",
        diary.node + 1, " in {", diary.room() ? diary.room()->ShortDebugString() : "no room",
        "}, whose last trouble was: ", diary.last_trouble.ToString());
  });
  return absl::StrCat(crowd_.size() - CountGainers(), " bots gained nothing, such as ",
                      description);
}

absl::StatusOr<std::string> Referee::CheckSpread() {
  if (Eventually([&] { return BothNodesHostBothKinds(); })) return "";
  return Broken("before the fault, a room node hosts no meadow or no match");
}

absl::StatusOr<std::string> Referee::Begin() {
  const bool playing = Eventually([&] { return std::cmp_equal(CountGainers(), crowd_.size()); });
  const absl::Status ready =
      playing ? absl::OkStatus() : Broken("before the fault, ", DescribeStraggler());
  counts_at_begin_ = crowd_.counts();
  cut_short_at_begin_ = CountRoundsCutShort();
  crowd_.ForEach([](Diary& diary) {
    diary.ForgetSilence(absl::Now());
    diary.last_throw_out.clear();
  });
  Mark();
  RETURN_IF_ERROR(ready);
  return "";
}

absl::StatusOr<std::string> Referee::CheckTicking() {
  absl::Duration longest;
  int seated = 0;
  crowd_.ForEach([&](const Diary& diary) {
    longest = std::max(longest, diary.LongestSilence(absl::Now()));
    seated += diary.room() && diary.room()->mode().empty() ? 1 : 0;
  });
  if (seated == 0) return Broken("nobody is left in a meadow");
  if (longest > kLongestSilence)
    return Broken("a meadow was silent for ", InSeconds(longest), " s");
  return InSeconds(longest);
}

absl::StatusOr<std::string> Referee::CheckResumed() {
  const int gainers_meanwhile = CountGainers();
  Mark();
  const auto everyone = [&] { return std::cmp_equal(CountGainers(), crowd_.size()); };
  std::string late;
  if (!Eventually(everyone, kResumeLimit)) late = DescribeStraggler();
  // How late it is helps to find the cause.
  if (!Eventually(everyone, kResumeLimit)) {
    return Broken("play did not resume: ", DescribeStraggler());
  }

  std::vector<absl::Duration> times;
  crowd_.ForEach([&](const Diary& diary) {
    times.push_back(diary.time_to_gain().value_or(absl::InfiniteDuration()));
  });
  std::ranges::sort(times);
  if (times.back() > kResumeLimit) {
    return Broken("play resumed only after ", InSeconds(times.back()), " s; at the limit, ", late);
  }
  return absl::StrCat(gainers_meanwhile, " ", InSeconds(times[times.size() / 2]), " ",
                      InSeconds(times.back()));
}

absl::StatusOr<crowd::Standing> Referee::ReadStored(const PlayerId& player) {
  inventory::v1::GetInventoryRequest get;
  get.set_player_id(player.value());
  ASSIGN_OR_RETURN(
      const auto held,
      rpc::Call(inventory_, &inventory::v1::InventoryService::Stub::GetInventory, get, token_));
  quest::v1::ListQuestsRequest list;
  list.set_player_id(player.value());
  ASSIGN_OR_RETURN(const auto log,
                   rpc::Call(quest_, &quest::v1::QuestService::Stub::ListQuests, list, token_));
  crowd::Standing stored = {.inventory = held.inventory()};
  for (const auto& quest : log.quests()) stored.quests[QuestId(quest.quest_id())] = quest;
  return stored;
}

// The bot plays on. So what it was told before the read sets the least that may be stored, and what
// it knows after the read sets the most.
absl::Status Referee::CheckKept(size_t bot) {
  const std::optional<crowd::Memory> before = crowd_.DiaryOf(bot).memory;
  if (!before) return Broken("it never logged in");
  absl::StatusOr<crowd::Standing> stored;
  const auto read = [&] { return (stored = ReadStored(before->player())).ok(); };
  if (!Eventually(read, kResumeLimit)) return stored.status();
  RETURN_IF_ERROR(CheckNothingLost(before->told(), *stored));
  // Its latest deed may still be on its way.
  if (!before->CheckPaid(*stored).ok() &&
      !Eventually([&] { return read() && before->CheckPaid(*stored).ok(); }, kResumeLimit)) {
    return stored.ok() ? before->CheckPaid(*stored) : stored.status();
  }
  return crowd_.DiaryOf(bot).memory.value_or(*before).CheckPaidOnce(*stored);
}

absl::StatusOr<std::string> Referee::CheckKept() {
  std::vector<std::future<absl::Status>> checks;
  checks.reserve(crowd_.size());
  for (size_t bot = 0; bot < crowd_.size(); ++bot) {
    checks.push_back(std::async(std::launch::async, [this, bot] { return CheckKept(bot); }));
  }
  for (size_t bot = 0; bot < crowd_.size(); ++bot) {
    const absl::Status kept = checks[bot].get();
    if (!kept.ok()) return Broken("in the stores, for bot ", bot, ": ", kept.message());
  }
  const absl::Status heard = crowd_.violation();
  if (!heard.ok()) return Broken("in a bot's frames: ", heard.message());
  return "";
}

absl::StatusOr<std::string> Referee::CheckUninterrupted() {
  const crowd::Counts now = crowd_.counts();
  const int64_t cut_short = CountRoundsCutShort() - cut_short_at_begin_;
  const int64_t thrown_out = now.thrown_out - counts_at_begin_.thrown_out;
  if (cut_short > 0 || thrown_out > 0) {
    std::string example;
    crowd_.ForEach([&](const Diary& diary) {
      if (!diary.last_throw_out.empty()) example = ", such as " + diary.last_throw_out;
    });
    return Broken(cut_short, " bots' rounds had no result, and ", thrown_out, " were thrown out",
                  example);
  }
  return absl::StrCat(now.rounds - counts_at_begin_.rounds, " results and ",
                      now.kills - counts_at_begin_.kills, " kills");
}

void Referee::ForgiveUnpaidKills() {
  crowd_.ForEach([](Diary& diary) {
    if (diary.memory) diary.memory->ForgiveUnpaidKills();
  });
}

std::string Referee::Summary() {
  const crowd::Counts counts = crowd_.counts();
  return absl::StrFormat(
      "%d bots: %d kills, %d turn-ins, %d portals, %d results of rounds, %d redirects, %d logins",
      crowd_.size(), counts.kills, counts.turn_ins, counts.portals, counts.rounds, counts.redirects,
      counts.logins);
}

}  // namespace madang::test
