#include "bench/turn_in/pgbench.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <fstream>

#include "bench/frame/game.h"
#include "bench/turn_in/turn_in.h"
#include "libs/base/status_macros.h"
#include "libs/process/child.h"

namespace madang::bench {
namespace {

constexpr char kTables[] = R"(
CREATE TABLE quests (player integer, quest integer, state text, times_completed integer,
                     PRIMARY KEY (player, quest));
CREATE TABLE balances (player integer, item integer, count bigint CHECK (count >= 0),
                       PRIMARY KEY (player, item));
CREATE TABLE ledger (id bigserial PRIMARY KEY, player integer, item integer, delta bigint,
                     request bigint, created_at timestamptz DEFAULT now());
CREATE TABLE requests (player integer, request bigint, PRIMARY KEY (player, request));
INSERT INTO quests SELECT player, 1, 'active', 0 FROM generate_series(1, :players) player;
INSERT INTO balances
  SELECT player, item, 0 FROM generate_series(1, :players) player, unnest('{1, 1000}'::int[]) item;
ANALYZE;
)";

constexpr char kTransaction[] = R"(
\set player random(1, :players)
\set request random(1, 1000000000000000000)
BEGIN;
INSERT INTO requests VALUES (:player, :request);
UPDATE quests SET state = 'completed', times_completed = times_completed + 1
  WHERE player = :player AND quest = 1;
UPDATE balances SET count = count + 10 WHERE player = :player AND item = 1000;
UPDATE balances SET count = count + 1 WHERE player = :player AND item = 1;
INSERT INTO ledger (player, item, delta, request) VALUES (:player, 1000, 10, :request);
INSERT INTO ledger (player, item, delta, request) VALUES (:player, 1, 1, :request);
COMMIT;
)";

// Reads "tps = 2836.1 (without initial connection time)".
absl::StatusOr<double> RateIn(absl::string_view report) {
  const std::pair<absl::string_view, absl::string_view> around = absl::StrSplit(report, "tps = ");
  double rate = 0;
  if (absl::SimpleAtod(around.second.substr(0, around.second.find(' ')), &rate)) return rate;
  return absl::InternalError(absl::StrCat("pgbench printed no rate: ", report));
}

}  // namespace

absl::StatusOr<Figures> MeasurePgbench(const Options& options) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, {}, {.services = {}}));
  const std::string& database = game->stack().postgres().address();
  const std::string players = absl::StrCat("players=", options.players.value_or(kTurnInPlayers));
  const std::string tables = game->folder() / "tables.sql";
  const std::string script = game->folder() / "turn_in.sql";
  std::ofstream(tables) << kTables;
  std::ofstream(script) << kTransaction;
  RETURN_IF_ERROR(
      process::OutputOf({{local::PostgresProgram("psql"), "--no-psqlrc", "--set", "ON_ERROR_STOP=1",
                          "--set", players, "--file", tables, database}})
          .status());

  const auto run = [&](absl::Duration length) {
    const int64_t seconds = absl::ToInt64Seconds(absl::Ceil(length, absl::Seconds(1)));
    return process::OutputOf(
        {{local::PostgresProgram("pgbench"), "--no-vacuum", "--protocol=prepared", "--jobs=2",
          absl::StrCat("--client=", kTurnInCallers), absl::StrCat("--time=", seconds), "--define",
          players, "--file", script, database}});
  };
  if (options.warm_up > absl::ZeroDuration()) RETURN_IF_ERROR(run(options.warm_up).status());
  ASSIGN_OR_RETURN(const std::string report, run(options.measured));
  ASSIGN_OR_RETURN(const double rate, RateIn(report));
  return Figures{{"pgbench_per_s", rate}};
}

}  // namespace madang::bench
