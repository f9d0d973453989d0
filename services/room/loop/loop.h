// The one thread that owns all of a room process's state. Other threads reach it only by Post.

#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/time/time.h>

#include <memory>
#include <thread>

namespace boost::asio {
class io_context;
}  // namespace boost::asio

namespace madang::room {

// How work that left the loop comes back to it. It is called once, on the loop.
template <typename Result>
using Done = absl::AnyInvocable<void(Result)>;

class Loop {
 public:
  using Task = absl::AnyInvocable<void()>;

  Loop();
  ~Loop();

  // The process counts as not alive once the loop has been held up for `stuck_after`.
  void Start(absl::Duration stuck_after = absl::Seconds(30));

  // Returns when the thread has ended. Tasks that have not run by then never do.
  void Stop();

  // Runs `task` on the loop, after those posted before it. Thread-safe.
  void Post(Task task);

  // Runs `task` once, after `delay`.
  void After(absl::Duration delay, Task task);

  // Runs `task` every `period` without drift. A short stall is made up for; a long one is skipped.
  void Every(absl::Duration period, Task task);

  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
  std::thread thread_;
};

// A clock for deadlines and rates, which changes to the system's time do not move.
absl::Time SteadyNow();

}  // namespace madang::room
