// Finds the entities in a part of the map, which it cuts into square buckets.

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "libs/content/grid.h"
#include "services/room/sim/entity.h"
#include "services/room/sim/geometry.h"

namespace madang::sim {

// Visits go by bucket and then by id, so the order of two entities never depends on a third.
class SpatialIndex {
 public:
  explicit SpatialIndex(const content::Grid& grid);

  // Cells must be in the grid.
  void Add(EntityId id, Cell cell);
  void Remove(EntityId id, Cell cell);
  void Move(EntityId id, Cell from, Cell to);

  uint32_t BucketOf(Cell cell) const {
    return ((cell.y - map_.min.y) >> kSideBits) * columns_ + ((cell.x - map_.min.x) >> kSideBits);
  }

  Box Clip(const Box& box) const {
    return {{std::max(box.min.x, map_.min.x), std::max(box.min.y, map_.min.y)},
            {std::min(box.max.x, map_.max.x), std::min(box.max.y, map_.max.y)}};
  }

  // Calls visit(EntityId, Cell) for each entity in `box`. It must not add, move or remove any.
  template <typename Visit>
  void ForEach(const Box& box, Visit visit) const {
    ForEachRow(box, [&](uint32_t first, uint32_t last) {
      for (uint32_t bucket = first; bucket <= last; ++bucket) {
        for (const Entry& entry : buckets_[bucket]) {
          if (Inside(box, entry.cell)) visit(entry.id, entry.cell);
        }
      }
    });
  }

  // Calls visit(item) for the items, which are sorted by their `bucket`, in the buckets that
  // `box` touches.
  template <typename Item, typename Visit>
  void ForEachNear(const Box& box, const std::vector<Item>& items, Visit visit) const {
    if (items.empty()) return;
    auto item = items.begin();
    ForEachRow(box, [&](uint32_t first, uint32_t last) {
      item = std::ranges::lower_bound(item, items.end(), first, {}, &Item::bucket);
      for (; item != items.end() && item->bucket <= last; ++item) visit(*item);
    });
  }

 private:
  static constexpr int kSideBits = 4;

  struct Entry {
    EntityId id;
    Cell cell;
  };

  // Calls visit(first bucket, last bucket) for each row of buckets that `box` touches.
  template <typename Visit>
  void ForEachRow(const Box& unclipped, Visit visit) const {
    const Box box = Clip(unclipped);
    if (box.min.x > box.max.x || box.min.y > box.max.y) return;
    const uint32_t end = BucketOf(box.max);
    const uint32_t width = end - BucketOf({box.min.x, box.max.y});
    for (uint32_t first = BucketOf(box.min); first <= end; first += columns_) {
      visit(first, first + width);
    }
  }

  std::vector<Entry>::iterator Seek(EntityId id, Cell cell);

  Box map_;
  uint32_t columns_;
  std::vector<std::vector<Entry>> buckets_;
};

}  // namespace madang::sim
