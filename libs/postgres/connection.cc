#include "libs/postgres/connection.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <poll.h>
#include <postgresql/libpq-fe.h>

#include <pqxx/pqxx>
#include <stdexcept>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/deadline.h"
#include "libs/telemetry/log.h"

// Debian 13's libpqxx deprecates the only way that Debian 12's has to pass a list of parameters.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace madang::postgres {

struct Session {
  Session(const std::string& settings, Workload workload)
      : workload(workload), connection(settings) {}

  const Workload workload;
  pqxx::connection connection;
  // Otherwise the library prints the server's notices on standard error.
  pqxx::quiet_errorhandler silence{connection};
  // By SQL text and parameter types.
  absl::flat_hash_map<std::string, std::string> prepared_names;
  std::unique_ptr<pqxx::transaction_base> transaction;
};

namespace {

// How values.cc expects results to be written.
constexpr char kFormatOptions[] = "-c DateStyle=ISO -c TimeZone=UTC -c bytea_output=hex";

// The server's end gives up on a client that has been cut off, and so frees its locks and its slot.
constexpr char kNetworkOptions[] =
    " -c tcp_keepalives_idle=3 -c tcp_keepalives_interval=1 -c tcp_user_timeout=6000";

// A commit must be on disk before it is told, whatever the server's default. The idle limit frees
// the locks of a service that froze or was cut off. A plan that is kept was perhaps made while its
// table was tiny, so it must not scan the table.
constexpr char kByKeyOptions[] =
    " -c synchronous_commit=on -c statement_timeout=5s -c idle_in_transaction_session_timeout=5s"
    " -c plan_cache_mode=force_generic_plan -c enable_seqscan=off -c enable_hashjoin=off"
    " -c enable_mergejoin=off -c jit=off";

// A server that still runs has ended the statement by then.
constexpr absl::Duration kLongestByKeyStep = absl::Seconds(7);

// SQLSTATEs that say nothing against the statement: a lost connection, a standby, an idle or lock
// timeout, a deadlock, no resources, a cancel or shutdown, a failing disk.
constexpr absl::string_view kOutageStates[] = {"08", "25006", "25P03", "55P03",
                                               "40", "53",    "57",    "58"};

// Settings go in the connection string, since libpqxx 6 may reconnect in silence and lose a SET.
// Those in `url` come later, and so win.
std::string WithSettings(absl::string_view url, Workload workload) {
  const std::string options = absl::StrCat(kFormatOptions, kNetworkOptions,
                                           workload == Workload::kByKey ? kByKeyOptions : "");
  // The TCP settings end the wait for a server that the network has cut off.
  const std::vector<absl::string_view> settings = {
      "application_name=madang", "client_encoding=UTF8",  "connect_timeout=3",
      "keepalives_idle=3",       "keepalives_interval=1", "tcp_user_timeout=6000"};
  if (!absl::StartsWith(url, "postgresql://") && !absl::StartsWith(url, "postgres://")) {
    return absl::StrCat(absl::StrJoin(settings, " "), " options='", options, "' ", url);
  }
  const size_t query = url.find('?');
  return absl::StrCat(url.substr(0, query), "?", absl::StrJoin(settings, "&"),
                      "&options=", absl::StrReplaceAll(options, {{" ", "%20"}, {"=", "%3D"}}),
                      query == url.npos ? "" : absl::StrCat("&", url.substr(query + 1)));
}

// What libpq says of a malformed address quotes it, password and all. In a URI, a password that is
// not percent-encoded spills into the host or the port.
bool IsWellFormed(const std::string& settings) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(settings.c_str(), nullptr), PQconninfoFree);
  if (options == nullptr) return false;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    const absl::string_view name = option->keyword;
    const absl::string_view value = absl::NullSafeStringView(option->val);
    if (name == "port" && value.find_first_not_of("0123456789, ") != value.npos) return false;
    if (name == "host" && !absl::StartsWith(value, "/") && value.find('@', 1) != value.npos) {
      return false;
    }
  }
  return true;
}

std::unique_ptr<Session> Open(const std::string& url, Workload workload) {
  const std::string settings = WithSettings(url, workload);
  if (IsWellFormed(settings)) return std::make_unique<Session>(settings, workload);
  throw std::invalid_argument(
      "its address is not a libpq connection string or URI (in a URI, percent-encode the "
      "password)");
}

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
  } catch (const pqxx::sql_error& error) {
    // Only the server's errors have a state; the client's own are about the connection.
    if (error.sqlstate().empty()) return Outage(error);
    for (const absl::string_view prefix : kOutageStates) {
      if (absl::StartsWith(error.sqlstate(), prefix)) return Outage(error);
    }
    return Rejected(error.what());
  } catch (const std::exception& error) {
    // A broken connection, a commit in doubt, a deadlock, or anything else of unknown outcome.
    return Outage(error);
  }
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
  name = absl::StrCat("s", session.prepared_names.size());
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
  absl::Status failure = Catch([&] {
    if (session_ == nullptr || HungUp(*session_)) session_ = Open(url_, workload_);
  });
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
  if (workload_ == Workload::kBulk) return failure;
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
