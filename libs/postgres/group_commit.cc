#include "libs/postgres/group_commit.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace madang::postgres {

void LockPlayers(Transaction& transaction, absl::string_view table, std::vector<PlayerId> players) {
  std::ranges::sort(players);
  players.erase(std::unique(players.begin(), players.end()), players.end());
  // An update whose condition is false locks the row that exists and writes nothing. Adding and
  // locking in one pass keeps to one order, which two statements would not.
  transaction.Execute(absl::StrCat("INSERT INTO ", table, " (player_id) SELECT unnest($1) ",
                                   "ON CONFLICT (player_id) DO UPDATE ",
                                   "SET player_id = excluded.player_id WHERE false"),
                      {players});
}

}  // namespace madang::postgres
