#include "clients/cpp/link.h"

#include <utility>

namespace madang::client {

absl::StatusOr<std::optional<std::string>> Link::Read(absl::Time deadline) {
  const absl::MutexLock lock(&mutex_);
  const auto has_news = [this] { return !inbox_.empty() || !ended_.ok(); };
  if (!mutex_.AwaitWithDeadline(absl::Condition(&has_news), deadline)) return std::nullopt;
  if (inbox_.empty()) return ended_;
  std::string message = std::move(inbox_.front());
  inbox_.pop_front();
  return message;
}

void Link::SetReading(bool reading) {
  {
    const absl::MutexLock lock(&mutex_);
    reading_ = reading;
    if (!reading || !std::exchange(stalled_, false)) return;
  }
  StartReading();
}

void Link::Received(std::string message) {
  {
    const absl::MutexLock lock(&mutex_);
    inbox_.push_back(std::move(message));
    stalled_ = !reading_;
    if (stalled_) return;
  }
  StartReading();
}

void Link::Ended(absl::Status why) {
  const absl::MutexLock lock(&mutex_);
  ended_.Update(std::move(why));
}

}  // namespace madang::client
