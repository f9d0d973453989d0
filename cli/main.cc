#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <csignal>
#include <iostream>

#include "cli/commands.h"

namespace madang::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

constexpr char kDetails[] = R"(To begin:
  madang dev     # serves the sample game at http://localhost:7403
  madang play    # in another terminal: a bot plays it

`madang SUBCOMMAND --help` has each one's flags and examples. The variable in brackets after a flag
sets it too. The exit code is 0 on success, 1 on failure and 2 for a malformed command line.)";

bool IsOption(const Flag& flag) { return absl::StartsWith(flag.name, "--"); }

std::string VariableOf(const Flag& flag) {
  return "MADANG_" + absl::AsciiStrToUpper(absl::StrReplaceAll(flag.name.substr(2), {{"-", "_"}}));
}

CLI::Option* Bind(CLI::App& app, const std::string& name, bool* target) {
  return app.add_flag(name, *target);
}

// Numbers are read as decimal, which CLI11 does not do for a leading zero.
template <typename Target>
CLI::Option* BindNumber(CLI::App& app, const std::string& name, Target* target) {
  const auto store = [name, target](const std::string& text) {
    int number = 0;
    if (!absl::SimpleAtoi(text, &number) || number < 0) {
      throw CLI::ValidationError(name, '"' + text + "\" is not a whole number from 0 up");
    }
    *target = number;
  };
  return app.add_option_function<std::string>(name, store)->type_name("N")->take_last();
}

CLI::Option* Bind(CLI::App& app, const std::string& name, int* target) {
  return BindNumber(app, name, target)->default_str(std::to_string(*target));
}

CLI::Option* Bind(CLI::App& app, const std::string& name, std::optional<int>* target) {
  return BindNumber(app, name, target);
}

CLI::Option* Bind(CLI::App& app, const std::string& name, std::string* target) {
  return app.add_option(name, *target)->default_str(*target)->take_last();
}

CLI::Option* Bind(CLI::App& app, const std::string& name, fs::path* target) {
  const auto store = [target](const std::string& text) { *target = text; };
  return app.add_option_function<std::string>(name, store)
      ->type_name("PATH")
      ->default_str(*target)
      ->take_last();
}

CLI::Option* Bind(CLI::App& app, const std::string& name, std::vector<fs::path>* target) {
  const auto store = [target](const std::vector<std::string>& texts) {
    target->assign(texts.begin(), texts.end());
  };
  return app.add_option_function<std::vector<std::string>>(name, store)->type_name("PATH");
}

void Declare(CLI::App& app, const Flag& flag) {
  CLI::Option* option =
      std::visit([&](auto* target) { return Bind(app, flag.name, target); }, flag.target);
  if (IsOption(flag)) {
    option->allow_extra_args(false)->description(
        absl::StrCat(flag.help, flag.required ? " (required)" : "", " [", VariableOf(flag), "]"));
  } else {
    option->required(flag.required)->description(flag.help);
  }
}

// CLI11's own reading of variables cannot split a list without splitting arguments too.
void ReadVariable(CLI::Option& option, const Flag& flag) {
  const char* value = std::getenv(VariableOf(flag).c_str());
  if (value == nullptr || *value == '\0') {
    if (flag.required) throw CLI::RequiredError(flag.name + " or " + VariableOf(flag));
    return;
  }
  if (std::holds_alternative<std::vector<fs::path>*>(flag.target)) {
    option.add_result(std::vector<std::string>(absl::StrSplit(value, ':', absl::SkipEmpty())));
  } else {
    option.add_result(value);
  }
  option.run_callback();
}

int Run(CLI::App& app, const Command& command) {
  for (const Flag& flag : command.flags) {
    CLI::Option& option = *app.get_option(flag.name);
    if (IsOption(flag) && option.empty()) ReadVariable(option, flag);
  }
  const absl::StatusOr<int> exit_code = command.run();
  if (!exit_code.ok()) std::cerr << "madang: " << exit_code.status().message() << '\n';
  return exit_code.value_or(kFailure);
}

int Complain(const CLI::App& app, const CLI::ParseError& error) {
  std::string fault = error.what();
  fault[0] = absl::ascii_tolower(fault[0]);
  // CLI11's words for it are "--port: 1 required N missing".
  if (error.get_name() == "ArgumentMismatch") {
    fault = fault.substr(0, fault.find(':')) + " needs a value";
  }
  std::cerr << "madang: " << fault << "; see `madang ";
  for (const CLI::App* subcommand : app.get_subcommands())
    std::cerr << subcommand->get_name() << ' ';
  std::cerr << "--help`\n";
  return kBadUsage;
}

int Main(int argc, char** argv) {
  CLI::App app("Madang, a server-authoritative backend for online RPGs and party games", "madang");
  app.set_version_flag("--version", MADANG_VERSION);
  app.require_subcommand(0, 1);
  app.footer(kDetails);
  const std::vector<Command> commands = AllCommands();
  for (const Command& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
    subcommand.footer(command.details);
    for (const Flag& flag : command.flags) Declare(subcommand, flag);
  }
  try {
    app.parse(argc, argv);
    for (const Command& command : commands) {
      if (app.got_subcommand(command.name)) return Run(*app.get_subcommand(command.name), command);
    }
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    return Complain(app, error);
  }
  std::cerr << app.help();
  return kBadUsage;
}

}  // namespace
}  // namespace madang::cli

int main(int argc, char** argv) {
  // A peer that hangs up is a failed write, not the end of the process.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return madang::cli::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "madang: " << error.what() << '\n';
    return madang::cli::kFailure;
  }
}
