// One server process of a local stack, which can be ended and started again at the same address.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include <filesystem>
#include <memory>
#include <string>

#include "libs/process/child.h"

namespace madang::local {

// Use each Part from one thread at a time. The process dies with its Part, and with this process.
class Part {
 public:
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  // Returns once the server answers. Does nothing if it runs already.
  virtual absl::Status Start() = 0;
  // Asks for a clean shutdown, and waits for it.
  void Stop();
  // Ends it with SIGKILL, as a crash would.
  void Kill();
  // SIGSTOP freezes it and SIGCONT thaws it. For PostgreSQL that holds up only new connections.
  void Signal(int signal);

  bool Running() { return child_ != nullptr && child_->Running(); }
  // The latest process, or 0 before the first start.
  pid_t pid() const { return child_ != nullptr ? child_->pid() : 0; }
  const std::string& name() const { return name_; }
  // What clients connect to.
  const std::string& address() const { return address_; }

 protected:
  // What the server prints is added to `log`, or shares our streams if that is empty.
  Part(std::string name, std::string address, std::filesystem::path log, int stop_signal);

  // Starts `command`, and waits until `answers` holds or the process has ended.
  absl::Status Launch(process::Command command, absl::FunctionRef<bool()> answers);

 private:
  std::string name_;
  std::string address_;
  std::filesystem::path log_;
  int stop_signal_;
  std::unique_ptr<process::Child> child_;
};

}  // namespace madang::local
