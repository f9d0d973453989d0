// Refusals on the wire: a gRPC status whose google.rpc.ErrorInfo holds the reason.

#pragma once

#include <absl/status/status.h>
#include <absl/strings/string_view.h>
#include <grpcpp/support/status.h>

#include <cstdint>

#include "libs/base/refusal.h"

namespace madang::rpc {

// A failure that Refuse did not make travels as REASON_INTERNAL. Long sentences are cut.
grpc::Status ToGrpc(const absl::Status& status);

// Every failure gets a reason. A lost connection or a passed deadline is REASON_UNAVAILABLE.
absl::Status FromGrpc(const grpc::Status& status);

// Counts a refusal and logs it below error level. Does nothing for OK. `Serve` calls it for unary
// methods; streams and the entries of a batch call it themselves.
void RecordRefusal(absl::string_view method, absl::string_view player, const absl::Status& status);

// Exports zeros for the reasons that alerts watch. Prometheus sees no rise in a new series.
void ExportAlarmingRefusals();

}  // namespace madang::rpc
