// Games whose players only walk, and the bots for them.

#pragma once

#include <optional>

#include "bench/frame/game.h"
#include "bench/realtime/swarm.h"

namespace madang::bench {

struct Shape {
  int players = 0;
  int side = 0;
  int view_range = 0;
  // Of each match room; with none, everyone is in the world.
  std::optional<int> seats;
};

inline constexpr Shape kMatches = {.players = 1000, .side = 32, .view_range = 32, .seats = 10};
inline constexpr Shape kField = {.players = 1000, .side = 256, .view_range = 16};
inline constexpr Shape kCrowd = {.players = 500, .side = 32, .view_range = 32};

// The side of a map on which `players` have as much space each as they do in `field`.
int SideFor(int players);

ContentFiles ContentFor(const Shape& shape);

// The caller sets the port.
SwarmOptions WalkersFor(const Shape& shape);

}  // namespace madang::bench
