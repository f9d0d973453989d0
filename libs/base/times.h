// Moments as people read them, and as protobuf carries them.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>
#include <google/protobuf/timestamp.pb.h>

#include <string>

namespace madang {

// "2027-01-02T03:04:05Z"
std::string SpellTime(absl::Time time);

// `time` must be finite.
google::protobuf::Timestamp ToTimestamp(absl::Time time);

absl::Time FromTimestamp(const google::protobuf::Timestamp& timestamp);

// Reads "90s", "15m", "12h" or "30d". `field` names the text in the refusal.
absl::StatusOr<absl::Duration> ParseSpan(absl::string_view field, absl::string_view text);

}  // namespace madang
