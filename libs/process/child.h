// Child processes that never outlive this one, even when it is killed with SIGKILL.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>
#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libs/process/descriptor.h"

namespace madang::process {

struct User {
  uid_t uid = 0;
  gid_t gid = 0;
};

std::optional<User> FindUser(const std::string& name);

struct Command {
  // The program, which is looked up in PATH unless it has a slash, and its arguments.
  std::vector<std::string> arguments;
  // Added to this process's variables, or replacing them.
  std::map<std::string, std::string> environment;
  // Empty for this process's working folder.
  std::filesystem::path folder;
  // Only root can name one.
  std::optional<User> user;
  // Whether to keep what the child prints for out() and err(). Otherwise it shares our streams.
  bool capture = false;
  // What the child gets when this process, or its Child, goes away.
  int death_signal = SIGKILL;
  // A descriptor that the child keeps open, such as a lock.
  std::optional<int> inherit;
  // If set, both output streams go to this descriptor.
  std::optional<int> output;
};

// A child has no input and its own session, so a terminal's Ctrl-C reaches only the parent, which
// can then stop its children in order. Use each Child from one thread at a time.
class Child {
 public:
  static absl::StatusOr<std::unique_ptr<Child>> Start(const Command& command);

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t pid() const { return pid_; }

  // Does nothing once the child has ended.
  void Signal(int signal);

  // The exit code, or 128 plus the signal that ended it. Nothing if it still runs after `limit`.
  std::optional<int> Wait(absl::Duration limit = absl::InfiniteDuration());
  bool Running() { return !Wait(absl::ZeroDuration()).has_value(); }

  // Sends `signal`, and SIGKILL if the child still runs after `patience`. Returns as Wait does.
  int Stop(int signal = SIGTERM, absl::Duration patience = absl::Seconds(30));

  // What a captured child has printed so far.
  std::string out() const;
  std::string err() const;

 private:
  Child() = default;

  pid_t pid_ = 0;
  int death_signal_ = SIGKILL;
  std::optional<int> exit_code_;
  Descriptor out_;
  Descriptor err_;
};

struct Finished {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// Runs `command` to its end, capturing what it prints. Fails only if it cannot start or is still
// running after `limit`.
absl::StatusOr<Finished> Run(Command command, absl::Duration limit = absl::Minutes(5));

// As Run, but returns the standard output, and any exit code but 0 is a failure.
absl::StatusOr<std::string> OutputOf(const Command& command);

}  // namespace madang::process
