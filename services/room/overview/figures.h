// The last minutes of this process's tick time and traffic, sampled from its metrics on a thread of
// its own. Thread-safe.

#pragma once

#include <absl/time/time.h>
#include <prometheus/client_metric.h>

#include <deque>
#include <mutex>
#include <thread>

#include "madang/overview/v1/overview_service.pb.h"

namespace madang::overview {

class Figures {
 public:
  Figures();

  void Read(absl::Time after, v1::GetFiguresResponse& response) const;

 private:
  // Since the process started.
  struct Totals {
    absl::Time time;
    prometheus::ClientMetric::Histogram ticks;
    double frames = 0;
    double bytes = 0;
  };

  static Totals ReadTotals();
  void TakeSample();

  // The sampling thread's own.
  Totals last_;
  mutable std::mutex mutex_;
  std::deque<v1::Sample> samples_;
  std::jthread sampling_;
};

}  // namespace madang::overview
