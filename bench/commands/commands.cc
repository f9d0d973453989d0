#include "bench/commands/commands.h"

#include <absl/strings/match.h>
#include <absl/time/clock.h>

#include <fstream>

#include "bench/content/games.h"
#include "bench/seeded/content.h"
#include "bench/seeded/sizes.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::bench {
namespace {

using local::Service;

constexpr int kLargeGameQuests = 10'000;
constexpr absl::Duration kPollPeriod = absl::Milliseconds(2);

double MsSince(absl::Time start) { return absl::ToDoubleMilliseconds(absl::Now() - start); }

// Until `madang ARGUMENTS` has ended well, having printed `expected`.
absl::StatusOr<double> TimeCommand(Game& game, std::vector<std::string> arguments,
                                   const std::string& expected) {
  arguments.insert(arguments.begin(), MadangCommand());
  arguments.insert(arguments.end(), {"--data", game.stack().data()});
  const absl::Time start = absl::Now();
  ASSIGN_OR_RETURN(const auto run,
                   process::Child::Start({.arguments = arguments, .capture = true}));
  while (run->Running()) absl::SleepFor(kPollPeriod);
  const double ms = MsSince(start);
  if (run->Wait() == 0 && absl::StrContains(run->out(), expected)) return ms;
  return absl::InternalError(
      absl::StrCat(arguments[1], " printed ", run->out().substr(0, 2000), run->err()));
}

// Until `madang dev` says that it is ready.
absl::StatusOr<double> TimeDev(const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const int port, process::FindFreePorts(local::kPortCount));
  const absl::Time start = absl::Now();
  ASSIGN_OR_RETURN(
      const auto dev,
      process::Child::Start({.arguments = {MadangCommand(), "dev", "--content", "content", "--data",
                                           "data", "--port", absl::StrCat(port)},
                             .folder = folder,
                             .capture = true}));
  while (!dev->out().starts_with("ready: ")) {
    if (dev->Wait(kPollPeriod)) return absl::InternalError("dev ended: " + dev->err());
  }
  const double ms = MsSince(start);
  dev->Stop();
  return ms;
}

absl::StatusOr<Figures> OnDatabase(const Options& options, Size size) {
  ASSIGN_OR_RETURN(const auto game, StartSeeded(options, size));
  Figures figures;
  ASSIGN_OR_RETURN(figures["audit_ms"],
                   TimeCommand(*game, {"audit"}, absl::StrCat("players: ", size.players + 1, ")")));
  const int last_quest = kFirstFinishedQuest + size.finished_quests - 1;
  ASSIGN_OR_RETURN(figures["player_ms"],
                   TimeCommand(*game, {"player", kVeteran}, absl::StrCat("numbered ", last_quest)));
  for (const Service service : {Service::kInventory, Service::kQuest, Service::kRoom}) {
    game->stack().service(service).Stop();
    const absl::Time start = absl::Now();
    RETURN_IF_ERROR(game->stack().service(service).Start());
    figures[absl::StrCat("serve_", local::NameOf(service), "_ms")] = MsSince(start);
  }
  game->Stop();
  ASSIGN_OR_RETURN(figures["dev_again_ms"], TimeDev(game->folder()));
  return figures;
}

absl::StatusOr<Figures> OnGame(const Options& options, int quests) {
  const ContentFiles content = GenerateGame(Shape(), quests);
  Figures figures;
  ASSIGN_OR_RETURN(const auto unused, GameFolder::Make(options, content));
  ASSIGN_OR_RETURN(figures["dev_first_ms"], TimeDev(unused->path()));

  ASSIGN_OR_RETURN(const auto game, Game::Start(options, content));
  // A node that has just started first waits for the others to list themselves.
  RETURN_IF_ERROR(TimeCommand(*game, {"reload"}, " was already live").status());
  std::ofstream(game->folder() / "content/StatData.json")
      << R"({"stats": [{"level": 1, "maxHp": 101, "attack": 10, "speed": 5}]})";
  ASSIGN_OR_RETURN(figures["reload_ms"], TimeCommand(*game, {"reload"}, " is live"));
  return figures;
}

absl::StatusOr<Figures> MeasureSize(const Options& options, Size size, int quests) {
  ASSIGN_OR_RETURN(Figures figures, OnDatabase(options, size));
  ASSIGN_OR_RETURN(Figures on_game, OnGame(options, quests));
  figures.merge(on_game);
  return figures;
}

absl::StatusOr<Figures> Measure(const Options& options) {
  ASSIGN_OR_RETURN(const Figures usual,
                   MeasureSize(options, UsualSize(options), kLargeGameQuests / 10));
  ASSIGN_OR_RETURN(const Figures large, MeasureSize(options, LargeSize(options), kLargeGameQuests));
  return Compare(usual, large);
}

}  // namespace

Workload Commands() {
  return {.name = "commands",
          .summary = "audit, player, serve, dev and reload, on a usual input and on ten times that",
          .product = Measure};
}

}  // namespace madang::bench
