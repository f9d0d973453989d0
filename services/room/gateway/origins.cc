#include "services/room/gateway/origins.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <utility>

#include "libs/base/refusal.h"

namespace madang::room {
namespace {

// The host and port. Empty where there is no scheme, as in the origin "null".
absl::string_view HostOf(absl::string_view origin) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(origin, absl::MaxSplits("://", 1));
  return parts.first.empty() ? "" : parts.second;
}

}  // namespace

absl::StatusOr<Origins> Origins::Parse(absl::string_view list) {
  Origins origins;
  for (const absl::string_view origin :
       absl::StrSplit(list, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    const absl::string_view host = HostOf(origin);
    if (host.empty() || host.find_first_of("/*?#@") != absl::string_view::npos) {
      return Refuse(REASON_INVALID_ARGUMENT, "\"", origin, "\" is not an origin such as ",
                    "https://game.example or http://localhost:5173, with no path and no wildcard");
    }
    origins.allowed_.insert(absl::AsciiStrToLower(origin));
  }
  return origins;
}

absl::Status Origins::Check(const HttpRequest& request) const {
  if (!request.headers.contains("origin")) return absl::OkStatus();
  const absl::string_view origin = request.Header("origin");
  // The scheme is not compared, since TLS ends at a proxy.
  const absl::string_view host = HostOf(origin);
  if (allowed_.contains(origin) ||
      (!host.empty() && absl::EqualsIgnoreCase(host, request.Header("host")))) {
    return absl::OkStatus();
  }
  return Refuse(REASON_ORIGIN_NOT_ALLOWED, "the page's origin is not in the server's --origins");
}

}  // namespace madang::room
