#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

#include "bench/calls/calls.h"
#include "bench/commands/commands.h"
#include "bench/content/checks.h"
#include "bench/frame/machine.h"
#include "bench/frame/workload.h"
#include "bench/login/login.h"
#include "bench/realtime/floor.h"
#include "bench/realtime/workloads.h"
#include "bench/soak/soak.h"
#include "bench/turn_in/turn_in.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::bench {
namespace {

std::vector<Workload> AllWorkloads() {
  return {
      Matches(),        //
      Field(),          //
      Crowd(),          //
      Hunt(),           //
      PlayByBinary(),   //
      PlayByJson(),     //
      PlayByGrpc(),     //
      Maze(),           //
      Idle(),           //
      Capacity(),       //
      Web(),            //
      TurnIn(),         //
      LoginRush(),      //
      LoneCalls(),      //
      Commands(),       //
      ContentChecks(),  //
  };
}

void AddSeconds(CLI::App& app, const std::string& name, absl::Duration& target, double least,
                const std::string& help) {
  const auto store = [&target](double seconds) { target = absl::Seconds(seconds); };
  app.add_option_function<double>(name, store, help)
      ->check(CLI::Range(least, 3600.0))
      ->default_str(absl::StrCat(absl::ToDoubleSeconds(target)));
}

void AddOptions(CLI::App& app, Options& options) {
  app.add_flag("--json", options.json, "End with the figures as one line of JSON");
  app.add_option("--runs", options.runs, "How often to measure")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  AddSeconds(app, "--warm-up", options.warm_up, 0, "Seconds of load before measuring");
  AddSeconds(app, "--seconds", options.measured, 1, "Seconds to measure");
  app.add_option("--players", options.players, "In place of the workload's own number")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option("--scratch", options.scratch, "Where to make the databases")
      ->check(CLI::ExistingDirectory)
      ->capture_default_str();
}

absl::Status Run(const CLI::App& app, const std::vector<Workload>& workloads, Options options,
                 int soak_minutes) {
  RETURN_IF_ERROR(process::RaiseOpenFilesLimit());
  if (app.got_subcommand("soak")) return Soak(options, absl::Minutes(soak_minutes), std::cout);
  for (const Workload& workload : workloads) {
    if (!app.got_subcommand(workload.name)) continue;
    if (app.count("--warm-up") == 0) options.warm_up = workload.warm_up.value_or(options.warm_up);
    if (app.count("--seconds") == 0)
      options.measured = workload.measured.value_or(options.measured);
    return RunWorkload(workload, options, std::cout);
  }
  return ServeFloor();
}

int Main(int argc, char** argv) {
  CLI::App app("Measures Madang on this machine, on loopback", "bench/run");
  app.require_subcommand(1)->fallthrough();
  Options options;
  AddOptions(app, options);
  const std::vector<Workload> workloads = AllWorkloads();
  for (const Workload& workload : workloads) {
    app.add_subcommand(workload.name, workload.summary)->group("Workloads");
  }
  int soak_minutes = 20;
  app.add_subcommand("soak", "30 bots come and go at two room nodes; fails unless memory is flat")
      ->group("Workloads")
      ->add_option("--minutes", soak_minutes, "How long, in place of --runs and --seconds")
      ->check(CLI::Range(1, 7 * 24 * 60))
      ->capture_default_str();
  app.add_subcommand(kFloorCommand)->group("");
  CLI11_PARSE(app, argc, argv);

  const absl::Status status = Run(app, workloads, options, soak_minutes);
  if (!status.ok()) std::cerr << "bench: " << status.message() << '\n';
  return status.ok() ? 0 : 1;
}

}  // namespace
}  // namespace madang::bench

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return madang::bench::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 1;
  }
}
