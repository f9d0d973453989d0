#include "services/room/overview/figures.h"

#include <absl/time/clock.h>
#include <prometheus/client_metric.h>
#include <prometheus/metric_family.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "libs/base/periodic.h"
#include "libs/base/times.h"
#include "libs/telemetry/metrics.h"
#include "services/room/loop/loop.h"

namespace madang::overview {
namespace {

constexpr absl::Duration kPeriod = absl::Seconds(1);
constexpr size_t kSamplesKept = 300;

using Histogram = prometheus::ClientMetric::Histogram;

// In seconds, for the ticks that `after` has and `before` lacks.
double BoundOfTicks(const Histogram& before, const Histogram& after) {
  const double all_together = after.sample_sum - before.sample_sum;
  for (size_t at = 0; at < after.bucket.size(); ++at) {
    const uint64_t earlier = before.bucket.empty() ? 0 : before.bucket[at].cumulative_count;
    if (after.bucket[at].cumulative_count - earlier == after.sample_count - before.sample_count) {
      return std::min(after.bucket[at].upper_bound, all_together);
    }
  }
  return all_together;
}

}  // namespace

Figures::Figures() : last_(ReadTotals()), sampling_(RunEvery(kPeriod, [this] { TakeSample(); })) {}

Figures::Totals Figures::ReadTotals() {
  Totals totals{.time = room::SteadyNow()};
  for (const prometheus::MetricFamily& family : CollectMetrics()) {
    for (const prometheus::ClientMetric& metric : family.metric) {
      if (family.name == "madang_tick_seconds") totals.ticks = metric.histogram;
      if (family.name == "madang_sent_frames_total") totals.frames += metric.counter.value;
      if (family.name == "madang_sent_bytes_total") totals.bytes += metric.counter.value;
    }
  }
  return totals;
}

void Figures::TakeSample() {
  // The thread's first turn comes at once.
  if (room::SteadyNow() - last_.time < kPeriod / 2) return;
  const Totals before = std::exchange(last_, ReadTotals());
  const double seconds = absl::ToDoubleSeconds(last_.time - before.time);
  const auto ticks = static_cast<double>(last_.ticks.sample_count - before.ticks.sample_count);
  v1::Sample sample;
  *sample.mutable_time() = ToTimestamp(absl::Now());
  sample.set_ticks_per_second(ticks / seconds);
  if (ticks > 0) {
    sample.set_mean_tick_ms(1000 * (last_.ticks.sample_sum - before.ticks.sample_sum) / ticks);
    sample.set_tick_bound_ms(1000 * BoundOfTicks(before.ticks, last_.ticks));
  }
  sample.set_frames_per_second((last_.frames - before.frames) / seconds);
  sample.set_bytes_per_second((last_.bytes - before.bytes) / seconds);

  const std::lock_guard lock(mutex_);
  samples_.push_back(std::move(sample));
  if (samples_.size() > kSamplesKept) samples_.pop_front();
}

void Figures::Read(absl::Time after, v1::GetFiguresResponse& response) const {
  const std::lock_guard lock(mutex_);
  for (const v1::Sample& sample : samples_) {
    if (FromTimestamp(sample.time()) > after) *response.add_samples() = sample;
  }
}

}  // namespace madang::overview
