// Blocking access to PostgreSQL, for batch workers.
//
// Every failure is one of three refusals. REASON_UNAVAILABLE is an outage, a timeout or a commit in
// doubt: the work may or may not be stored, and can be repeated. REASON_INTERNAL is a statement
// that the database rejected, such as by a constraint, and REASON_BUSY a transaction that lost a
// deadlock: nothing was stored.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>

#include "libs/postgres/values.h"

namespace madang::postgres {

struct Session;

// Rows for one table. In `sql`, `$rows` stands for a query that gives them:
//
//   INSERT INTO scores (player_id, score) $rows
struct Write {
  absl::string_view sql;
  Columns& rows;
};

// A statement is prepared on its first use, so `sql` must be one of a fixed set of texts. After a
// failure no further statement runs, so it is enough to check once, before using what was read:
//
//   transaction.Execute(kLock, {ids});
//   transaction.ForEach(kLoad, {ids}, [&](const Row& row) { ... });
//   RETURN_IF_ERROR(transaction.status());
//   transaction.Execute(kSave, {ids, counts});
//   return absl::OkStatus();  // The commit reports a failure of kSave.
class Transaction {
 public:
  using OnRow = absl::FunctionRef<void(const Row&)>;

  absl::StatusOr<Rows> Query(absl::string_view sql, const Params& params = {});

  // Runs a statement whose rows are not needed.
  void Execute(absl::string_view sql, const Params& params = {});

  void ForEach(absl::string_view sql, const Params& params, OnRow on_row);

  // As those two, but they do nothing where there are no rows.
  void ExecuteIfAny(absl::string_view sql, Columns rows);
  void ForEachIfAny(absl::string_view sql, Columns rows, OnRow on_row);

  // Makes the writes that have rows as one statement, and so in one round trip and in no order.
  // No two may touch one row. It uses the rows up.
  void WriteTogether(std::initializer_list<Write> writes);

  // Runs any number of statements without parameters. For migrations.
  absl::Status RunScript(const std::string& sql);

  // The first failure so far.
  absl::Status status() const { return failure_; }

  // Only for a caller that must know the outcome before its body returns.
  absl::Status Commit();

 private:
  friend class Connection;

  explicit Transaction(Session& session) : session_(session) {}

  // Runs `step` unless there has been a failure, and turns what it throws into one.
  absl::Status Try(absl::FunctionRef<void()> step);

  Session& session_;
  absl::Status failure_;
};

enum class Access : uint8_t {
  // Each statement sees what was committed before it began.
  kReadWrite,
  // Reads only, and all of one instant.
  kSnapshot,
};

enum class Workload : uint8_t {
  // A service's: statements find their rows by index, are planned once, and time out after 5 s.
  kByKey,
  // Migrations and audits: whole tables, for as long as it takes.
  kBulk,
};

// Connects on first use, and again after any failure. For one thread at a time.
class Connection {
 public:
  // `url` is anything libpq accepts: `postgresql://user:password@host/db` or `host=… dbname=…`.
  explicit Connection(std::string url, Workload workload = Workload::kByKey);
  Connection(Connection&& other) noexcept;
  ~Connection();

  // Runs one statement as a transaction of its own, in one round trip.
  absl::StatusOr<Rows> Query(absl::string_view sql, const Params& params = {});

  // Commits if `body` returns OK. Otherwise rolls back and returns what `body` did.
  absl::Status InTransaction(absl::FunctionRef<absl::Status(Transaction&)> body,
                             Access access = Access::kReadWrite);

 private:
  // Without `access`, each statement commits by itself.
  absl::Status Run(absl::FunctionRef<absl::Status(Transaction&)> body,
                   std::optional<Access> access);
  void LogFailure(const absl::Status& failure);

  std::string url_;
  Workload workload_;
  std::unique_ptr<Session> session_;
  bool in_outage_ = false;
};

}  // namespace madang::postgres
