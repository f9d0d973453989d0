#include "libs/path/path_finder.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "libs/path/direction.h"

namespace madang::path {
namespace {

// Whole numbers, so that equally long paths tie exactly. Their ratio is √2 to eleven places.
constexpr int64_t kStraight = 470832;
constexpr int64_t kDiagonal = 665857;

int64_t StepsBetween(Cell a, Cell b, bool diagonals) {
  return diagonals ? Distance(a, b) : std::abs(int64_t{a.x} - b.x) + std::abs(int64_t{a.y} - b.y);
}

// The cost of the way if there were no walls.
int64_t Estimate(Cell a, Cell b, bool diagonals) {
  const int64_t straight = StepsBetween(a, b, false);
  if (!diagonals) return straight * kStraight;
  const int64_t diagonal = straight - Distance(a, b);
  return diagonal * kDiagonal + (straight - 2 * diagonal) * kStraight;
}

}  // namespace

Found PathFinder::Find(const content::Grid& grid, const Query& query, std::vector<Cell>& path,
                       absl::FunctionRef<bool(Cell)> avoid) {
  // Of equal estimates the one furthest along goes first, which crosses open ground in one line.
  const auto later = [](const Open& a, const Open& b) {
    return std::tie(a.estimate, b.cost, a.cell) > std::tie(b.estimate, a.cost, b.cell);
  };
  // By cell. It is never cleared: an entry counts only if its node names the cell in turn.
  thread_local std::vector<uint32_t> node_at;
  if (node_at.size() < grid.size()) node_at.resize(grid.size());
  if (grid.Contains(query.from)) node_at[grid.Index(query.from)] = 0;
  nodes_.assign(1, {.cell = query.from});
  open_.assign(1, {Estimate(query.from, query.to, query.diagonals), 0, query.from});

  Found found;
  Open best = open_.front();
  while (!open_.empty() && !found.arrived && found.visits < query.max_visits) {
    std::ranges::pop_heap(open_, later);
    const Open at = open_.back();
    open_.pop_back();
    if (at.cost > nodes_[at.node].cost) continue;
    ++found.visits;
    found.arrived = StepsBetween(at.cell, query.to, query.diagonals) <= query.within;
    if (found.arrived || at.estimate - at.cost < best.estimate - best.cost) best = at;

    for (uint8_t step = 0; !found.arrived && step < 8; step += query.diagonals ? 1 : 2) {
      if (!CanStep(grid, at.cell, kSteps[step])) continue;
      const Cell cell = at.cell + kSteps[step];
      const int64_t cost = at.cost + (IsDiagonal(kSteps[step]) ? kDiagonal : kStraight);
      uint32_t& index = node_at[grid.Index(cell)];
      const bool is_new = index >= nodes_.size() || nodes_[index].cell != cell;
      if (is_new) {
        index = static_cast<uint32_t>(nodes_.size());
        nodes_.push_back({.cell = cell, .avoided = avoid(cell)});
      }
      Node& node = nodes_[index];
      if (node.avoided || (!is_new && node.cost <= cost)) continue;
      node = {cell, cost, at.node};
      open_.push_back({cost + Estimate(cell, query.to, query.diagonals), cost, cell, index});
      std::ranges::push_heap(open_, later);
    }
  }

  path.clear();
  for (uint32_t node = best.node; node != 0; node = nodes_[node].before) {
    path.push_back(nodes_[node].cell);
  }
  found.length = static_cast<double>(best.cost) / kStraight;
  return found;
}

}  // namespace madang::path
