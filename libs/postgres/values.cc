#include "libs/postgres/values.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <iterator>
#include <pqxx/pqxx>

#include "libs/base/check.h"

// Debian 13's Abseil deprecates the only HexStringToBytes that Debian 12's has.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace madang::postgres {
namespace {

constexpr Type kBoolean{"boolean", 16};
constexpr Type kBytea{"bytea", 17};
constexpr Type kBigint{"bigint", 20};
constexpr Type kInteger{"integer", 23};
constexpr Type kText{"text", 25};
constexpr Type kTimestamptz{"timestamptz", 1184};

// A time is sent as microseconds since 2000. The two extremes are the infinities.
constexpr absl::Time kEpoch = absl::FromUnixSeconds(946'684'800);

// An array begins with five integers: its dimensions, a flag that the server works out for itself,
// its elements' type, its length and its first index. Each element follows its size.
constexpr size_t kArrayLengthOffset = 12;
constexpr int32_t kSizeOfNull = -1;

// libpqxx asks for results as text.
constexpr absl::string_view kHexPrefix = "\\x";
constexpr absl::string_view kTimeFormat = "%E4Y-%m-%d %H:%M:%E*S%Ez";

template <typename Integer>
std::string Encode(Integer value) {
  boost::endian::native_to_big_inplace(value);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

absl::string_view TextAt(const pqxx::result& result, int row, int column) {
  const pqxx::field field = result.at(row).at(column);
  CHECK(!field.is_null());
  return {field.c_str(), field.size()};
}

}  // namespace

Param::Param(bool value) : Param(kBoolean, std::string(1, value ? 1 : 0)) {}
Param::Param(int32_t value) : Param(kInteger, Encode(value)) {}
Param::Param(int64_t value) : Param(kBigint, Encode(value)) {}
Param::Param(absl::string_view text) : Param(kText, std::string(text)) {}
Param::Param(const Bytes& bytes) : Param(kBytea, bytes.value) {}
Param::Param(absl::Time time)
    : Param(kTimestamptz, Encode(absl::ToInt64Microseconds(time - kEpoch))) {}

std::string Param::type() const { return absl::StrCat(type_.name, is_array_ ? "[]" : ""); }

Param Param::EmptyArray(const Param& element) {
  Param array(element.type_,
              Encode(1) + Encode(0) + Encode(element.type_.oid) + Encode(0) + Encode(1));
  array.is_array_ = true;
  return array;
}

// libpqxx 6 cannot write arrays.
void Param::AppendElement(const Param& element) {
  std::string& array = *bytes_;
  auto* length = reinterpret_cast<unsigned char*>(&array[kArrayLengthOffset]);
  boost::endian::store_big_s32(length, boost::endian::load_big_s32(length) + 1);
  array += Encode(element.bytes_ ? static_cast<int32_t>(element.bytes_->size()) : kSizeOfNull);
  if (element.bytes_) array += *element.bytes_;
}

void Columns::Add(std::initializer_list<Param> row) {
  if (empty()) std::ranges::transform(row, std::back_inserter(arrays_), Param::EmptyArray);
  CHECK(row.size() == arrays_.size());
  for (Param* array = arrays_.data(); const Param& value : row) (array++)->AppendElement(value);
}

Params Columns::ToParams() && {
  CHECK(!empty());
  return std::move(arrays_);
}

bool Row::IsNull(int column) const { return result_->at(row_).at(column).is_null(); }

void Row::Read(int column, bool& value) const {
  CHECK(absl::SimpleAtob(TextAt(*result_, row_, column), &value));
}

void Row::Read(int column, int32_t& value) const {
  CHECK(absl::SimpleAtoi(TextAt(*result_, row_, column), &value));
}

void Row::Read(int column, int64_t& value) const {
  CHECK(absl::SimpleAtoi(TextAt(*result_, row_, column), &value));
}

void Row::Read(int column, std::string& value) const {
  const absl::string_view text = TextAt(*result_, row_, column);
  value = result_->column_type(column) == static_cast<pqxx::oid>(kBytea.oid)
              ? absl::HexStringToBytes(text.substr(kHexPrefix.size()))
              : std::string(text);
}

void Row::Read(int column, absl::Time& value) const {
  const absl::string_view text = TextAt(*result_, row_, column);
  if (text == "infinity") {
    value = absl::InfiniteFuture();
  } else if (text == "-infinity") {
    value = absl::InfinitePast();
  } else {
    CHECK(absl::ParseTime(kTimeFormat, text, &value, nullptr));
  }
}

Rows::Rows(std::shared_ptr<const pqxx::result> result) : result_(std::move(result)) {
  const auto count = static_cast<int>(result_->size());
  rows_.reserve(count);
  for (int row = 0; row < count; ++row) rows_.emplace_back(result_.get(), row);
}

}  // namespace madang::postgres
