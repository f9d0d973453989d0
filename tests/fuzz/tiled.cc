// Tiled maps, with their tilesets and objects. The checks that follow are the content target's.

#include <cstddef>
#include <cstdint>

#include "libs/base/check.h"
#include "libs/content/loader/map_files.h"
#include "tests/fuzz/bundle.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  madang::content::Draft draft;
  draft.sources = madang::content::Unbundle({reinterpret_cast<const char*>(data), size});
  madang::content::ReadMapFiles({}, draft);
  CHECK(draft.grids.size() == draft.map_files.size() || draft.report.errors() > 0);
  return 0;
}
