#include "libs/postgres/values.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <iterator>
#include <pqxx/pqxx>

#include "libs/base/check.h"

namespace madang::postgres {
namespace {

constexpr pqxx::oid kByteaOid = 17;
constexpr absl::string_view kHexPrefix = "\\x";
constexpr absl::string_view kTimeFormat = "%E4Y-%m-%d %H:%M:%E*S%Ez";

std::string SpellTime(absl::Time time) {
  if (time == absl::InfiniteFuture()) return "infinity";
  if (time == absl::InfinitePast()) return "-infinity";
  return absl::FormatTime(kTimeFormat, time, absl::UTCTimeZone());
}

absl::string_view TextAt(const pqxx::result& result, int row, int column) {
  const pqxx::field field = result.at(row).at(column);
  CHECK(!field.is_null());
  return {field.c_str(), field.size()};
}

}  // namespace

Param::Param(bool value) : Param("boolean", value ? "t" : "f") {}
Param::Param(int32_t value) : Param("integer", absl::StrCat(value)) {}
Param::Param(int64_t value) : Param("bigint", absl::StrCat(value)) {}
Param::Param(absl::string_view text) : Param("text", std::string(text)) {}
Param::Param(const Bytes& bytes)
    : Param("bytea", absl::StrCat(kHexPrefix, absl::BytesToHexString(bytes.value))) {}
Param::Param(absl::Time time) : Param("timestamptz", SpellTime(time)) {}

Param Param::EmptyArray(const Param& element) { return {element.type_ + "[]", "{}"}; }

// libpqxx 6 cannot write arrays.
void Param::AppendElement(const Param& element) {
  std::string& array = *text_;
  array.pop_back();
  if (array.size() > 1) array += ',';
  if (element.text_) {
    absl::StrAppend(&array, "\"",
                    absl::StrReplaceAll(*element.text_, {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"}");
  } else {
    array += "NULL}";
  }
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
  value = result_->column_type(column) == kByteaOid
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
