// One text map, from its bytes.

#include "libs/content/maps/text_map.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "libs/base/check.h"
#include "libs/content/parse/source.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace content = madang::content;
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  content::Report report;
  const auto text = content::ReadText({"Map_001.txt", bytes}, {}, report);
  const auto grid =
      text ? content::ParseTextMap(*text, report.File("Map_001.txt"), report) : std::nullopt;
  CHECK(grid.has_value() == (report.errors() == 0));
  if (!grid) return 0;
  CHECK(grid->size() > 0 && grid->size() < text->size());
  CHECK(std::ranges::count(grid->blocked(), 1) <= std::ranges::count(*text, '1'));
  return 0;
}
