#include "libs/postgres/settings.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <postgresql/libpq-fe.h>

#include <memory>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/telemetry/log.h"

namespace madang::postgres {
namespace {

// Of several hosts, a standby would serve old rows and take no write. The TCP settings end the wait
// for a server that the network has cut off.
constexpr char kClientDefaults[] =
    "application_name=madang target_session_attrs=primary connect_timeout=3"
    " keepalives_idle=3 keepalives_interval=1 tcp_user_timeout=6000";

// The server's end gives up on a client that has been cut off, and so frees its locks and its slot.
constexpr char kNetworkOptions[] =
    "-c tcp_keepalives_idle=3 -c tcp_keepalives_interval=1 -c tcp_user_timeout=6000";

// The idle limit frees the locks of a service that froze or was cut off. A plan that is kept was
// perhaps made while its table was tiny, so it must not scan the table.
constexpr char kByKeyOptions[] =
    " -c statement_timeout=5s -c idle_in_transaction_session_timeout=5s"
    " -c plan_cache_mode=force_generic_plan -c enable_seqscan=off -c enable_hashjoin=off"
    " -c enable_mergejoin=off -c jit=off";

constexpr char kBulkOptions[] = " -c statement_timeout=0";

// These come last, so that not even the operator's address changes them. A commit is on disk before
// it is told. A statement sees what was committed while an earlier one waited for its lock, which
// libpqxx's bare BEGIN leaves to the server. Results are written as values.cc reads them.
constexpr char kFixedOptions[] =
    R"( -c synchronous_commit=on -c default_transaction_isolation=read\ committed)"
    " -c client_min_messages=warning -c DateStyle=ISO -c TimeZone=UTC -c bytea_output=hex";

constexpr absl::string_view kDescribeServer = R"(
  SELECT current_setting('server_encoding'), current_setting('DateStyle'),
         current_setting('fsync') = 'on', source IN ('client', 'session')
  FROM pg_settings WHERE name = 'synchronous_commit')";

// In a URI, a password that is not percent-encoded spills into the host or the port.
bool HoldsSpilledPassword(absl::string_view name, absl::string_view value) {
  if (name == "port") return value.find_first_not_of("0123456789, ") != value.npos;
  return name == "host" && !absl::StartsWith(value, "/") && value.find('@', 1) != value.npos;
}

std::string Setting(absl::string_view name, absl::string_view value) {
  return absl::StrCat(" ", name, "='", absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"'", "\\'"}}),
                      "'");
}

// What libpq says of a malformed address quotes it, password and all.
absl::Status Malformed() {
  return Refuse(REASON_UNAVAILABLE,
                "PostgreSQL's address is not a libpq connection string or URI (in a URI, "
                "percent-encode the password)");
}

}  // namespace

// Of two values for one name, libpq and the server both take the later.
absl::StatusOr<std::string> WithSettings(const std::string& url, Workload workload) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> given(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (given == nullptr) return Malformed();
  std::string settings = kClientDefaults;
  std::string options =
      absl::StrCat(kNetworkOptions, workload == Workload::kByKey ? kByKeyOptions : kBulkOptions);
  for (const PQconninfoOption* each = given.get(); each->keyword != nullptr; ++each) {
    if (each->val == nullptr) continue;
    if (HoldsSpilledPassword(each->keyword, each->val)) return Malformed();
    if (absl::string_view(each->keyword) == "options") {
      absl::StrAppend(&options, " ", each->val);
    } else {
      settings += Setting(each->keyword, each->val);
    }
  }
  return absl::StrCat(settings, " client_encoding=UTF8",
                      Setting("options", options + kFixedOptions));
}

absl::Status CheckServer(const std::string& url) {
  ASSIGN_OR_RETURN(const Rows rows, Connection(url, Workload::kBulk).Query(kDescribeServer));
  const auto [encoding, date_style, syncs, has_settings] =
      rows[0].As<std::string, std::string, bool, bool>();
  if (!has_settings) {
    return absl::FailedPreconditionError(
        "something in front of PostgreSQL drops the connection's settings; give the address of the "
        "server itself, not of a pooler");
  }
  // SQL_ASCII stores any bytes as they come.
  if (encoding != "UTF8" && encoding != "SQL_ASCII") {
    return absl::FailedPreconditionError(
        absl::StrCat("the database's encoding is ", encoding,
                     ", which cannot hold every player's name; make one with ENCODING 'UTF8'"));
  }
  // libpq sends this variable apart from the options, and the server prefers it.
  if (!absl::StartsWith(date_style, "ISO")) {
    return absl::FailedPreconditionError("dates must be in the ISO style; unset PGDATESTYLE");
  }
  // No refusal, since some hosted servers make commits durable by other means.
  if (!syncs) {
    Log(LogLevel::kWarning,
        "PostgreSQL has fsync off: a power cut may lose what players were told");
  }
  return absl::OkStatus();
}

}  // namespace madang::postgres
