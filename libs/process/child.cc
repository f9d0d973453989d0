#include "libs/process/child.h"

#include <absl/strings/ascii.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <future>

#include "libs/base/batcher.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::process {
namespace {

// Everything that the child needs, made beforehand: after fork it must not allocate.
struct Launch {
  const Command& command;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  int out = STDOUT_FILENO;
  int err = STDERR_FILENO;
  pid_t parent = getpid();
};

std::vector<char*> Pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> EnvironmentWith(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string text = *entry;
    if (!changes.contains(text.substr(0, text.find('=')))) entries.push_back(std::move(text));
  }
  for (const auto& [name, value] : changes) entries.push_back(absl::StrCat(name, "=", value));
  return entries;
}

bool Become(User user) {
  return setgroups(0, nullptr) == 0 && setgid(user.gid) == 0 && setuid(user.uid) == 0;
}

// Runs in the child. Returns only on failure, with errno set.
void Execute(const Launch& launch) {
  const Command& command = launch.command;
  setsid();
  // A shell leaves these ignored in background jobs, and exec would pass that on.
  for (const int number : {SIGINT, SIGQUIT, SIGTERM, SIGPIPE}) signal(number, SIG_DFL);
  if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) return;
  if (dup2(launch.out, STDOUT_FILENO) < 0 || dup2(launch.err, STDERR_FILENO) < 0) return;
  if (command.inherit && fcntl(*command.inherit, F_SETFD, 0) != 0) return;
  if (command.user && !Become(*command.user)) return;
  if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) return;
  // A change of user clears the death signal, so it is set last. The parent may be gone by now.
  if (prctl(PR_SET_PDEATHSIG, command.death_signal) != 0 || getppid() != launch.parent) return;
  execvpe(launch.arguments[0], launch.arguments.data(), launch.environment.data());
}

absl::StatusOr<pid_t> Fork(const Launch& launch) {
  const std::string action = "run " + launch.command.arguments[0];
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError(action, errno);
  const Descriptor failure(ends[0]);
  const pid_t pid = fork();
  int error = errno;
  if (pid == 0) {
    Execute(launch);
    error = errno;
    _exit(write(ends[1], &error, sizeof error) > 0 ? 127 : 126);
  }
  close(ends[1]);
  if (pid < 0) return SystemError(action, error);
  // A successful exec closes the pipe with nothing written.
  if (TEMP_FAILURE_RETRY(read(failure.get(), &error, sizeof error)) == 0) return pid;
  waitpid(pid, nullptr, 0);
  if (error == ENOENT) {
    return Refuse(REASON_UNAVAILABLE, "cannot ", action, ": install it, or add its folder to PATH");
  }
  return SystemError(action, error);
}

// Linux sends the death signal when the forking thread ends, not the process. So one thread, which
// never ends, does all the forking.
absl::StatusOr<pid_t> ForkFromLastingThread(const Launch& launch) {
  using Job = std::packaged_task<absl::StatusOr<pid_t>()>;
  static auto& forker = *new Batcher<Job>({}, [](size_t, std::vector<Job>& jobs) {
    for (Job& job : jobs) job();
  });
  Job job([&launch] { return Fork(launch); });
  auto result = job.get_future();
  CHECK(forker.Submit(PlayerId(), job));
  return result.get();
}

// A file in memory never fills up and blocks the child, as an unread pipe would.
Descriptor NewCapture() {
  Descriptor file(memfd_create("output", MFD_CLOEXEC));
  fcntl(file.get(), F_SETFL, O_APPEND);
  return file;
}

std::string ReadCapture(const Descriptor& file) {
  std::string text;
  std::array<char, 4096> block{};
  ssize_t size = 0;
  while ((size = pread(file.get(), block.data(), block.size(), std::ssize(text))) > 0) {
    text.append(block.data(), size);
  }
  return text;
}

}  // namespace

std::optional<User> FindUser(const std::string& name) {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> strings{};
  getpwnam_r(name.c_str(), &entry, strings.data(), strings.size(), &found);
  if (found == nullptr) return std::nullopt;
  return User{entry.pw_uid, entry.pw_gid};
}

absl::StatusOr<std::unique_ptr<Child>> Child::Start(const Command& command) {
  CHECK(!command.arguments.empty());
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = EnvironmentWith(command.environment);
  Launch launch{command, Pointers(arguments), Pointers(environment)};

  std::unique_ptr<Child> child(new Child);
  child->death_signal_ = command.death_signal;
  if (command.output) {
    launch.out = launch.err = *command.output;
  } else if (command.capture) {
    child->out_ = NewCapture();
    child->err_ = NewCapture();
    launch.out = child->out_.get();
    launch.err = child->err_.get();
  }
  ASSIGN_OR_RETURN(child->pid_, ForkFromLastingThread(launch));
  return child;
}

Child::~Child() {
  if (pid_ != 0) Stop(death_signal_);
}

void Child::Signal(int signal) {
  // Until it is reaped, the pid cannot pass to another process.
  if (!exit_code_) kill(pid_, signal);
}

std::optional<int> Child::Wait(absl::Duration limit) {
  int status = 0;
  if (!exit_code_ && WaitUntil([&] { return waitpid(pid_, &status, WNOHANG) != 0; }, limit)) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return exit_code_;
}

int Child::Stop(int signal, absl::Duration patience) {
  Signal(signal);
  Signal(SIGCONT);  // A paused child could not act on it.
  if (!Wait(patience)) Signal(SIGKILL);
  return Wait().value_or(0);
}

std::string Child::out() const { return ReadCapture(out_); }
std::string Child::err() const { return ReadCapture(err_); }

absl::StatusOr<Finished> Run(Command command, absl::Duration limit) {
  command.capture = true;
  ASSIGN_OR_RETURN(const auto child, Child::Start(command));
  const std::optional<int> exit_code = child->Wait(limit);
  if (!exit_code) {
    return Refuse(REASON_UNAVAILABLE, command.arguments[0], " did not end within ",
                  absl::FormatDuration(limit), ": ", child->out(), child->err());
  }
  return Finished{*exit_code, child->out(), child->err()};
}

absl::StatusOr<std::string> OutputOf(const Command& command) {
  ASSIGN_OR_RETURN(Finished finished, Run(command));
  if (finished.exit_code != 0) {
    return Refuse(REASON_UNAVAILABLE, command.arguments[0], " ended with code ", finished.exit_code,
                  ": ", absl::StripAsciiWhitespace(finished.err));
  }
  return std::move(finished.out);
}

}  // namespace madang::process
