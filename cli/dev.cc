#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <iostream>

#include "cli/command.h"
#include "cli/locator.h"
#include "cli/save_watcher.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/local/stack.h"
#include "libs/process/system.h"
#include "libs/telemetry/log.h"

namespace madang::cli {
namespace {

namespace fs = std::filesystem;
using local::Service;

constexpr char kDetails[] =
    R"(It prints a line that begins with `ready`, and reloads content files when they are saved. Ctrl-C
stops it, and the data stays. The other commands find it through the data folder.

Examples:
  madang dev                      # the sample game, at http://localhost:7403
  madang dev --content my-game    # your own
  madang dev --data /tmp/second --port 7500)";

struct DevOptions {
  bool play = false;
  Locator stack;
};

// Loaded here first, so that faults are listed once and before anything starts.
absl::StatusOr<content::Loaded> CheckContent(const content::LoadOptions& options) {
  content::Loaded game = content::Load(options);
  for (const content::Diagnostic& fault : game.diagnostics) std::cerr << fault.ToString() << '\n';
  if (game.content == nullptr) {
    return Refuse(REASON_INVALID_ARGUMENT,
                  "the content has errors: fix those above and start again");
  }
  return game;
}

// `path` as a user would type it in the working folder.
std::string ShellWord(const fs::path& path) {
  const std::string nearby = path.lexically_proximate(fs::current_path());
  std::string word = nearby.starts_with("..") ? path.string() : nearby;
  if (word.find_first_of(" \t\"'\\$`&|;<>()*?[]{}!#~") == std::string::npos) return word;
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
}

// This program, as a user would start it from the working folder.
std::string ProgramWord() {
  if (!absl::StrContains(program_invocation_name, '/')) return program_invocation_name;
  const std::string word = ShellWord(process::ThisProgram());
  return absl::StrContains(word, '/') ? word : "./" + word;
}

void PrintReady(local::Stack& stack, const DevOptions& options) {
  const std::string quest = stack.service(Service::kQuest).address();
  std::cout << "ready: room " << stack.service(Service::kRoom).address() << ", quest " << quest
            << ", inventory " << stack.service(Service::kInventory).address()
            << ", HTTP and WebSocket " << stack.http_address() << std::endl;
  if (options.play) return;

  const std::string madang = ProgramWord();
  const std::string data =
      options.stack.data == DefaultDataFolder() ? "" : " --data " + ShellWord(stack.data());
  std::cout << "\nOpen http://localhost:" << local::HttpPort(stack.port())
            << " in a browser to play.\n"
            << "The console is at http://localhost:" << local::HttpPort(stack.port())
            << "/console; it asks for the token that the second command below prints.\n"
            << "\nTry these in another terminal, from this folder:\n"
            << "  " << madang << " play" << data << "  # a bot plays the game\n"
            << "  " << madang << " token service" << data << "  # a token for gRPC calls\n"
            << "  " << madang << " audit" << data << "  # checks every balance and reward\n"
            << "  grpcurl -plaintext " << quest << " describe\n"
            << "Content files are reloaded when you save them.\n"
            << "Ctrl-C stops everything, and the data stays." << std::endl;
}

// Starts any part that ends and reloads what is saved, until a stop signal arrives or `guest`, if
// there is one, has ended.
void Supervise(local::Stack& stack, SaveWatcher& saves, process::Child* guest) {
  constexpr absl::Duration kShortestPause = absl::Milliseconds(200);
  absl::Duration pause = kShortestPause;
  while (!process::WaitForStopSignal(pause) && (guest == nullptr || guest->Running())) {
    absl::Status status;
    for (local::Part* part : stack.parts()) {
      if (part->Running() || !status.ok()) continue;
      Log(LogLevel::kWarning, "starting again", {{"part", part->name()}});
      status = part->Start();
    }
    if (!status.ok()) Log(LogLevel::kError, "cannot start again", {{"cause", status}});
    if (status.ok()) saves.Poll();
    pause = status.ok() ? kShortestPause : std::min(pause * 2, absl::Seconds(10));
  }
}

absl::StatusOr<int> Dev(const DevOptions& options) {
  content::LoadOptions game = options.stack.content;
  // Named outright, so that commands run from another folder read the same file.
  std::error_code unreadable;
  if (game.config.empty() && fs::exists("config.json", unreadable)) game.config = "config.json";
  ASSIGN_OR_RETURN(const content::Loaded loaded, CheckContent(game));
  ASSIGN_OR_RETURN(const int port, ChoosePort(options.stack.port, loaded.settings.port));
  ASSIGN_OR_RETURN(const auto stack, local::Stack::Start({.program = process::ThisProgram(),
                                                          .data = options.stack.data,
                                                          .port = port,
                                                          .content = game.folders,
                                                          .config = game.config}));
  SaveWatcher saves(game, loaded, {.stack = {.data = stack->data(), .port = port, .actor = "dev"}});
  process::CatchStopSignals();
  PrintReady(*stack, options);
  if (!options.play) {
    Supervise(*stack, saves, nullptr);
    return 0;
  }
  ASSIGN_OR_RETURN(
      const auto bot,
      process::Child::Start({.arguments = {process::ThisProgram(), "play", "--data", stack->data(),
                                           "--port", absl::StrCat(port)}}));
  Supervise(*stack, saves, bot.get());
  return bot->Stop();
}

}  // namespace

Command DevCommand() {
  const auto options = std::make_shared<DevOptions>();
  return {.name = "dev",
          .summary = "Run everything on loopback, with a private PostgreSQL and Redis",
          .details = kDetails,
          .flags = {options->stack.ContentFlag(),
                    options->stack.ConfigFlag(),
                    options->stack.DataFlag(),
                    options->stack.PortFlag(),
                    {"--play", &options->play, "Let the bot play, then exit with its code"}},
          .run = [options] { return Dev(*options); }};
}

}  // namespace madang::cli
