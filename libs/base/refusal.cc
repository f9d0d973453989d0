#include "libs/base/refusal.h"

#include <absl/strings/cord.h>
#include <absl/strings/strip.h>

#include <string>

#include "libs/base/check.h"

namespace madang {
namespace {

constexpr absl::string_view kPayloadUrl = "madang/reason";
constexpr absl::string_view kPrefix = "REASON_";

absl::StatusCode CodeOf(Reason reason) {
  const std::string& name =
      refusal::v1::Reason_descriptor()->FindValueByNumber(reason)->options().GetExtension(
          refusal::v1::code);
  for (int number = 1; number <= static_cast<int>(absl::StatusCode::kUnauthenticated); ++number) {
    const auto code = static_cast<absl::StatusCode>(number);
    if (absl::StatusCodeToString(code) == name) return code;
  }
  return absl::StatusCode::kUnknown;
}

}  // namespace

absl::Status MakeRefusal(Reason reason, absl::string_view sentence) {
  CHECK(refusal::v1::Reason_IsValid(reason));
  absl::Status status(CodeOf(reason), sentence);
  status.SetPayload(kPayloadUrl, absl::Cord(ReasonName(reason)));
  return status;
}

Reason ReasonOf(const absl::Status& status) {
  const auto name = status.GetPayload(kPayloadUrl);
  return name ? ReasonNamed(std::string(*name)) : REASON_UNSPECIFIED;
}

absl::string_view ReasonName(Reason reason) {
  return absl::StripPrefix(refusal::v1::Reason_Name(reason), kPrefix);
}

Reason ReasonNamed(absl::string_view name) {
  Reason reason = REASON_UNSPECIFIED;
  refusal::v1::Reason_Parse(absl::StrCat(kPrefix, name), &reason);
  return reason;
}

}  // namespace madang
