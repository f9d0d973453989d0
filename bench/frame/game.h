// A whole stack that runs generated content, in a folder that is removed with it.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "bench/frame/workload.h"
#include "libs/local/stack.h"

namespace madang::bench {

// Ordinary content files: their text, by name.
using ContentFiles = std::map<std::string, std::string>;

class Game {
 public:
  // Of `stack`, the caller sets only `services` and `flags`. The `madang` command is the one that
  // lies beside this program.
  static absl::StatusOr<std::unique_ptr<Game>> Start(const Options& options,
                                                     const ContentFiles& content,
                                                     local::StackOptions stack = {});

  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  local::Stack& stack() { return *stack_; }
  // For a workload's own files.
  const std::filesystem::path& folder() const { return folder_; }

  // Runs `madang audit`.
  absl::Status Audit() const;

 private:
  explicit Game(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::filesystem::path folder_;
  std::unique_ptr<local::Stack> stack_;
};

}  // namespace madang::bench
