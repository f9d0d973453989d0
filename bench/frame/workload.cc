#include "bench/frame/workload.h"

#include <absl/strings/str_format.h>
#include <json/json.h>

#include <algorithm>
#include <cmath>

#include "libs/base/check.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

// Each figure's value in every run.
using Series = std::map<std::string, std::vector<double>>;

absl::StatusOr<Figures> RunOnce(const Workload& workload, const Options& options) {
  ASSIGN_OR_RETURN(Figures figures, workload.product(options));
  if (!workload.baseline) return figures;
  ASSIGN_OR_RETURN(Figures baseline, workload.baseline(options));
  figures.merge(baseline);
  const auto& ratio = workload.ratio;
  figures[ratio.key] = figures.at(ratio.product) / figures.at(ratio.baseline);
  return figures;
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void PrintTable(const Series& series, std::ostream& out) {
  out << absl::StreamFormat("\n%-48s %12s %12s %12s\n", "", "median", "lowest", "highest");
  for (const auto& [key, values] : series) {
    const auto [lowest, highest] = std::ranges::minmax(values);
    out << absl::StreamFormat("%-48s %12.2f %12.2f %12.2f\n", key, Median(values), lowest, highest);
  }
}

void PrintJson(const Workload& workload, const Options& options, const Series& series,
               std::ostream& out) {
  Json::Value line;
  line["workload"] = workload.name;
  line["runs"] = options.runs;
  line["measured_s"] = absl::ToDoubleSeconds(options.measured);
  for (const auto& [key, values] : series) {
    line[key] = Median(values);
    line["spread"][key].append(std::ranges::min(values));
    line["spread"][key].append(std::ranges::max(values));
  }
  Json::StreamWriterBuilder style;
  style["indentation"] = "";
  style["precisionType"] = "decimal";
  style["precision"] = 2;
  out << Json::writeString(style, line) << '\n';
}

}  // namespace

absl::Status RunWorkload(const Workload& workload, const Options& options, std::ostream& out) {
  out << workload.name << ": " << workload.summary << std::endl;
  Series series;
  for (int run = 1; run <= options.runs; ++run) {
    ASSIGN_OR_RETURN(const Figures figures, RunOnce(workload, options));
    out << "run " << run << " of " << options.runs << ":";
    for (const auto& [key, value] : figures) {
      series[key].push_back(value);
      out << absl::StreamFormat(" %s=%.2f", key, value);
    }
    out << std::endl;
  }
  PrintTable(series, out);
  if (options.json) PrintJson(workload, options, series, out);
  return absl::OkStatus();
}

double Percentile(std::vector<double> values, double share) {
  CHECK(!values.empty() && share > 0 && share <= 1);
  const auto rank = static_cast<ptrdiff_t>(std::ceil(share * static_cast<double>(values.size())));
  std::ranges::nth_element(values, values.begin() + rank - 1);
  return values[rank - 1];
}

}  // namespace madang::bench
