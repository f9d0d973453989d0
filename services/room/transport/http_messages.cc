#include <json/json.h>

#include "libs/base/refusal.h"
#include "libs/rpc/status.h"
#include "services/room/transport/http.h"

namespace madang::room {
namespace {

// The usual reading of gRPC's codes, but for a body that is too large.
unsigned HttpStatusOf(const absl::Status& refusal) {
  switch (refusal.code()) {
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kOutOfRange:
      return ReasonOf(refusal) == REASON_LIMIT_EXCEEDED ? 413 : 400;
    case absl::StatusCode::kUnauthenticated:
      return 401;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kAlreadyExists:
    case absl::StatusCode::kAborted:
      return 409;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    case absl::StatusCode::kUnavailable:
      return 503;
    default:
      return 500;
  }
}

}  // namespace

absl::string_view HttpRequest::Header(absl::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? absl::string_view() : found->second;
}

HttpResponse HttpRefusal(const absl::Status& refusal) {
  return HttpRefusal(refusal, HttpStatusOf(refusal));
}

HttpResponse HttpRefusal(const absl::Status& refusal, unsigned status) {
  Json::Value body;
  body["reason"] = std::string(ReasonName(ReasonOf(refusal)));
  body["message"] = rpc::ToGrpc(refusal).error_message();  // Cut to the same length.
  Json::StreamWriterBuilder one_line;
  one_line["indentation"] = "";
  HttpResponse response{status, Json::writeString(one_line, body), "application/json"};
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace madang::room
