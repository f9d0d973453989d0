#include "services/room/accounts/standing_checks.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>

#include <utility>

#include "libs/base/refusal.h"
#include "services/room/accounts/standing.h"

namespace madang::room {

StandingChecks::StandingChecks(const std::string& database_url)
    : connection_(database_url),
      batcher_(kAllThatWaits, [this](size_t, std::vector<Job>& jobs) { Run(jobs); }) {}

void StandingChecks::Check(const auth::ProvenPlayer& player, Verdict done) {
  Job job{player, std::move(done)};
  if (!batcher_.Submit({}, job)) job.done(Refuse(REASON_BUSY, "too many calls are waiting"));
}

void StandingChecks::Run(std::vector<Job>& jobs) {
  static const std::string sql = absl::StrCat(
      "SELECT ", kStandingColumns, ", player_id FROM room.players WHERE player_id = ANY($1)");
  std::vector<PlayerId> players;
  players.reserve(jobs.size());
  for (const Job& job : jobs) players.push_back(job.player.id);
  const absl::StatusOr<postgres::Rows> rows = connection_.Query(sql, {players});
  absl::flat_hash_map<PlayerId, Standing> standings;
  for (const postgres::Row& row : rows.value_or(postgres::Rows())) {
    standings.emplace(row.Get<PlayerId>(kStandingColumnCount), StandingOf(row));
  }
  for (Job& job : jobs) {
    const auto found = standings.find(job.player.id);
    job.done(found == standings.end() ? rows.status()
                                      : found->second.CheckMayPlay(job.player.issued));
  }
}

}  // namespace madang::room
