// The sample game's page in Chromium, in the midst of a crowd. web_page.py drives the browser.

#include <absl/strings/str_split.h>

#include "bench/realtime/measure.h"
#include "bench/realtime/walkers.h"
#include "bench/realtime/workloads.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/process/child.h"
#include "libs/process/system.h"

namespace madang::bench {
namespace {

absl::StatusOr<Figures> MeasurePage(const Options& options, int players) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, ContentFor(kCrowd)));
  SwarmOptions bots = WalkersFor(kCrowd);
  bots.port = local::HttpPort(game->stack().port());
  Swarm swarm(bots);
  RETURN_IF_ERROR(swarm.Enter(players));

  const std::filesystem::path build = process::ThisProgram().parent_path().parent_path();
  ASSIGN_OR_RETURN(
      const auto browser,
      process::Child::Start(
          {.arguments = {build / "python/bin/python",
                         build.parent_path() / "bench/realtime/web_page.py",
                         "http://" + game->stack().http_address(), absl::StrCat(players + 1),
                         absl::StrCat(absl::ToDoubleSeconds(options.warm_up)),
                         absl::StrCat(absl::ToDoubleSeconds(options.measured))},
           .capture = true}));
  while (browser->Running()) RETURN_IF_ERROR(swarm.Play(absl::Milliseconds(100)));
  if (browser->Wait() != 0) return Refuse(REASON_INTERNAL, "the page failed: ", browser->err());
  RETURN_IF_ERROR(swarm.Settle());

  Figures figures;
  for (const absl::string_view line : absl::StrSplit(browser->out(), '\n', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> figure = absl::StrSplit(line, ' ');
    figures[figure.first] = std::stod(figure.second);
  }
  return figures;
}

}  // namespace

Workload Web() {
  return AgainstATenth({.name = "web",
                        .summary = "the web client in Chromium, in a crowd of 500 and of 50",
                        .players = kCrowd.players,
                        .measure = MeasurePage,
                        .cost = "frame_ms",
                        .ratio = "frame_over_tenth"});
}

}  // namespace madang::bench
