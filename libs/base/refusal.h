// A refusal is an absl::Status with a sentence for people and a stable reason for programs.
// The reasons, and the status code of each, are listed in refusal.proto.

#pragma once

#include <absl/status/status.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/string_view.h>

#include "madang/refusal/v1/refusal.pb.h"

namespace madang {

using Reason = refusal::v1::Reason;
using enum refusal::v1::Reason;

absl::Status MakeRefusal(Reason reason, absl::string_view sentence);

// Refuse(REASON_LEVEL_TOO_LOW, "the quest needs level ", level)
template <typename... Parts>
absl::Status Refuse(Reason reason, const Parts&... sentence) {
  return MakeRefusal(reason, absl::StrCat(sentence...));
}

// REASON_UNSPECIFIED for OK, and for a status that Refuse did not make.
Reason ReasonOf(const absl::Status& status);

// The name that callers see, such as "BAG_FULL", and back. An unknown name is REASON_UNSPECIFIED.
absl::string_view ReasonName(Reason reason);
Reason ReasonNamed(absl::string_view name);

}  // namespace madang
