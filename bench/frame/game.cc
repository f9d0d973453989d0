#include "bench/frame/game.h"

#include <fstream>

#include "libs/base/status_macros.h"
#include "libs/local/folders.h"
#include "libs/process/child.h"
#include "libs/process/system.h"

namespace madang::bench {
namespace {

namespace fs = std::filesystem;

fs::path MadangCommand() { return process::ThisProgram().replace_filename("madang"); }

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> Game::Start(const Options& options,
                                                  const ContentFiles& content,
                                                  local::StackOptions stack) {
  ASSIGN_OR_RETURN(const fs::path folder, local::MakeUniqueFolder(options.scratch, std::nullopt));
  std::unique_ptr<Game> game(new Game(folder));
  // Root runs PostgreSQL as another user, who must be able to pass through.
  fs::permissions(folder, fs::perms::others_exec, fs::perm_options::add);

  fs::create_directory(folder / "content");
  for (const auto& [name, text] : content) {
    if (!(std::ofstream(folder / "content" / name) << text << std::flush)) {
      return process::SystemError("write " + name, errno);
    }
  }
  stack.flags.insert(stack.flags.begin(), {"--log-level", "warning"});
  stack.program = MadangCommand();
  stack.data = folder / "data";
  stack.content = {folder / "content"};
  ASSIGN_OR_RETURN(game->stack_, local::Stack::Start(std::move(stack)));
  return game;
}

Game::~Game() {
  stack_.reset();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

absl::Status Game::Audit() const {
  return process::OutputOf({.arguments = {MadangCommand(), "audit", "--data", stack_->data()}})
      .status();
}

}  // namespace madang::bench
