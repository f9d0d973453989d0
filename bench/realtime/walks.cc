// The workloads whose players only walk.

#include "bench/realtime/measure.h"
#include "bench/realtime/walkers.h"
#include "bench/realtime/workloads.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

using client::Transport;

absl::StatusOr<Figures> MeasureWalk(const Options& options, const Shape& shape, int players,
                                    Transport transport) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, ContentFor(shape)));
  SwarmOptions bots = WalkersFor(shape);
  bots.transport = transport;
  CorePair cores;
  RETURN_IF_ERROR(Aim(game->stack(), cores, bots));
  Swarm swarm(bots);
  RETURN_IF_ERROR(swarm.Enter(players));
  ASSIGN_OR_RETURN(Figures figures, MeasureRoom(options, game->stack(), swarm));
  RETURN_IF_ERROR(swarm.CheckViews());

  // Players spread over more rooms than the workload says would make for a lighter load.
  const size_t company = std::min(shape.seats.value_or(players), players);
  const bool all_see_all = shape.view_range >= shape.side && players % company == 0;
  for (const client::Replica* view : swarm.views()) {
    if (all_see_all && view->entities().size() != company) {
      return Refuse(REASON_INTERNAL, "a bot sees ", view->entities().size(), " players, not ",
                    company);
    }
  }
  return figures;
}

Workload AgainstTheFloor(std::string name, std::string summary, const Shape& shape) {
  const auto room = [shape](const Options& options) {
    return MeasureWalk(options, shape, options.players.value_or(shape.players),
                       Transport::kBinaryWebSocket);
  };
  const auto floor = [shape](const Options& options) {
    return MeasureFloor(options, WalkersFor(shape), options.players.value_or(shape.players));
  };
  return {.name = std::move(name),
          .summary = std::move(summary),
          .product = room,
          .baseline = floor,
          .ratio = {"cpu_over_floor", "cpu_us_per_player_s", "floor_cpu_us_per_player_s"}};
}

Workload PlayBy(std::string name, const std::string& door, Transport transport) {
  const auto measure = [transport](const Options& options, int players) {
    const Shape shape = {.side = SideFor(players), .view_range = kField.view_range};
    return MeasureWalk(options, shape, players, transport);
  };
  return AgainstATenth({.name = std::move(name),
                        .summary = "field by " + door + ", with 1,000 players and with 100",
                        .players = kField.players,
                        .measure = measure});
}

}  // namespace

Workload Matches() {
  return AgainstTheFloor(
      "matches", "100 rooms of 10 players on 32 x 32 cells, who all see each other", kMatches);
}

Workload Field() {
  return AgainstTheFloor("field", "one room of 1,000 players on 256 x 256 cells, who see 16 cells",
                         kField);
}

Workload Crowd() {
  return AgainstTheFloor(
      "crowd", "one room of 500 players on 32 x 32 cells, who all see each other", kCrowd);
}

Workload PlayByBinary() {
  return PlayBy("play-binary", "binary WebSocket", Transport::kBinaryWebSocket);
}

Workload PlayByJson() { return PlayBy("play-json", "JSON WebSocket", Transport::kJsonWebSocket); }

Workload PlayByGrpc() { return PlayBy("play-grpc", "the gRPC stream", Transport::kGrpc); }

}  // namespace madang::bench
