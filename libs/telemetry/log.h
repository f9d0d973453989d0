// Structured log lines on standard error:
//
//   2027-01-02T03:04:05.678Z info refused player="ada" reason="BAG_FULL"
//
// Values are quoted and escaped, so a user's text cannot forge a line. Logging never blocks: when
// the reader falls behind, the oldest lines are dropped. Thread-safe.

#pragma once

#include <absl/status/status.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <initializer_list>
#include <string>

namespace madang {

enum class LogLevel : uint8_t { kDebug, kInfo, kWarning, kError };

struct LogField {
  LogField(absl::string_view key, const absl::AlphaNum& value) : key(key), value(value.Piece()) {}
  LogField(absl::string_view key, const absl::Status& status) : key(key), value(status.message()) {}

  absl::string_view key;
  std::string value;
};

// Log(LogLevel::kInfo, "room opened", {{"map", 2}}). `event` is fixed text, never a user's.
void Log(LogLevel level, absl::string_view event, std::initializer_list<LogField> fields = {});

// Lines below `level` are dropped. The default is kInfo.
void SetLogLevel(LogLevel level);

}  // namespace madang
