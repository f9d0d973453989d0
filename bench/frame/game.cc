#include "bench/frame/game.h"

#include <fstream>

#include "libs/base/status_macros.h"
#include "libs/local/folders.h"
#include "libs/process/child.h"
#include "libs/process/system.h"

namespace madang::bench {

namespace fs = std::filesystem;

fs::path MadangCommand() { return process::ThisProgram().replace_filename("madang"); }

absl::StatusOr<std::unique_ptr<GameFolder>> GameFolder::Make(const Options& options,
                                                             const ContentFiles& content) {
  ASSIGN_OR_RETURN(const fs::path path, local::MakeUniqueFolder(options.scratch, std::nullopt));
  std::unique_ptr<GameFolder> folder(new GameFolder(fs::absolute(path)));
  // Root runs PostgreSQL as another user, who must be able to pass through.
  fs::permissions(path, fs::perms::others_exec, fs::perm_options::add);

  fs::create_directory(folder->content());
  for (const auto& [name, text] : content) {
    if (!(std::ofstream(folder->content() / name) << text << std::flush)) {
      return process::SystemError("write " + name, errno);
    }
  }
  return folder;
}

GameFolder::~GameFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

absl::StatusOr<std::unique_ptr<Game>> Game::Start(const Options& options,
                                                  const ContentFiles& content,
                                                  local::StackOptions stack) {
  std::unique_ptr<Game> game(new Game());
  ASSIGN_OR_RETURN(game->folder_, GameFolder::Make(options, content));
  stack.flags.insert(stack.flags.begin(), {"--log-level", "warning"});
  stack.program = MadangCommand();
  stack.data = game->folder() / "data";
  stack.content = {game->folder_->content()};
  ASSIGN_OR_RETURN(game->stack_, local::Stack::Start(std::move(stack)));
  return game;
}

absl::Status Game::Audit() const {
  return process::OutputOf({.arguments = {MadangCommand(), "audit", "--data", stack_->data()}})
      .status();
}

}  // namespace madang::bench
