#include "services/room/accounts/database.h"

#include <algorithm>
#include <iterator>

namespace madang::room {
namespace {

constexpr absl::string_view kLock = R"(
  SELECT FROM room.players
  WHERE player_id = ANY($1 || ARRAY(SELECT player_id FROM room.devices WHERE secret_hash = ANY($2)))
  ORDER BY player_id FOR NO KEY UPDATE)";

}  // namespace

Database::Database(Loop& loop, const std::string& url)
    : commits_(
          // Room for the three writes of each seat when a full node stops, and for the joins.
          {.url = url, .batcher = {.max_waiting_per_lane = 65'536}}, RunGroup,
          [&loop](std::span<Job> jobs, const absl::Status& commit) {
            for (Job& job : jobs) {
              loop.Post([done = std::move(job.done), commit]() mutable { done(commit); });
            }
          }) {}

// Players pass between nodes in any order, so two nodes that locked as they went would deadlock.
absl::Status Database::RunGroup(postgres::Transaction& transaction, std::span<Job> jobs) {
  Locks all;
  for (const Job& job : jobs) {
    std::ranges::copy(job.locks.players, std::back_inserter(all.players));
    std::ranges::copy(job.locks.devices, std::back_inserter(all.devices));
  }
  if (all.players.size() > 1 || !all.devices.empty()) {
    transaction.Execute(kLock, {all.players, all.devices});
  }
  for (Job& job : jobs) job.run(transaction);
  return transaction.status();
}

}  // namespace madang::room
