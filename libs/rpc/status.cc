#include "libs/rpc/status.h"

#include <absl/strings/match.h>

#include <string>

#include "google/rpc/status.pb.h"
#include "libs/base/ids.h"
#include "libs/base/utf8.h"
#include "libs/telemetry/log.h"
#include "libs/telemetry/metrics.h"

namespace madang::rpc {
namespace {

constexpr absl::string_view kDomain = "madang";

// The sentence travels twice, escaped, and trailers over 8 KB would replace the whole status.
constexpr size_t kMaxSentenceBytes = 1000;

prometheus::Counter& Refusals(Reason reason) {
  return CounterMetric("madang_refusals_total", "Calls that were refused.",
                       {{"reason", std::string(ReasonName(reason))}});
}

Reason ReasonOfFailure(const absl::Status& status) {
  const Reason reason = ReasonOf(status);
  return reason == REASON_UNSPECIFIED ? REASON_INTERNAL : reason;
}

Reason ReasonInDetails(const grpc::Status& status) {
  google::rpc::Status details;
  if (!details.ParseFromString(status.error_details())) return REASON_UNSPECIFIED;
  for (const auto& detail : details.details()) {
    google::rpc::ErrorInfo info;
    if (detail.UnpackTo(&info) && info.domain() == kDomain) return ReasonNamed(info.reason());
  }
  return REASON_UNSPECIFIED;
}

}  // namespace

grpc::Status ToGrpc(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  const Reason reason = ReasonOfFailure(status);
  google::rpc::ErrorInfo info;
  info.set_reason(std::string(ReasonName(reason)));
  info.set_domain(std::string(kDomain));
  google::rpc::Status details;
  details.set_code(
      static_cast<int>(reason == REASON_INTERNAL ? absl::StatusCode::kInternal : status.code()));
  details.set_message(Shorten(status.message(), kMaxSentenceBytes));
  details.add_details()->PackFrom(info);
  return {static_cast<grpc::StatusCode>(details.code()), details.message(),
          details.SerializeAsString()};
}

absl::Status FromGrpc(const grpc::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (const Reason reason = ReasonInDetails(status); reason != REASON_UNSPECIFIED) {
    return Refuse(reason, status.error_message());
  }
  // gRPC gives this code also to a call that it cut off for its own reasons, perhaps half done.
  if (status.error_code() == grpc::RESOURCE_EXHAUSTED &&
      absl::StrContains(status.error_message(), "larger than max")) {
    return Refuse(REASON_LIMIT_EXCEEDED, status.error_message());
  }
  if (status.error_code() == grpc::UNIMPLEMENTED) {
    return Refuse(REASON_INTERNAL,
                  "the server at that address does not have this method: check the address");
  }
  return Refuse(REASON_UNAVAILABLE, "the service did not answer: ", status.error_message());
}

void RecordRefusal(absl::string_view method, absl::string_view player, const absl::Status& status) {
  if (status.ok()) return;
  const Reason reason = ReasonOfFailure(status);
  Refusals(reason).Increment();
  const bool ours = reason == REASON_INTERNAL || absl::IsUnavailable(status);
  // A parser's complaint quotes the input, which may hold a token or a device secret.
  const bool quotes = reason == REASON_MALFORMED_FRAME || reason == REASON_INVALID_ARGUMENT;
  Log(ours ? LogLevel::kWarning : LogLevel::kInfo, "refused",
      {{"method", method},
       {"player", Shorten(player, kMaxIdBytes)},
       {"reason", ReasonName(reason)},
       {"cause", quotes ? "" : Shorten(status.message(), kMaxSentenceBytes)}});
}

void ExportAlarmingRefusals() {
  for (const Reason reason : {REASON_INTERNAL, REASON_UNAVAILABLE, REASON_BUSY}) Refusals(reason);
}

}  // namespace madang::rpc
