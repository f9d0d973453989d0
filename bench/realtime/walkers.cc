// The workloads whose players only walk.

#include <absl/strings/substitute.h>

#include <random>

#include "bench/frame/game.h"
#include "bench/frame/machine.h"
#include "bench/realtime/measure.h"
#include "bench/realtime/open_map.h"
#include "bench/realtime/workloads.h"
#include "clients/cpp/input.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

constexpr char kMode[] = "stroll";

struct Shape {
  int players = 0;
  int side = 0;
  int view_range = 0;
  // Of each match room; with none, everyone is in the world's one room.
  std::optional<int> seats;
};

ContentFiles ContentFor(const Shape& shape) {
  ContentFiles files = {
      {"Map_001.txt", OpenMap(shape.side)},
      {"StatData.json", R"({"stats": [{"level": 1, "maxHp": 100, "attack": 1, "speed": 5}]})"},
      {"WorldData.json",
       absl::Substitute(
           R"({"maps": [{"id": 1, "creaturesBlock": false}], "rules": {"viewRange": $0}})",
           shape.view_range)}};
  if (shape.seats) {
    // No bot says that it is ready, so the first phase outlasts any run.
    files["ModeData.json"] = absl::Substitute(
        R"({"modes": [{"name": "$0", "mapId": 1, "minPlayers": 1, "maxPlayers": $1,
                       "roles": [{"name": "Walker"}], "lateRole": "Walker",
                       "phases": [{"name": "Stroll", "seconds": 86400},
                                  {"name": "Round", "seconds": 0, "deal": [{"role": "Walker"}],
                                   "winnerAtDeadline": "Walker"},
                                  {"name": "Result", "seconds": 0}]}]})",
        kMode, *shape.seats);
  }
  return files;
}

// Keeps its direction four times in five, and otherwise takes one of the other three.
Pilot NewWalker(uint32_t seed) {
  return [random = std::minstd_rand(seed), way = seed % 4](const client::Replica&) mutable {
    if (random() % 5 == 0) way = (way + 1 + random() % 3) % 4;
    return client::input::Move(static_cast<room::v1::Direction>(room::v1::DIRECTION_UP + 2 * way));
  };
}

SwarmOptions BotsFor(const Shape& shape, const Options& options) {
  SwarmOptions bots = {.players = options.players.value_or(shape.players),
                       .new_pilot = NewWalker,
                       .room = room::v1::JoinRoomRequest(),
                       .one_view_in = 25};
  if (shape.seats) bots.room->set_mode(kMode);
  return bots;
}

absl::StatusOr<Figures> MeasureWalkers(const Shape& shape, const Options& options) {
  SwarmOptions bots = BotsFor(shape, options);
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, ContentFor(shape)));
  CorePair cores;
  RETURN_IF_ERROR(cores.Split(game->stack().service(local::Service::kRoom).pid()));
  bots.port = local::HttpPort(game->stack().port());
  Swarm swarm(bots);
  RETURN_IF_ERROR(swarm.Enter());
  ASSIGN_OR_RETURN(Figures figures, MeasureRoom(options, game->stack(), swarm));
  RETURN_IF_ERROR(swarm.CheckViews());

  // Players spread over more rooms than the workload says would make for a lighter load.
  const size_t company = std::min(shape.seats.value_or(bots.players), bots.players);
  const bool all_see_all = shape.view_range >= shape.side && bots.players % company == 0;
  for (const client::Replica* view : swarm.views()) {
    if (all_see_all && view->entities().size() != company) {
      return Refuse(REASON_INTERNAL, "a bot sees ", view->entities().size(), " players, not ",
                    company);
    }
  }
  return figures;
}

Workload Walkers(std::string name, std::string summary, const Shape& shape) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .product = [shape](const Options& options) { return MeasureWalkers(shape, options); },
          .baseline =
              [shape](const Options& options) {
                return MeasureFloor(options, BotsFor(shape, options));
              },
          .ratio = {"cpu_over_floor", "cpu_us_per_player_s", "floor_cpu_us_per_player_s"}};
}

}  // namespace

Workload Matches() {
  return Walkers("matches", "100 rooms of 10 players on 32 x 32 cells, who all see each other",
                 {.players = 1000, .side = 32, .view_range = 32, .seats = 10});
}

Workload Field() {
  return Walkers("field", "one room of 1,000 players on 256 x 256 cells, who see 16 cells",
                 {.players = 1000, .side = 256, .view_range = 16});
}

Workload Crowd() {
  return Walkers("crowd", "one room of 500 players on 32 x 32 cells, who all see each other",
                 {.players = 500, .side = 32, .view_range = 32});
}

}  // namespace madang::bench
