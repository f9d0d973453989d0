// The process's Prometheus metrics. Thread-safe. Asking again for the same name and labels gives
// the same metric; hot paths keep the reference.

#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/labels.h>
#include <prometheus/metric_family.h>

#include <string>
#include <vector>

namespace madang {

prometheus::Counter& CounterMetric(const std::string& name, const std::string& help,
                                   const prometheus::Labels& labels = {});

prometheus::Gauge& GaugeMetric(const std::string& name, const std::string& help,
                               const prometheus::Labels& labels = {});

// `bounds` are the buckets' upper ends, rising.
prometheus::Histogram& HistogramMetric(const std::string& name, const std::string& help,
                                       const std::vector<double>& bounds,
                                       const prometheus::Labels& labels = {});

// The metrics that several parts feed.
prometheus::Gauge& QueueDepthMetric(const std::string& queue);
prometheus::Histogram& BatchSizeMetric(const std::string& batch);

// Replaces the version that was reported before.
void ReportContentVersion(const std::string& version);

std::vector<prometheus::MetricFamily> CollectMetrics();

// Every metric, in Prometheus's text format.
std::string MetricsText();

}  // namespace madang
