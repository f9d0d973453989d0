#include "bench/realtime/walkers.h"

#include <absl/strings/substitute.h>

#include <cmath>
#include <random>

#include "bench/realtime/open_map.h"
#include "clients/cpp/input.h"

namespace madang::bench {
namespace {

constexpr char kMode[] = "stroll";

// Keeps its direction four times in five, and otherwise takes one of the other three.
Pilot NewWalker(uint32_t seed) {
  return [random = std::minstd_rand(seed), way = seed % 4](const client::Replica&) mutable {
    if (random() % 5 == 0) way = (way + 1 + random() % 3) % 4;
    return client::input::Move(static_cast<room::v1::Direction>(room::v1::DIRECTION_UP + 2 * way));
  };
}

}  // namespace

int SideFor(int players) {
  return static_cast<int>(kField.side * std::sqrt(static_cast<double>(players) / kField.players));
}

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

SwarmOptions WalkersFor(const Shape& shape) {
  SwarmOptions bots = {
      .new_pilot = NewWalker, .room = room::v1::JoinRoomRequest(), .one_view_in = 25};
  if (shape.seats) bots.room->set_mode(kMode);
  return bots;
}

}  // namespace madang::bench
