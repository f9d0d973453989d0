#include "libs/content/maps/tiled_data.h"

#include <absl/status/statusor.h>
#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <zlib.h>

#include <cmath>
#include <limits>
#include <string>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/parse/schema.h"

namespace madang::content {
namespace {

using Ids = std::vector<uint32_t>;
constexpr size_t kIdBytes = 4;

std::optional<uint32_t> ParseId(absl::string_view text) {
  if (uint32_t id = 0; absl::SimpleAtoi(text, &id)) return id;
  const std::optional<double> number =
      ParseDecimal(absl::StripSuffix(absl::StripPrefix(text, "\""), "\""));
  if (!number || std::trunc(*number) != *number || *number < 0 ||
      *number > std::numeric_limits<uint32_t>::max()) {
    return std::nullopt;
  }
  return static_cast<uint32_t>(*number);
}

// `list` is as written, with its brackets.
absl::StatusOr<Ids> FromList(absl::string_view list) {
  list = absl::StripSuffix(absl::StripAsciiWhitespace(list.substr(1, list.size() - 2)), ",");
  Ids ids;
  if (list.empty()) return ids;
  for (absl::string_view text : absl::StrSplit(list, ',')) {
    text = absl::StripAsciiWhitespace(text);
    const std::optional<uint32_t> id = ParseId(text);
    if (!id) return Refuse(REASON_INVALID_ARGUMENT, "holds ", Quote(text), ", which is no tile id");
    ids.push_back(*id);
  }
  return ids;
}

absl::StatusOr<std::string> Inflate(std::string packed, size_t max_bytes) {
  std::string bytes(max_bytes + 1, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  CHECK(inflateInit2(&stream, kZlibOrGzip) == Z_OK);
  const int result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.total_out > max_bytes) {
    return Refuse(REASON_INVALID_ARGUMENT, "unpacks to more than the ", max_bytes / kIdBytes,
                  " tiles that its size calls for");
  }
  if (result != Z_STREAM_END) return Refuse(REASON_INVALID_ARGUMENT, "is damaged and won't unpack");
  bytes.resize(stream.total_out);
  return bytes;
}

absl::StatusOr<Ids> FromBase64(const std::string& text, const std::string& compression,
                               size_t count) {
  std::string bytes;
  if (!absl::Base64Unescape(text, &bytes)) return Refuse(REASON_INVALID_ARGUMENT, "is not base64");
  if (compression == "zlib" || compression == "gzip") {
    ASSIGN_OR_RETURN(bytes, Inflate(std::move(bytes), count * kIdBytes));
  } else if (!compression.empty()) {
    return Refuse(REASON_INVALID_ARGUMENT, "is compressed with ", Quote(compression),
                  ", which is not read; in Tiled's Map Properties, set Tile Layer Format to CSV, "
                  "or to Base64 with zlib or gzip");
  }
  if (bytes.size() % kIdBytes != 0) return Refuse(REASON_INVALID_ARGUMENT, "ends in mid-tile");
  Ids ids(bytes.size() / kIdBytes);
  for (size_t at = 0; at < bytes.size(); ++at) {
    ids[at / kIdBytes] |= uint32_t{static_cast<uint8_t>(bytes[at])} << (at % kIdBytes * 8);
  }
  return ids;
}

absl::StatusOr<Ids> Decode(const TiledNode& layer, const std::optional<TiledNode>& data,
                           size_t count) {
  if (!data) return Refuse(REASON_INVALID_ARGUMENT, "is missing");
  if (data->value().isArray()) return FromList(data->source());
  if (data->value().isString() && layer.Word("encoding") == "base64") {
    return FromBase64(data->value().asString(), layer.Word("compression"), count);
  }
  return Refuse(REASON_INVALID_ARGUMENT, R"(must be a list, or text with "encoding": "base64")");
}

}  // namespace

Ids DecodeTiles(const TiledNode& layer, const TiledNode& part, size_t count) {
  const std::optional<TiledNode> data = part.Find("data");
  absl::StatusOr<Ids> ids = Decode(layer, data, count);
  if (ids.ok() && ids->size() != count) {
    ids = Refuse(REASON_INVALID_ARGUMENT, "has ", ids->size(), " tiles, but its size calls for ",
                 count);
  }
  if (!ids.ok()) {
    data.value_or(part).Error("layer ", Quote(layer.Text("name")), ": data ",
                              ids.status().message());
    return {};
  }
  for (uint32_t& id : *ids) id &= kTileIdMask;
  return *std::move(ids);
}

}  // namespace madang::content
