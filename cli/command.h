// A subcommand of `madang`, as plain data. Only main.cc knows the parsing library.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace madang::cli {

struct Flag {
  // "--max-players" is an option, which MADANG_MAX_PLAYERS sets where the command line does not; a
  // list's variable is split at colons. A name without dashes is a positional argument.
  std::string name;
  // Holds the default, and receives the value.
  std::variant<bool*, int*, std::optional<int>*, std::string*, std::filesystem::path*,
               std::vector<std::filesystem::path>*>
      target;
  std::string help;
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  // Ends its help: what the flags do not say, and examples.
  std::string details;
  // Their targets must live as long as `run`: let it own them.
  std::vector<Flag> flags;
  // Returns the exit code. A failure is printed as one sentence, and the code is 1.
  std::function<absl::StatusOr<int>()> run;
};

}  // namespace madang::cli
