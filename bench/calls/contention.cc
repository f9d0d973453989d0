#include "bench/calls/contention.h"

#include <absl/time/clock.h>

#include <mutex>
#include <set>
#include <thread>

#include "bench/calls/client.h"
#include "bench/seeded/players.h"

namespace madang::bench {
namespace {

constexpr int kCallsEach = 50;

using Change = absl::StatusOr<int64_t> (Client::*)(const std::string&, const std::string&);

struct Pace {
  double per_s = 0;
  double p99_ms = 0;
};

absl::StatusOr<Pace> Contend(Client& client, Change change, int first_player, int players) {
  std::mutex mutex;
  absl::Status failure;
  std::vector<double> latencies_ms;
  std::set<std::pair<std::string, int64_t>> counts;
  const auto call_over_and_over = [&](int caller) {
    const std::string player = PlayerNumbered(first_player + caller % players);
    for (int call = 0; call < kCallsEach; ++call) {
      const absl::Time sent = absl::Now();
      const auto count = (client.*change)(player, absl::StrCat(players, "-", caller, "-", call));
      const absl::Duration took = absl::Now() - sent;
      const std::lock_guard lock(mutex);
      if (!count.ok()) return failure.Update(count.status());
      latencies_ms.push_back(absl::ToDoubleMilliseconds(took));
      counts.emplace(player, *count);
    }
  };
  const absl::Time start = absl::Now();
  std::vector<std::jthread> callers;
  callers.reserve(kContenders);
  for (int caller = 0; caller < kContenders; ++caller) {
    callers.emplace_back(call_over_and_over, caller);
  }
  callers.clear();
  const double seconds = absl::ToDoubleSeconds(absl::Now() - start);

  RETURN_IF_ERROR(failure);
  // Two calls that left a player at the same count would mean that a change was lost.
  if (counts.size() != latencies_ms.size()) return absl::InternalError("a change was lost");
  return Pace{kContenders * kCallsEach / seconds, Percentile(latencies_ms, 0.99)};
}

}  // namespace

absl::StatusOr<Figures> MeasureContention(local::Stack& stack, int first_player) {
  ASSIGN_OR_RETURN(const std::string token, stack.ServiceToken());
  Client client(stack, token);
  Figures figures;
  for (const auto& [name, change] : std::map<std::string, Change>{
           {"hot_Transact", &Client::GiveExp}, {"hot_ReportEvents", &Client::ReportKill}}) {
    ASSIGN_OR_RETURN(const Pace hot, Contend(client, change, first_player, 1));
    ASSIGN_OR_RETURN(const Pace spread, Contend(client, change, first_player, kContenders));
    figures.insert({{name + "_per_s", hot.per_s},
                    {name + "_p99_ms", hot.p99_ms},
                    {name + "_over_spread", hot.per_s / spread.per_s}});
  }
  return figures;
}

}  // namespace madang::bench
