// Large games as content files, in the shapes that could make a check slow.

#pragma once

#include <string>
#include <vector>

#include "bench/frame/game.h"

namespace madang::bench {

struct Shape {
  std::string name;
  // Whether each quest needs the next, so that they open against the order of the file.
  bool chain = false;
  // Whether the cells are split into maps of 32 x 32, joined by portals.
  bool many_maps = false;
  // Whether the map is a Tiled one of three uncompressed layers.
  bool tiled = false;
  // Whether each quest has an unknown key of its own, and cannot be finished.
  bool faulty = false;
  // Whether half of the quests wait to buy an item with the money that the others pay.
  bool shopping = false;
};

std::vector<Shape> Shapes();

// `count` quests, as many items, and about 105 cells for each: 10,000 gives 1024 x 1024.
ContentFiles GenerateGame(const Shape& shape, int count);

}  // namespace madang::bench
