// A small random map. It finds its own ways, so that it is no echo of the analysis under test.

#pragma once

#include <string>
#include <vector>

#include "libs/base/cell.h"
#include "tests/generated/dice.h"

namespace madang::test {

struct Terrain {
  // A Map_NNN.txt.
  std::string text;
  // Cells that can all be walked between without stepping on a door. Other open cells are pockets.
  std::vector<Cell> floor;
  // Two cells beside the floor, for portals.
  std::vector<Cell> doors;
  // Three cells behind a wall that is thicker than any reach.
  std::vector<Cell> vault;
};

Terrain MakeTerrain(Dice& dice);

}  // namespace madang::test
