// Values on their way to and from PostgreSQL. They travel apart from the SQL, so a user's text
// never becomes part of a statement.

#pragma once

#include <absl/strings/string_view.h>
#include <absl/time/time.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "libs/base/ids.h"

namespace pqxx {
class result;
}  // namespace pqxx

namespace madang::postgres {

// Marks a parameter as bytea. A plain string is text, which must be UTF-8 without NUL.
struct Bytes {
  std::string value;
};

// As PostgreSQL's catalogue names and numbers it.
struct Type {
  const char* name;
  int32_t oid;
};

// One `$n` of a statement. The C++ type gives the SQL type:
//
//   bool  int32_t  int64_t  strings  Bytes  absl::Time
//   bool  integer  bigint   text     bytea  timestamptz
//
// An Id is its value, an empty std::optional is NULL, and a std::vector is an array.
class Param {
 public:
  // NOLINTBEGIN(google-explicit-constructor): parameters are written as a braced list of values.
  Param(bool value);
  Param(int32_t value);
  Param(int64_t value);
  Param(absl::string_view text);
  Param(const std::string& text) : Param(absl::string_view(text)) {}
  Param(const char* text) : Param(absl::string_view(text)) {}
  Param(const Bytes& bytes);
  Param(absl::Time time);

  template <typename Tag, typename Value>
  Param(const Id<Tag, Value>& id) : Param(id.value()) {}

  template <typename T>
  Param(const std::optional<T>& value) : Param(value.value_or(T{})) {
    if (!value) bytes_.reset();
  }

  template <typename T>
  Param(const std::vector<T>& values) : Param(EmptyArray(Param(T{}))) {
    for (const T& value : values) AppendElement(Param(value));
  }
  // NOLINTEND(google-explicit-constructor)

  std::string type() const;
  // In PostgreSQL's binary format. Empty for NULL.
  const std::optional<std::string>& bytes() const { return bytes_; }

 private:
  friend class Columns;

  Param(Type type, std::string bytes) : type_(type), bytes_(std::move(bytes)) {}

  static Param EmptyArray(const Param& element);
  void AppendElement(const Param& element);

  Type type_;
  bool is_array_ = false;
  std::optional<std::string> bytes_;
};

using Params = std::vector<Param>;

// Gathers rows into one array per column, for `SELECT * FROM unnest($1, $2, …)`.
class Columns {
 public:
  // Every row must have the same types.
  void Add(std::initializer_list<Param> row);

  bool empty() const { return arrays_.empty(); }
  // There must be a row, since the first gives the arrays their types.
  Params ToParams() &&;

 private:
  Params arrays_;
};

// One row of a result. Valid for as long as the Rows that it came from.
class Row {
 public:
  Row(const pqxx::result* result, int row) : result_(result), row_(row) {}

  // auto [player, count] = row.As<PlayerId, std::optional<int64_t>>();
  //
  // Takes the types that Param takes, except arrays; std::string reads both text and bytea. A type
  // that does not suit its column, or a NULL outside std::optional, is a bug.
  template <typename... Types>
  std::tuple<Types...> As() const {
    std::tuple<Types...> values;
    int column = 0;
    std::apply([&](Types&... value) { (Read(column++, value), ...); }, values);
    return values;
  }

  template <typename T>
  T Get(int column) const {
    T value{};
    Read(column, value);
    return value;
  }

 private:
  bool IsNull(int column) const;
  void Read(int column, bool& value) const;
  void Read(int column, int32_t& value) const;
  void Read(int column, int64_t& value) const;
  void Read(int column, std::string& value) const;
  void Read(int column, absl::Time& value) const;

  template <typename Tag, typename Value>
  void Read(int column, Id<Tag, Value>& id) const {
    id = Id<Tag, Value>(Get<Value>(column));
  }

  template <typename T>
  void Read(int column, std::optional<T>& value) const {
    if (!IsNull(column)) value = Get<T>(column);
  }

  const pqxx::result* result_;
  int row_;
};

// The whole result of one statement.
class Rows {
 public:
  Rows() = default;
  explicit Rows(std::shared_ptr<const pqxx::result> result);

  size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  const Row& operator[](size_t index) const { return rows_[index]; }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }

 private:
  std::shared_ptr<const pqxx::result> result_;
  std::vector<Row> rows_;
};

}  // namespace madang::postgres
