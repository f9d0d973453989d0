#include "services/quest/sweeper.h"

#include <vector>

#include "libs/telemetry/log.h"
#include "libs/telemetry/metrics.h"

namespace madang::quest {
namespace {

constexpr int32_t kRowsPerSweep = 2048;

}  // namespace

Sweeper::Sweeper(Store& store, Claims& claims, const std::string& database_url,
                 absl::Duration stranded_after)
    : store_(store), claims_(claims), connection_(database_url), stranded_after_(stranded_after) {}

void Sweeper::Sweep(absl::Time now) {
  ResumeClaims(now);
  FailOverdue(now);
}

void Sweeper::ResumeClaims(absl::Time now) {
  const absl::StatusOr<std::vector<Claim>> claims =
      FindPendingClaims(connection_, now - stranded_after_, last_resumed_, kRowsPerSweep);
  if (!claims.ok()) return;
  static auto& stranded =
      GaugeMetric("madang_stranded_claims", "Unpaid rewards that the latest sweep found.");
  stranded.Set(static_cast<double>(claims->size()));
  // Going on from the last one keeps claims that fail again and again from hiding the rest.
  last_resumed_ = std::ssize(*claims) == kRowsPerSweep ? claims->back() : Claim();
  if (claims->empty()) return;
  Log(LogLevel::kWarning, "resuming stranded claims", {{"count", claims->size()}});
  for (const Claim& claim : *claims) claims_.Resume(claim);
}

void Sweeper::FailOverdue(absl::Time now) {
  const absl::StatusOr<std::vector<PlayerId>> players =
      FindOverdue(connection_, now, kRowsPerSweep);
  if (!players.ok()) return;
  // The store expires a log's quests before any work, and the next sweep makes up for a failure.
  for (const PlayerId& player : *players) {
    store_.Change({.wanted = {{.player = player}},
                   .run = [](QuestLogs&, absl::Time) { return absl::OkStatus(); },
                   .done = [](const absl::Status&) {}});
  }
}

}  // namespace madang::quest
