// A workload measures the product and, where it has one, a baseline. The frame runs the two in
// turn, so that a machine whose speed drifts treats them alike, and reports the medians.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace madang::bench {

struct Options {
  int runs = 3;
  absl::Duration warm_up = absl::Seconds(5);
  absl::Duration measured = absl::Seconds(15);
  // In place of the workload's own number, for a trial.
  std::optional<int> players;
  // Where databases are made. /tmp is often memory, where fsync costs nothing.
  std::filesystem::path scratch = "/var/tmp";
  bool json = false;
};

// By their keys in the JSON line.
using Figures = std::map<std::string, double>;

// One measurement, from nothing. It fails, and gives no figures, if the work was not done right.
using Trial = std::function<absl::StatusOr<Figures>(const Options&)>;

struct Workload {
  std::string name;
  std::string summary;
  Trial product;
  // May be empty. Its keys differ from the product's.
  Trial baseline;
  // With a baseline: the figure `key` is `product` / `baseline`, taken within each run.
  struct {
    std::string key;
    std::string product;
    std::string baseline;
  } ratio;
  // Its own defaults for these two options.
  std::optional<absl::Duration> warm_up;
  std::optional<absl::Duration> measured;
};

// Prints each run as it ends, then the median and range of each figure, then any JSON line.
absl::Status RunWorkload(const Workload& workload, const Options& options, std::ostream& out);

// The least value that `share` of them do not exceed: 0.99 for p99. `values` must not be empty.
double Percentile(std::vector<double> values, double share);

}  // namespace madang::bench
