#include "libs/redis/pubsub.h"

#include <absl/time/clock.h>

#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/telemetry/log.h"

namespace madang::redis {
namespace {

// How soon a subscriber notices that it should stop, and tries again after a failure.
constexpr absl::Duration kWakeInterval = absl::Milliseconds(100);
// A cut network sends no goodbye, so a subscription that has been silent this long is made anew.
constexpr absl::Duration kLongestSilence = absl::Seconds(5);

}  // namespace

Publisher::Publisher(Address address, std::string channel)
    : connection_(std::move(address)),
      channel_(std::move(channel)),
      batcher_({.max_waiting_per_lane = 1024, .max_batch = 1024},
               [this](size_t /*lane*/, std::vector<std::string>& messages) {
                 for (const std::string& message : messages) {
                   if (!connection_.Command({"PUBLISH", channel_, message}).ok()) break;
                 }
               }) {}

void Publisher::Publish(std::string message) {
  static_cast<void>(batcher_.Submit(PlayerId(), message));
}

Subscriber::Subscriber(Address address, std::string channel, Handlers handlers)
    : address_(std::move(address)),
      channel_(std::move(channel)),
      handlers_(std::move(handlers)),
      thread_([this](const std::stop_token& stop) { Work(stop); }) {}

void Subscriber::Work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const absl::Status status = Listen(stop);
    if (status.ok()) continue;
    if (!std::exchange(outage_logged_, true)) {
      Log(LogLevel::kWarning, "notices are delayed", {{"channel", channel_}, {"cause", status}});
    }
    absl::SleepFor(kWakeInterval);
  }
}

absl::Status Subscriber::Listen(const std::stop_token& stop) {
  Connection connection(address_);
  RETURN_IF_ERROR(connection.Command({"SUBSCRIBE", channel_}).status());
  if (std::exchange(outage_logged_, false)) {
    Log(LogLevel::kInfo, "notices are back", {{"channel", channel_}});
  }
  if (handlers_.on_subscribed) handlers_.on_subscribed();

  absl::Time last_heard = absl::Now();
  while (!stop.stop_requested() && absl::Now() - last_heard < kLongestSilence) {
    ASSIGN_OR_RETURN(const std::optional<Reply> push, connection.Receive(kWakeInterval));
    // A message is the word "message", the channel and the text.
    if (!push || push->elements.size() != 3 || !push->elements[2].text) continue;
    last_heard = absl::Now();
    handlers_.on_message(*push->elements[2].text);
  }
  return absl::OkStatus();
}

}  // namespace madang::redis
