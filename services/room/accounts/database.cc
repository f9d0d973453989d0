#include "services/room/accounts/database.h"

#include <span>

namespace madang::room {

Database::Database(Loop& loop, const std::string& url)
    : commits_(
          // Room for the three writes of each seat when a full node stops, and for the joins.
          {.url = url, .batcher = {.max_waiting_per_lane = 65'536}},
          [](postgres::Transaction& transaction, std::span<Job> jobs) {
            for (Job& job : jobs) job.run(transaction);
            return transaction.status();
          },
          [&loop](std::span<Job> jobs, const absl::Status& commit) {
            for (Job& job : jobs) {
              loop.Post([done = std::move(job.done), commit]() mutable { done(commit); });
            }
          }) {}

}  // namespace madang::room
