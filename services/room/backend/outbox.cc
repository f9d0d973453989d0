#include "services/room/backend/outbox.h"

#include <algorithm>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/telemetry/log.h"
#include "libs/telemetry/metrics.h"

namespace madang::room {
namespace {

constexpr size_t kMaxPerPlayer = 128;
constexpr size_t kMaxInAll = 100'000;
constexpr absl::Duration kRetryPause = absl::Milliseconds(250);

void ReportDepth(size_t size) {
  static auto& depth = QueueDepthMetric("outbox");
  depth.Set(static_cast<double>(size));
}

}  // namespace

Outbox::Outbox(Loop& loop, const Services& services, std::string node_id,
               std::function<void(const Outcome&)> observe)
    : loop_(loop),
      node_id_(std::move(node_id)),
      observe_(std::move(observe)),
      courier_(loop, services, [this](const Outcome& outcome) { Attempted(outcome); }) {}

void Outbox::Record(const PlayerId& player, BackendRequest request, Finished done) {
  Push(player, {std::move(request), absl::InfiniteFuture(), std::move(done)});
}

void Outbox::Ask(const PlayerId& player, BackendRequest request, Finished done) {
  if (!HasSpace(player)) {
    return done({.player = player, .status = Refuse(REASON_BUSY, "earlier requests still wait")});
  }
  Push(player, {std::move(request), SteadyNow() + kPatience, std::move(done)});
}

void Outbox::AfterDrain(const PlayerId& player, absl::Duration patience, Finished done) {
  Push(player, {std::nullopt, SteadyNow() + patience, std::move(done)});
}

bool Outbox::HasSpace(const PlayerId& player) const {
  const auto queue = queues_.find(player);
  return HasSpaceForAnyone() && (queue == queues_.end() || queue->second.size() < kMaxPerPlayer);
}

bool Outbox::HasSpaceForAnyone() const { return size_ < kMaxInAll; }

bool Outbox::WillReportEntry(const PlayerId& player, PlaceId place) const {
  const auto queue = queues_.find(player);
  return queue != queues_.end() && std::ranges::any_of(queue->second, [&](const Entry& entry) {
           const auto* event = entry.request ? get_if<quest::v1::Event>(&*entry.request) : nullptr;
           return event && event->has_enter() && event->enter().place_id() == place.value();
         });
}

void Outbox::Push(const PlayerId& player, Entry entry) {
  const auto address = [&](auto& request) {
    request.set_player_id(player.value());
    if constexpr (requires { request.request_id(); }) {
      if (!request.request_id().empty()) return;
      request.set_request_id(absl::StrCat("room:", node_id_, ":", ++requests_made_));
    }
  };
  if (entry.request) std::visit(address, *entry.request);
  std::list<Entry>& queue = queues_[player];
  queue.push_back(std::move(entry));
  ReportDepth(++size_);
  if (queue.size() == 1) SendFirst(player);
}

void Outbox::SendFirst(const PlayerId& player) {
  const std::list<Entry>& queue = queues_.at(player);
  if (queue.empty()) {
    queues_.erase(player);
  } else if (queue.front().request) {
    courier_.Send(*queue.front().request);
  } else {
    loop_.Post([this, player] { Attempted({.player = player}); });
  }
}

void Outbox::Attempted(const Outcome& outcome) {
  if (absl::IsUnavailable(outcome.status)) {
    return loop_.After(kRetryPause, [this, outcome] { Retry(outcome); });
  }
  std::list<Entry>& queue = queues_.at(outcome.player);
  Entry entry = std::move(queue.front());
  queue.pop_front();
  SendFirst(outcome.player);
  Finish(std::move(entry), outcome);
}

void Outbox::Retry(const Outcome& outage) {
  const absl::Time now = SteadyNow();
  std::list<Entry>& queue = queues_.at(outage.player);
  std::list<Entry> given_up;
  for (auto next = queue.begin(); next != queue.end();) {
    const auto entry = next++;
    if (entry->give_up_at <= now) given_up.splice(given_up.end(), queue, entry);
  }
  SendFirst(outage.player);
  for (Entry& entry : given_up) Finish(std::move(entry), outage);
}

// Callbacks may push again, so the queue is in order before they run.
void Outbox::Finish(Entry entry, const Outcome& outcome) {
  ReportDepth(--size_);
  observe_(outcome);
  if (entry.done) {
    entry.done(outcome);
  } else if (!outcome.status.ok()) {
    Log(LogLevel::kWarning, "a service refused what happened in a room",
        {{"player", outcome.player.value()}, {"cause", outcome.status}});
  }
}

}  // namespace madang::room
