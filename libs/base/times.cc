#include "libs/base/times.h"

#include <absl/strings/numbers.h>

#include <array>
#include <cstdint>

#include "libs/base/refusal.h"

namespace madang {

std::string SpellTime(absl::Time time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", time, absl::UTCTimeZone());
}

google::protobuf::Timestamp ToTimestamp(absl::Time time) {
  // No finer than PostgreSQL keeps it, so that an answer is the same once it is read back.
  const timespec parts = absl::ToTimespec(absl::FromUnixMicros(absl::ToUnixMicros(time)));
  google::protobuf::Timestamp timestamp;
  timestamp.set_seconds(parts.tv_sec);
  timestamp.set_nanos(static_cast<int32_t>(parts.tv_nsec));
  return timestamp;
}

absl::Time FromTimestamp(const google::protobuf::Timestamp& timestamp) {
  return absl::FromUnixSeconds(timestamp.seconds()) + absl::Nanoseconds(timestamp.nanos());
}

absl::StatusOr<absl::Duration> ParseSpan(absl::string_view field, absl::string_view text) {
  constexpr absl::string_view kUnits = "smhd";
  constexpr std::array kLengths = {absl::Seconds(1), absl::Minutes(1), absl::Hours(1),
                                   absl::Hours(24)};
  const size_t unit = text.empty() ? absl::string_view::npos : kUnits.find(text.back());
  int count = 0;
  if (unit == absl::string_view::npos ||
      !absl::SimpleAtoi(text.substr(0, text.size() - 1), &count) || count < 1) {
    return Refuse(REASON_INVALID_ARGUMENT, field,
                  " must be a length of time such as 90s, 15m, 12h or 30d");
  }
  return count * kLengths[unit];
}

}  // namespace madang
