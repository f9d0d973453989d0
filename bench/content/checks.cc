#include "bench/content/checks.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <sstream>

#include "bench/content/games.h"
#include "libs/base/status_macros.h"
#include "libs/process/child.h"

namespace madang::bench {
namespace {

constexpr int kCount = 10'000;

struct Cost {
  double ms = 0;
  double mib = 0;
};

absl::StatusOr<Cost> Check(const Options& options, const Shape& shape, int count) {
  ASSIGN_OR_RETURN(const auto folder, GameFolder::Make(options, GenerateGame(shape, count)));
  // A child of this process would count this one's memory in its peak. One of GNU time's does not.
  ASSIGN_OR_RETURN(const process::Finished run,
                   process::Run({.arguments = {"time", "--format", "%e %M", MadangCommand(),
                                               "check", folder->content()},
                                 .folder = folder->path()}));

  // The list of warnings has a limit, and one more line when it is cut.
  const int warnings = shape.faulty ? std::min(2 * count, kCount + 1) : 0;
  double seconds = 0;
  double kib = 0;
  if (run.exit_code != 0 || !(std::istringstream(run.err) >> seconds >> kib) ||
      !absl::StrContains(run.out, absl::StrCat(": ", count, " quests, ")) ||
      !absl::StrContains(run.out, absl::StrCat(", ", count, " items, ")) ||
      !absl::StrContains(run.out, absl::StrCat("0 errors, ", warnings, " warnings"))) {
    return absl::InternalError(absl::StrCat("the check of ", shape.name, " went wrong: ", run.err,
                                            run.out.substr(0, 1000)));
  }
  return Cost{seconds * 1000, kib / 1024};
}

absl::StatusOr<Figures> Measure(const Options& options) {
  Figures figures;
  for (const Shape& shape : Shapes()) {
    ASSIGN_OR_RETURN(const Cost full, Check(options, shape, kCount));
    ASSIGN_OR_RETURN(const Cost tenth, Check(options, shape, kCount / 10));
    figures.insert({{shape.name + "_ms", full.ms},
                    {shape.name + "_ms_over_tenth", full.ms / tenth.ms},
                    {shape.name + "_mib", full.mib},
                    {shape.name + "_mib_over_tenth", full.mib / tenth.mib}});
  }
  return figures;
}

}  // namespace

Workload ContentChecks() {
  return {.name = "content",
          .summary =
              "madang check on 10,000 quests, 10,000 items and 1024 x 1024 cells, and on a tenth",
          .product = Measure};
}

}  // namespace madang::bench
