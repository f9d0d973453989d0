#include "services/room/loop/loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <chrono>
#include <utility>

#include "libs/telemetry/health.h"

namespace madang::room {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;

constexpr int kMaxPeriodsBehind = 5;

void Repeat(std::unique_ptr<asio::steady_timer> timer, Clock::duration period, Loop::Task task) {
  asio::steady_timer& next = *timer;
  next.expires_at(std::max(next.expiry() + period, Clock::now() - kMaxPeriodsBehind * period));
  next.async_wait([timer = std::move(timer), period, task = std::move(task)](auto) mutable {
    task();
    Repeat(std::move(timer), period, std::move(task));
  });
}

}  // namespace

Loop::Loop() : context_(std::make_unique<asio::io_context>(/*concurrency_hint=*/1)) {}

Loop::~Loop() { Stop(); }

void Loop::Start(absl::Duration stuck_after) {
  thread_ = std::thread([this, stuck_after] {
    const auto keep_running = asio::make_work_guard(*context_);
    Heartbeat heartbeat(Probe::kLive, "the room's loop is stuck", stuck_after);
    Every(stuck_after / 10, [&heartbeat] { heartbeat.Beat(); });
    context_->run();
  });
}

void Loop::Stop() {
  context_->stop();
  if (thread_.joinable()) thread_.join();
}

void Loop::Post(Task task) { asio::post(*context_, std::move(task)); }

void Loop::After(absl::Duration delay, Task task) {
  auto timer = std::make_unique<asio::steady_timer>(*context_, absl::ToChronoNanoseconds(delay));
  asio::steady_timer& waiting = *timer;
  waiting.async_wait([timer = std::move(timer), task = std::move(task)](auto) mutable { task(); });
}

void Loop::Every(absl::Duration period, Task task) {
  Repeat(std::make_unique<asio::steady_timer>(*context_, Clock::now()),
         absl::ToChronoNanoseconds(period), std::move(task));
}

absl::Time SteadyNow() {
  return absl::UnixEpoch() + absl::FromChrono(Clock::now().time_since_epoch());
}

}  // namespace madang::room
