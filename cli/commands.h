// Every subcommand. Each is defined in the file of its name.

#pragma once

#include <vector>

#include "cli/command.h"

namespace madang::cli {

std::vector<Command> AllCommands();

}  // namespace madang::cli
