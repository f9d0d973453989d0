#include "services/room/sim/spatial_index.h"

namespace madang::sim {

SpatialIndex::SpatialIndex(const content::Grid& grid)
    : map_{grid.min(), grid.max()},
      columns_(((grid.width() - 1) >> kSideBits) + 1),
      buckets_(BucketOf(grid.max()) + 1) {}

std::vector<SpatialIndex::Entry>::iterator SpatialIndex::Seek(EntityId id, Cell cell) {
  return std::ranges::lower_bound(buckets_[BucketOf(cell)], id, {}, &Entry::id);
}

void SpatialIndex::Add(EntityId id, Cell cell) {
  buckets_[BucketOf(cell)].insert(Seek(id, cell), {id, cell});
}

void SpatialIndex::Remove(EntityId id, Cell cell) {
  buckets_[BucketOf(cell)].erase(Seek(id, cell));
}

void SpatialIndex::Move(EntityId id, Cell from, Cell to) {
  if (BucketOf(from) == BucketOf(to)) {
    Seek(id, from)->cell = to;
    return;
  }
  Remove(id, from);
  Add(id, to);
}

}  // namespace madang::sim
