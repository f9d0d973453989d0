#include "libs/telemetry/metrics.h"

#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <mutex>

#include "libs/telemetry/health.h"

namespace madang {
namespace {

prometheus::Registry& Metrics() {
  // Never destroyed: library threads may still count while the process exits.
  static auto* const registry = new prometheus::Registry;
  return *registry;
}

}  // namespace

prometheus::Counter& CounterMetric(const std::string& name, const std::string& help,
                                   const prometheus::Labels& labels) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(Metrics()).Add(labels);
}

prometheus::Gauge& GaugeMetric(const std::string& name, const std::string& help,
                               const prometheus::Labels& labels) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(Metrics()).Add(labels);
}

prometheus::Histogram& HistogramMetric(const std::string& name, const std::string& help,
                                       const std::vector<double>& bounds,
                                       const prometheus::Labels& labels) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(Metrics()).Add(labels, bounds);
}

prometheus::Gauge& QueueDepthMetric(const std::string& queue) {
  return GaugeMetric("madang_queue_depth", "Jobs that wait or are under way.", {{"queue", queue}});
}

prometheus::Histogram& BatchSizeMetric(const std::string& batch) {
  return HistogramMetric("madang_batch_size", "Jobs that shared one commit or one call.",
                         {1, 2, 4, 8, 16, 32, 64, 128, 256}, {{"batch", batch}});
}

void ReportContentVersion(const std::string& version) {
  static auto& family = prometheus::BuildGauge()
                            .Name("madang_content_info")
                            .Help("1, with the version of the content in use.")
                            .Register(Metrics());
  static std::mutex mutex;
  static prometheus::Gauge* reported = nullptr;
  const std::lock_guard lock(mutex);
  if (reported != nullptr) family.Remove(reported);
  reported = &family.Add({{"version", version}});
  reported->Set(1);
}

std::vector<prometheus::MetricFamily> CollectMetrics() {
  GaugeMetric("madang_live", "1 unless the process should be restarted.")
      .Set(CheckOwnHealth(Probe::kLive).ok() ? 1 : 0);
  GaugeMetric("madang_ready", "1 while the process is ready for work.")
      .Set(CheckOwnHealth(Probe::kReady).ok() ? 1 : 0);
  return Metrics().Collect();
}

std::string MetricsText() { return prometheus::TextSerializer().Serialize(CollectMetrics()); }

}  // namespace madang
