// Runs the built `madang` command, as a user would.

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "libs/local/stack.h"
#include "libs/process/child.h"

namespace madang::test {

std::filesystem::path MadangProgram();

// `madang` with `arguments`, its output captured.
process::Command MadangCommand(const std::vector<std::string>& arguments);

// Runs it to its end: RunMadang({"audit", "--data", data}).exit_code.
process::Finished RunMadang(const std::vector<std::string>& arguments);

// Starts a command that runs `madang dev`, and returns once it has printed `ready`. Throws, with
// what it printed, if it ends first.
std::unique_ptr<process::Child> StartUntilReady(const process::Command& command);

// Starts a stack of the built command on free ports: StartStack({.data = folder.path()}). Throws
// on failure.
std::unique_ptr<local::Stack> StartStack(local::StackOptions options);

}  // namespace madang::test
