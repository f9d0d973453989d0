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

// The one that lies beside this program.
std::filesystem::path MadangCommand();

// A scratch folder with the files in its `content`. It is removed with this.
class GameFolder {
 public:
  static absl::StatusOr<std::unique_ptr<GameFolder>> Make(const Options& options,
                                                          const ContentFiles& content);

  GameFolder(const GameFolder&) = delete;
  GameFolder& operator=(const GameFolder&) = delete;
  ~GameFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path content() const { return path_ / "content"; }

 private:
  explicit GameFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

class Game {
 public:
  // Of `stack`, the caller sets only `services` and `flags`.
  static absl::StatusOr<std::unique_ptr<Game>> Start(const Options& options,
                                                     const ContentFiles& content,
                                                     local::StackOptions stack = {});

  local::Stack& stack() { return *stack_; }
  // For a workload's own files.
  const std::filesystem::path& folder() const { return folder_->path(); }

  // Ends the stack, and keeps the folder.
  void Stop() { stack_.reset(); }

  // Runs `madang audit`.
  absl::Status Audit() const;

 private:
  Game() = default;

  // The stack stops before its folder goes.
  std::unique_ptr<GameFolder> folder_;
  std::unique_ptr<local::Stack> stack_;
};

}  // namespace madang::bench
