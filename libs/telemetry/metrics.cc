#include "libs/telemetry/metrics.h"

#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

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

prometheus::Histogram& HistogramMetric(const std::string& name, const std::string& help,
                                       const std::vector<double>& bounds) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(Metrics()).Add({}, bounds);
}

std::string MetricsText() { return prometheus::TextSerializer().Serialize(Metrics().Collect()); }

}  // namespace madang
