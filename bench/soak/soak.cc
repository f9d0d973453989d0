#include "bench/soak/soak.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/time/clock.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "bench/frame/game.h"
#include "bench/frame/machine.h"
#include "clients/cpp/crowd/crowd.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/loader/load.h"
#include "libs/rpc/client.h"
#include "madang/operations/v1/operations_service.grpc.pb.h"

namespace madang::bench {
namespace {

using local::Service;

constexpr int kBots = 30;
constexpr crowd::Habits kChurn = {.rest = absl::Milliseconds(700),
                                  .travel_percent = 15,
                                  .match_percent = 15,
                                  .quit_percent = 25,
                                  .newcomer_percent = 40};

// The run is cut into quarters, of which the first is the warm-up.
constexpr int kSamplesPerQuarter = 60;
// A line is printed, and the content reloaded, twenty times in all.
constexpr int kSamplesPerLine = 12;
constexpr double kFlatMib = 2;

struct Watched {
  std::string name;
  pid_t pid = 0;
  std::vector<double> rss_mib;

  double MedianOfQuarter(int quarter) const {
    const auto first = rss_mib.begin() + ptrdiff_t{quarter - 1} * kSamplesPerQuarter;
    return Percentile({first, first + kSamplesPerQuarter}, 0.5);
  }
};

ContentFiles ReadGame() {
  ContentFiles files;
  for (const auto& entry : std::filesystem::directory_iterator(CROWD_GAME)) {
    std::ifstream file(entry.path());
    files[entry.path().filename()] = {std::istreambuf_iterator<char>(file), {}};
  }
  return files;
}

// Gives every node a version of the content that it has not seen.
absl::Status Reload(Game& game, int edition) {
  std::ofstream(game.folder() / "content" / "PropData.json")
      << absl::StreamFormat(R"({"props": [{"id": 1, "name": "Edition %d"}]})", edition);
  using operations::v1::OperationsService;
  OperationsService::Stub stub(rpc::Connect(game.stack().service(Service::kRoom).address()));
  ASSIGN_OR_RETURN(const std::string token, game.stack().ServiceToken());
  ASSIGN_OR_RETURN(const auto outcome, rpc::Call(stub, &OperationsService::Stub::ReloadContent,
                                                 operations::v1::ReloadContentRequest(), token));
  if (outcome.changed() && outcome.complete()) return absl::OkStatus();
  return Refuse(REASON_INTERNAL, "a reload did not take: ", outcome.ShortDebugString());
}

// Resident memory without the pages of files. The kernel drops those when it likes, which would
// hide growth.
absl::StatusOr<double> OwnMibOf(pid_t process) {
  std::ifstream status(absl::StrCat("/proc/", process, "/status"));
  double kib = 0;
  for (std::string word; status >> word;) {
    if (word == "RssAnon:" && status >> kib) return kib / 1024;
  }
  return Refuse(REASON_UNAVAILABLE, "process ", process, " has ended");
}

absl::Status Sample(std::vector<Watched>& processes) {
  for (Watched& process : processes) {
    ASSIGN_OR_RETURN(const double mib, OwnMibOf(process.pid));
    process.rss_mib.push_back(mib);
  }
  return absl::OkStatus();
}

void PrintLatest(const std::vector<Watched>& processes, absl::Duration elapsed, int64_t logins,
                 std::ostream& out) {
  out << absl::StreamFormat("%5.1f min, %6d logins, MiB:", absl::ToDoubleMinutes(elapsed), logins);
  for (const Watched& process : processes) {
    out << absl::StreamFormat(" %s=%.1f", process.name, process.rss_mib.back());
  }
  out << std::endl;
}

// Memory would also be flat under bots that had stopped playing.
absl::Status CheckChurned(const crowd::Counts& before, const crowd::Counts& after) {
  using crowd::Counts;
  for (const auto count :
       {&Counts::new_players, &Counts::kills, &Counts::turn_ins, &Counts::portals, &Counts::rounds,
        &Counts::redirects, &Counts::leaves, &Counts::drops}) {
    if (after.*count == before.*count) {
      return Refuse(REASON_INTERNAL, "the bots did not do everything in the last quarter");
    }
  }
  return absl::OkStatus();
}

void PrintCounts(const crowd::Counts& counts, std::ostream& out) {
  out << absl::StreamFormat(
      "\n%d logins (%d new players), %d leaves, %d drops, %d thrown out, %d redirects\n"
      "%d kills, %d turn-ins, %d portals, %d results of rounds\n",
      counts.logins, counts.new_players, counts.leaves, counts.drops, counts.thrown_out,
      counts.redirects, counts.kills, counts.turn_ins, counts.portals, counts.rounds);
}

absl::Status Judge(const std::vector<Watched>& processes, absl::Duration length,
                   std::ostream& out) {
  out << absl::StreamFormat("\n%-12s %10s %10s %10s %10s %10s\n", "median MiB", "quarter 2",
                            "quarter 3", "quarter 4", "growth", "CPU %");
  std::vector<std::string> growing;
  for (const Watched& process : processes) {
    ASSIGN_OR_RETURN(const Usage usage, UsageOf(process.pid));
    const double growth = process.MedianOfQuarter(4) - process.MedianOfQuarter(2);
    out << absl::StreamFormat("%-12s %10.1f %10.1f %10.1f %+10.1f %10.1f\n", process.name,
                              process.MedianOfQuarter(2), process.MedianOfQuarter(3),
                              process.MedianOfQuarter(4), growth,
                              100 * absl::FDivDuration(usage.cpu, length));
    if (growth > kFlatMib) growing.push_back(process.name);
  }
  if (growing.empty()) return absl::OkStatus();
  return Refuse(REASON_INTERNAL, "memory grew by more than ", kFlatMib, " MiB in ",
                absl::StrJoin(growing, ", "));
}

}  // namespace

absl::Status Soak(const Options& options, absl::Duration length, std::ostream& out) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, ReadGame()));
  local::Stack& stack = game->stack();
  ASSIGN_OR_RETURN(const local::ServiceProcess* second, stack.AddReplica(Service::kRoom));
  std::vector<Watched> processes = {{"room-1", stack.service(Service::kRoom).pid()},
                                    {"room-2", second->pid()},
                                    {"quest", stack.service(Service::kQuest).pid()},
                                    {"inventory", stack.service(Service::kInventory).pid()}};
  const content::Loaded loaded = content::Load({.folders = {CROWD_GAME}});
  RETURN_IF_ERROR(loaded.status());
  crowd::Crowd crowd(loaded.content, {stack.port(), second->first_port()},
                     options.players.value_or(kBots), kChurn);

  const absl::Time start = absl::Now();
  crowd::Counts before_last_quarter;
  for (int sample = 1; sample <= 4 * kSamplesPerQuarter; ++sample) {
    absl::SleepFor(start + length * sample / (4 * kSamplesPerQuarter) - absl::Now());
    RETURN_IF_ERROR(Sample(processes));
    RETURN_IF_ERROR(crowd.violation());
    if (sample == 3 * kSamplesPerQuarter) before_last_quarter = crowd.counts();
    if (sample % kSamplesPerLine != 0) continue;
    PrintLatest(processes, absl::Now() - start, crowd.counts().logins, out);
    RETURN_IF_ERROR(Reload(*game, sample));
  }
  PrintCounts(crowd.counts(), out);
  RETURN_IF_ERROR(Judge(processes, length, out));
  RETURN_IF_ERROR(CheckChurned(before_last_quarter, crowd.counts()));
  return game->Audit();
}

}  // namespace madang::bench
