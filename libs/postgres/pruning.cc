#include "libs/postgres/pruning.h"

#include "libs/base/periodic.h"

namespace madang::postgres {
namespace {

// Small statements hold few locks, and a limit on a round lets the server stop soon.
constexpr int32_t kRowsPerPruning = 2000;
constexpr int kPruningsPerRound = 50;
constexpr absl::Duration kPauseBetweenRounds = absl::Seconds(10);

}  // namespace

std::jthread KeepPruning(const std::string& url, Prune prune) {
  return RunEvery(kPauseBetweenRounds, [prune, connection = Connection(url)]() mutable {
    for (int pruning = 0; pruning < kPruningsPerRound; ++pruning) {
      if (prune(connection, kRowsPerPruning).value_or(0) < kRowsPerPruning) return;
    }
  });
}

}  // namespace madang::postgres
