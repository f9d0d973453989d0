#include "libs/content/maps/text_map.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <vector>

namespace madang::content {
namespace {

constexpr std::array<const char*, 4> kHeader = {"MinX", "MaxX", "MinY", "MaxY"};

struct Line {
  absl::string_view text;
  Where where;
};

struct Bounds {
  Cell min;
  int32_t width = 0;
  int32_t height = 0;
};

// Blank lines carry nothing, and the count of rows is checked.
std::vector<Line> LinesOf(absl::string_view text, Where file) {
  std::vector<Line> lines;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    line = absl::StripAsciiWhitespace(line);
    ++number;
    if (!line.empty()) lines.push_back({line, file.AtLine(number)});
  }
  return lines;
}

std::optional<Bounds> ParseHeader(std::span<const Line> lines, Where file, Report& report) {
  if (lines.size() <= kHeader.size()) {
    report.Error(file, "a map needs four lines with MinX, MaxX, MinY and MaxY, and then its rows");
    return std::nullopt;
  }
  std::array<int32_t, kHeader.size()> values{};
  for (size_t index = 0; index < values.size(); ++index) {
    if (!absl::SimpleAtoi(lines[index].text, &values[index]) ||
        std::abs(int64_t{values[index]}) > kMaxCoordinate) {
      report.Error(lines[index].where, kHeader[index], " must be a whole number from -",
                   kMaxCoordinate, " to ", kMaxCoordinate, ", not ", Quote(lines[index].text));
      return std::nullopt;
    }
  }
  const auto [min_x, max_x, min_y, max_y] = values;
  if (min_x > max_x || min_y > max_y) {
    report.Error(file, "the header's order is MinX, MaxX, MinY, MaxY, and a minimum is too large");
    return std::nullopt;
  }
  return Bounds{{min_x, min_y}, max_x - min_x + 1, max_y - min_y + 1};
}

bool ReadRow(const Line& row, int32_t y, Grid& grid, Report& report) {
  if (const size_t odd = row.text.find_first_not_of("0123456789"); odd != absl::string_view::npos) {
    report.Error(row.where, "cell ", odd + 1, " of this row is not a digit");
    return false;
  }
  if (std::ssize(row.text) != grid.width()) {
    report.Error(row.where, "this row has ", row.text.size(), " cells, but the header calls for ",
                 grid.width());
    return false;
  }
  for (int32_t column = 0; column < grid.width(); ++column) {
    if (row.text[column] == '1') grid.Block({grid.min().x + column, y});
  }
  return true;
}

}  // namespace

bool CheckMapSize(Box box, Where where, Report& report) {
  if (box.width() > kMaxMapSide || box.height() > kMaxMapSide) {
    report.Error(where, "the map is ", box.width(), " x ", box.height(),
                 " cells, larger than the limit of ", kMaxMapSide, " x ", kMaxMapSide);
    return false;
  }
  if (std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}) > kMaxCoordinate) {
    report.Error(where, "the map reaches past the limit of ", kMaxCoordinate, " cells from (0, 0)");
    return false;
  }
  return true;
}

std::optional<Grid> ParseTextMap(absl::string_view text, Where file, Report& report) {
  const std::vector<Line> lines = LinesOf(text, file);
  std::optional<Bounds> bounds = ParseHeader(lines, file, report);
  if (!bounds) return std::nullopt;
  const std::span<const Line> rows = std::span(lines).subspan(kHeader.size());

  // Some exporters take MaxX and MaxY as exclusive.
  if (std::ssize(rows) == bounds->height - 1 && std::ssize(rows[0].text) == bounds->width - 1) {
    --bounds->width;
    --bounds->height;
  }
  const Box box = {bounds->min, bounds->min + Cell{bounds->width - 1, bounds->height - 1}};
  if (!CheckMapSize(box, file, report)) return std::nullopt;
  if (std::ssize(rows) != bounds->height) {
    report.Error(rows.back().where, "the map has ", rows.size(), " rows, but the header calls for ",
                 bounds->height);
    return std::nullopt;
  }
  Grid grid(bounds->min, bounds->width, bounds->height);
  int32_t y = grid.max().y;
  for (const Line& row : rows) {
    if (!ReadRow(row, y--, grid, report)) return std::nullopt;
  }
  return grid;
}

}  // namespace madang::content
