#include "libs/postgres/group_commit.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace madang::postgres {

void LockPlayers(Transaction& transaction, absl::string_view table, absl::string_view columns,
                 std::vector<PlayerId> players, Transaction::OnRow on_row) {
  std::ranges::sort(players);
  players.erase(std::unique(players.begin(), players.end()), players.end());
  // Adding and locking in one pass keeps to one order, which two statements would not.
  transaction.ForEach(
      absl::StrCat("INSERT INTO ", table, " AS stored (player_id, version) ",
                   "SELECT unnest($1), 1 ",
                   "ON CONFLICT (player_id) DO UPDATE SET version = stored.version + 1 ",
                   "RETURNING player_id, version - 1, ", columns),
      {players}, on_row);
}

}  // namespace madang::postgres
