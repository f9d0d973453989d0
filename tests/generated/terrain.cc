#include "tests/generated/terrain.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

namespace madang::test {
namespace {

constexpr size_t kLeastFloor = 24;
constexpr Cell kSteps[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

std::vector<Cell> Flood(Cell from, std::set<Cell> open) {
  std::vector<Cell> reached = {from};
  open.erase(from);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Cell step : kSteps) {
      if (open.erase(reached[next] + step) > 0) reached.push_back(reached[next] + step);
    }
  }
  return reached;
}

}  // namespace

Terrain MakeTerrain(Dice& dice) {
  const Cell min = {dice.Between(-9, 3), dice.Between(-9, 3)};
  const Cell max = min + Cell{dice.Between(5, 8), dice.Between(4, 6)};
  std::vector<Cell> open;
  for (int x = min.x; x <= max.x; ++x) {
    for (int y = min.y; y <= max.y; ++y) {
      if (!dice.OneIn(5)) open.push_back({x, y});
    }
  }
  if (open.size() < kLeastFloor) return MakeTerrain(dice);

  Terrain terrain;
  std::set<Cell> drawn(open.begin(), open.end());
  terrain.doors = {dice.Take(open), dice.Take(open)};
  terrain.floor = Flood(dice.Pick(open), {open.begin(), open.end()});
  const auto beside_floor = [&](Cell door) {
    return std::ranges::any_of(
        kSteps, [&](Cell step) { return std::ranges::count(terrain.floor, door + step) > 0; });
  };
  if (terrain.floor.size() < kLeastFloor || !std::ranges::all_of(terrain.doors, beside_floor)) {
    return MakeTerrain(dice);
  }

  const int vault_x = max.x + 3;
  terrain.vault = {{vault_x, min.y}, {vault_x, min.y + 1}, {vault_x, min.y + 2}};
  drawn.insert(terrain.vault.begin(), terrain.vault.end());
  terrain.text = absl::StrCat(min.x, "\n", vault_x, "\n", min.y, "\n", max.y, "\n");
  for (int y = max.y; y >= min.y; --y) {
    for (int x = min.x; x <= vault_x; ++x) terrain.text += drawn.contains({x, y}) ? '0' : '1';
    terrain.text += '\n';
  }
  return terrain;
}

}  // namespace madang::test
