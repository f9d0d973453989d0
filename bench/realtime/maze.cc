// Monsters that never give up chase walkers who never die, through corridors that they jam.

#include <absl/strings/str_join.h>
#include <absl/strings/substitute.h>

#include <algorithm>
#include <random>

#include "bench/realtime/measure.h"
#include "bench/realtime/walkers.h"
#include "bench/realtime/workloads.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

constexpr int kMonstersPerPlayer = 10;
// A corridor and the wall beside it.
constexpr int kPitch = 4;

// The text of a map file, the same in every run. Each chamber opens upward or to the left, so one
// way leads from any to any other.
std::string MazeMap(int chambers) {
  const int side = chambers * kPitch + 1;
  std::vector<std::string> rows(side, std::string(side, '1'));
  std::minstd_rand random(chambers);
  for (int top = 1; top < side; top += kPitch) {
    for (int left = 1; left < side; left += kPitch) {
      const bool upward = top > 1 && (left == 1 || random() % 2 == 0);
      const int from = upward || left == 1 ? left : left - 1;
      for (int row = upward ? top - 1 : top; row < top + kPitch - 1; ++row) {
        std::fill(&rows[row][from], &rows[row][left + kPitch - 1], '0');
      }
    }
  }
  return absl::StrCat("0\n", side - 1, "\n0\n", side - 1, "\n", absl::StrJoin(rows, "\n"), "\n");
}

ContentFiles MazeFor(int players) {
  return {
      {"Map_001.txt", MazeMap(SideFor(2 * players) / kPitch)},
      {"StatData.json", R"({"stats": [{"level": 1, "maxHp": 1000000, "attack": 1, "speed": 5}]})"},
      {"MonsterData.json",
       R"({"monsters": [{"id": 1, "name": "Rat", "noticeRange": 32, "giveUpRange": 4096,
                   "stat": {"maxHp": 30, "attack": 1, "defence": 0, "speed": 3, "exp": 1}}]})"},
      {"WorldData.json",
       absl::Substitute(R"({"maps": [{"id": 1, "spawns": [{"monsterId": 1, "count": $0}]}]})",
                        kMonstersPerPlayer * players)}};
}

// What the bots with a view have seen the monsters do.
struct Sightings {
  void Add(const client::Replica& view, const room::v1::ServerFrame& frame) {
    for (const uint32_t step : frame.steps()) {
      const room::v1::Entity* walker = view.Find(step >> 3U);
      if (walker != nullptr && walker->kind() == room::v1::ENTITY_KIND_MONSTER) ++steps;
    }
    for (const room::v1::Event& event : frame.events()) {
      if (event.kind() == room::v1::EVENT_KIND_DAMAGE) ++blows;
    }
  }

  double steps = 0;
  double blows = 0;
};

absl::StatusOr<Figures> MeasureMaze(const Options& options, int players) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, MazeFor(players)));
  Sightings seen;
  SwarmOptions bots = WalkersFor({});
  bots.one_view_in = 5;
  bots.witness = std::bind_front(&Sightings::Add, &seen);
  CorePair cores;
  RETURN_IF_ERROR(Aim(game->stack(), cores, bots));
  Swarm swarm(bots);
  RETURN_IF_ERROR(swarm.Enter(players));
  seen = {};
  ASSIGN_OR_RETURN(Figures figures, MeasureRoom(options, game->stack(), swarm));

  if (seen.steps == 0 || seen.blows == 0) {
    return Refuse(REASON_INTERNAL, "no monster was seen to chase a bot and strike it");
  }
  const double seconds =
      absl::ToDoubleSeconds((options.warm_up + options.measured) * swarm.views().size());
  figures["steps_in_view_per_s"] = seen.steps / seconds;
  figures["blows_in_view_per_s"] = seen.blows / seconds;
  return figures;
}

}  // namespace

Workload Maze() {
  return AgainstATenth(
      {.name = "maze",
       .summary = "500 players and 5,000 chasing monsters in a maze of 257 x 257, and a tenth",
       .players = 500,
       .measure = MeasureMaze});
}

}  // namespace madang::bench
