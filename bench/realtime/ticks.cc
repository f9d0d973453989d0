#include "bench/realtime/ticks.h"

#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <absl/time/clock.h>

#include <algorithm>

#include "bench/realtime/wire.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {

absl::StatusOr<Ticks> ReadTicks(const local::Stack& stack) {
  ASSIGN_OR_RETURN(const std::string token, stack.ServiceToken());
  ASSIGN_OR_RETURN(const std::string text,
                   HttpClient(local::HttpPort(stack.port())).Get("/metrics", token));
  Ticks ticks = {.read_at = absl::Now()};
  const auto number = [](absl::string_view start) { return std::stod(std::string(start)); };
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::ConsumePrefix(&line, "madang_ticks_total ")) {
      ticks.total = number(line);
    } else if (absl::ConsumePrefix(&line, "madang_tick_seconds_bucket{le=\"")) {
      ticks.within[number(line)] = number(line.substr(line.rfind(' ')));
    }
  }
  if (ticks.total == 0 || ticks.within.empty()) {
    return Refuse(REASON_INTERNAL, "the room's /metrics counts no ticks");
  }
  return ticks;
}

double TickHz(const Ticks& before, const Ticks& after) {
  return (after.total - before.total) / absl::ToDoubleSeconds(after.read_at - before.read_at);
}

double TickP99Ms(const Ticks& before, const Ticks& after) {
  const auto added = [&](const auto& bucket) {
    return bucket.second - before.within.at(bucket.first);
  };
  const double wanted = 0.99 * added(*after.within.rbegin());
  const auto holds_p99 = [&](const auto& bucket) { return added(bucket) >= wanted; };
  return 1000 * std::ranges::find_if(after.within, holds_p99)->first;
}

}  // namespace madang::bench
