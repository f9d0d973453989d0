#include "libs/postgres/connection.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <poll.h>

#include <functional>
#include <pqxx/pqxx>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/deadline.h"
#include "libs/postgres/settings.h"
#include "libs/telemetry/log.h"

// Debian 13's libpqxx deprecates the only way that Debian 12's has to pass a list of parameters.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace madang::postgres {

// Otherwise the library prints the server's warnings on standard error.
struct Warnings : pqxx::errorhandler {
  using errorhandler::errorhandler;

  bool operator()(const char* text) noexcept override {
    standby_missed |= absl::StrContains(text, "wait for synchronous replication");
    return false;
  }

  // A commit whose wait for a standby is cancelled succeeds, with only a warning.
  bool standby_missed = false;
};

struct Session {
  Session(const std::string& settings, Workload workload)
      : workload(workload), connection(settings) {}

  const Workload workload;
  pqxx::connection connection;
  Warnings warnings{connection};
  // By SQL text and parameter types.
  absl::flat_hash_map<std::string, std::string> prepared_names;
  std::unique_ptr<pqxx::transaction_base> transaction;
};

namespace {

// A server that still runs has ended the statement by then.
constexpr absl::Duration kLongestByKeyStep = absl::Seconds(7);

// SQLSTATEs that say nothing against the statement: a lost connection, a standby, an idle,
// transaction or lock timeout, a conflict, no resources, a cancel or shutdown, a failing disk.
constexpr absl::string_view kOutageStates[] = {"08", "25006", "25P03", "25P04", "55P03",
                                               "40", "53",    "57",    "58"};

// Later lines may quote other players' rows.
absl::string_view FirstLine(absl::string_view text) { return text.substr(0, text.find('\n')); }

absl::Status Outage(const std::exception& error) {
  return Refuse(REASON_UNAVAILABLE, "PostgreSQL is unavailable: ", FirstLine(error.what()));
}

absl::Status Rejected(absl::string_view cause) {
  return Refuse(REASON_INTERNAL, "PostgreSQL rejected a statement: ", FirstLine(cause));
}

absl::Status Catch(absl::FunctionRef<void()> step) {
  try {
    step();
    return absl::OkStatus();
  } catch (const pqxx::insufficient_privilege& error) {
    // libpqxx leaves this one's state out.
    return Rejected(error.what());
  } catch (const pqxx::deadlock_detected&) {
    return Refuse(REASON_BUSY, "the call lost a deadlock in the database; repeat it");
  } catch (const pqxx::sql_error& error) {
    // Only the server's errors have a state; the client's own are about the connection.
    if (error.sqlstate().empty()) return Outage(error);
    for (const absl::string_view prefix : kOutageStates) {
      if (absl::StartsWith(error.sqlstate(), prefix)) return Outage(error);
    }
    return Rejected(error.what());
  } catch (const std::exception& error) {
    // A broken connection, a commit in doubt, or anything else of unknown outcome.
    return Outage(error);
  }
}

absl::Status Open(const std::string& url, Workload workload, std::unique_ptr<Session>& session) {
  ASSIGN_OR_RETURN(const std::string settings, WithSettings(url, workload));
  return Catch([&] { session = std::make_unique<Session>(settings, workload); });
}

// For a step that waits for the server.
absl::Status Await(const Session& session, absl::FunctionRef<void()> step) {
  if (session.workload == Workload::kBulk) return Catch(step);
  const SocketDeadline deadline(session.connection.sock(), kLongestByKeyStep);
  return Catch(step);
}

// An idle session is sent nothing but the farewell of a server that stops.
bool HungUp(const Session& session) {
  pollfd socket{.fd = session.connection.sock(), .events = POLLIN};
  return poll(&socket, 1, 0) != 0;
}

std::unique_ptr<pqxx::transaction_base> Begin(pqxx::connection& connection,
                                              std::optional<Access> access) {
  if (!access) return std::make_unique<pqxx::nontransaction>(connection);
  if (access == Access::kReadWrite) return std::make_unique<pqxx::work>(connection);
  auto snapshot = std::make_unique<pqxx::work>(connection);
  snapshot->exec("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
  return snapshot;
}

// Returns the statement's name. Each `$n` gets the type of its parameter. libpqxx cannot bind a
// NULL among binary values, so that goes into the text, and the later numbers close up.
const std::string& Prepare(Session& session, absl::string_view sql, const Params& params) {
  std::string key(sql);
  for (const Param& param : params) absl::StrAppend(&key, param.bytes() ? "," : ";", param.type());
  std::string& name = session.prepared_names[key];
  if (!name.empty()) return name;

  std::vector<std::pair<std::string, std::string>> casts;
  for (int bound = 0; const Param& param : params) {
    const std::string value = param.bytes() ? absl::StrCat("$", ++bound) : "NULL";
    casts.emplace_back(absl::StrCat("$", casts.size() + 1),
                       absl::StrCat("(", value, "::", param.type(), ")"));
  }
  // A number would name another statement on a connection that a pooler has swapped in.
  name = absl::StrCat("s", std::hash<std::string>()(key));
  session.connection.prepare(name, absl::StrReplaceAll(sql, casts));
  return name;
}

}  // namespace

absl::StatusOr<Rows> Transaction::Query(absl::string_view sql, const Params& params) {
  std::vector<pqxx::binarystring> values;
  values.reserve(params.size());
  for (const Param& param : params) {
    if (param.bytes()) values.emplace_back(*param.bytes());
  }
  Rows rows;
  RETURN_IF_ERROR(Try([&] {
    rows = Rows(std::make_shared<pqxx::result>(session_.transaction->exec_prepared(
        Prepare(session_, sql, params), pqxx::prepare::make_dynamic_params(values))));
  }));
  return rows;
}

void Transaction::Execute(absl::string_view sql, const Params& params) {
  Query(sql, params).IgnoreError();
}

void Transaction::ExecuteIfAny(absl::string_view sql, Columns rows) {
  if (!rows.empty()) Execute(sql, std::move(rows).ToParams());
}

void Transaction::ForEach(absl::string_view sql, const Params& params, OnRow on_row) {
  for (const Row& row : Query(sql, params).value_or(Rows())) on_row(row);
}

void Transaction::ForEachIfAny(absl::string_view sql, Columns rows, OnRow on_row) {
  if (!rows.empty()) ForEach(sql, std::move(rows).ToParams(), on_row);
}

void Transaction::WriteTogether(std::initializer_list<Write> writes) {
  std::vector<std::string> parts;
  Params params;
  for (const Write& write : writes) {
    if (write.rows.empty()) continue;
    // In FROM, unnest would first copy each array into a table.
    std::string rows;
    for (Param& column : std::move(write.rows).ToParams()) {
      params.push_back(std::move(column));
      absl::StrAppend(&rows, rows.empty() ? "SELECT" : ",", " unnest($", params.size(), ")");
    }
    parts.push_back(absl::StrCat("write_", parts.size(), " AS (",
                                 absl::StrReplaceAll(write.sql, {{"$rows", rows}}), ")"));
  }
  if (!parts.empty()) Execute(absl::StrCat("WITH ", absl::StrJoin(parts, ", "), " SELECT"), params);
}

absl::Status Transaction::RunScript(const std::string& sql) {
  return Try([&] { session_.transaction->exec(sql); });
}

absl::Status Transaction::Commit() {
  return Try([&] {
    if (const auto open = std::move(session_.transaction)) open->commit();
    if (session_.warnings.standby_missed) throw pqxx::in_doubt_error("no standby has the commit");
  });
}

absl::Status Transaction::Try(absl::FunctionRef<void()> step) {
  if (failure_.ok()) failure_ = Await(session_, step);
  return failure_;
}

Connection::Connection(std::string url, Workload workload)
    : url_(std::move(url)), workload_(workload) {}
Connection::Connection(Connection&& other) noexcept = default;
Connection::~Connection() = default;

absl::StatusOr<Rows> Connection::Query(absl::string_view sql, const Params& params) {
  Rows rows;
  const auto query = [&](Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(rows, transaction.Query(sql, params));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Run(query, std::nullopt));
  return rows;
}

absl::Status Connection::InTransaction(absl::FunctionRef<absl::Status(Transaction&)> body,
                                       Access access) {
  return Run(body, access);
}

absl::Status Connection::Run(absl::FunctionRef<absl::Status(Transaction&)> body,
                             std::optional<Access> access) {
  absl::Status failure;
  if (session_ == nullptr || HungUp(*session_)) failure = Open(url_, workload_, session_);
  if (failure.ok()) {
    failure =
        Await(*session_, [&] { session_->transaction = Begin(session_->connection, access); });
  }
  absl::Status verdict;
  if (failure.ok()) {
    Transaction transaction(*session_);
    verdict = body(transaction);
    failure = verdict.ok() ? transaction.Commit() : transaction.failure_;
    // Rolls back what was not committed.
    if (session_->transaction)
      Await(*session_, [&] { session_->transaction.reset(); }).IgnoreError();
  }
  if (workload_ == Workload::kByKey) LogFailure(failure);
  // After a failure the verdict may rest on rows that were never read.
  if (failure.ok()) return verdict;
  session_.reset();
  // Bulk work is a command's, which prints the cause. A service's callers must not learn the
  // database's address or its rows.
  if (workload_ == Workload::kBulk || ReasonOf(failure) == REASON_BUSY) return failure;
  if (ReasonOf(failure) == REASON_INTERNAL) {
    return Refuse(REASON_INTERNAL, "the database rejected the call; the server's log says why");
  }
  return Refuse(REASON_UNAVAILABLE, "the database did not answer; repeat the call");
}

void Connection::LogFailure(const absl::Status& failure) {
  const bool outage = ReasonOf(failure) == REASON_UNAVAILABLE;
  const bool already_logged = std::exchange(in_outage_, outage);
  if (outage && !already_logged) Log(LogLevel::kWarning, "database outage", {{"cause", failure}});
  if (!outage && !failure.ok()) Log(LogLevel::kError, "statement rejected", {{"cause", failure}});
}

}  // namespace madang::postgres
