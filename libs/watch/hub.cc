#include "libs/watch/hub.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <absl/time/clock.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/crypto/crypto.h"

namespace madang::watch {
namespace {

constexpr size_t kPlayersPerRead = 256;
constexpr absl::Duration kRetryDelay = absl::Milliseconds(200);
// A notice wakes Redis and every replica, so the commits of a busy one share theirs.
constexpr absl::Duration kPauseBetweenNotices = absl::Milliseconds(10);
// Between the signature and each player of a notice. Player ids hold no control characters.
constexpr char kSeparator[] = "\n";

absl::Status ShuttingDown() { return Refuse(REASON_SHUTTING_DOWN, "the server is stopping"); }

std::vector<std::vector<PlayerId>> InReads(std::vector<PlayerId> players) {
  std::vector<std::vector<PlayerId>> reads;
  for (PlayerId& player : players) {
    if (reads.empty() || reads.back().size() == kPlayersPerRead) reads.emplace_back();
    reads.back().push_back(std::move(player));
  }
  return reads;
}

template <typename Read, typename... More>
auto ReadUnlocked(std::unique_lock<std::mutex>& lock, const Read& read,
                  const std::vector<PlayerId>& players, const More&... more) {
  lock.unlock();
  auto answers = read(players, more...);
  CHECK(!answers.ok() || answers->size() == players.size());
  lock.lock();
  return answers;
}

}  // namespace

Hub::Hub(HubOptions options, Source source)
    : options_(std::move(options)),
      source_(std::move(source)),
      signature_(crypto::RandomId()),
      publisher_(options_.redis, options_.channel),
      notices_(
          {.max_waiting_per_lane = 1024, .max_batch = 1024},
          [this](size_t /*lane*/, const std::vector<std::string>& lines) { Announce(lines); }) {
  const redis::Subscriber::Handlers handlers{
      .on_message = [this](absl::string_view notice) { OnNotice(notice); },
      // Whatever was read before the subscription began may have changed unannounced.
      .on_subscribed = [this] { PollSoon(); }};
  subscribers_.emplace_back(options_.redis, options_.channel, handlers);
  for (const std::string& channel : options_.other_channels) {
    subscribers_.emplace_back(options_.redis, channel, handlers);
  }
  thread_ = std::jthread([this] { Work(); });
}

Hub::~Hub() { Stop(); }

void Hub::Changed(std::span<const PlayerId> players) {
  if (players.empty()) return;
  MarkStale(players);
  std::string lines;
  for (const PlayerId& player : players) absl::StrAppend(&lines, kSeparator, player.value());
  // The poll makes up for a notice that is dropped.
  static_cast<void>(notices_.Submit(PlayerId(), lines));
}

void Hub::Announce(const std::vector<std::string>& lines) {
  publisher_.Publish(signature_ + absl::StrJoin(lines, ""));
  absl::SleepFor(kPauseBetweenNotices);
}

void Hub::ResendAll() {
  const std::lock_guard lock(mutex_);
  for (const auto& [player, audience] : audiences_) {
    for (Stream* stream : audience.streams) stream->Add(player, next_read_);
    stale_.insert(player);
  }
  wake_.notify_one();
}

void Hub::Stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    for (Stream* stream : streams_) stream->End(ShuttingDown());
  }
  wake_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Hub::Open(Stream& stream) {
  const std::lock_guard lock(mutex_);
  streams_.insert(&stream);
  if (stopping_) stream.End(ShuttingDown());
}

void Hub::Update(Stream& stream, std::span<const PlayerId> add, std::span<const PlayerId> remove) {
  const std::lock_guard lock(mutex_);
  for (const PlayerId& player : remove) {
    stream.Remove(player);
    Leave(stream, player);
  }
  for (const PlayerId& player : add) {
    if (stream.players().size() >= options_.max_players_per_stream &&
        !stream.players().contains(player)) {
      return stream.End(Refuse(REASON_LIMIT_EXCEEDED, "a stream may watch at most ",
                               options_.max_players_per_stream, " players"));
    }
    stream.Add(player, next_read_);
    audiences_[player].streams.insert(&stream);
    stale_.insert(player);
  }
  stream.ReadNext();
  wake_.notify_one();
}

void Hub::OnWritten(Stream& stream, bool ok) {
  const std::lock_guard lock(mutex_);
  stream.OnWritten(ok);
}

void Hub::End(Stream& stream, absl::Status status) {
  const std::lock_guard lock(mutex_);
  stream.End(std::move(status));
}

void Hub::Close(Stream& stream) {
  const std::lock_guard lock(mutex_);
  for (const auto& [player, watched] : stream.players()) Leave(stream, player);
  streams_.erase(&stream);
}

void Hub::OnNotice(absl::string_view notice) {
  if (absl::StartsWith(notice, signature_)) return;
  const std::vector<std::string> lines = absl::StrSplit(notice, kSeparator);
  MarkStale(std::vector<PlayerId>(lines.begin() + 1, lines.end()));
}

void Hub::PollSoon() {
  const std::lock_guard lock(mutex_);
  next_poll_ = absl::InfinitePast();
  wake_.notify_one();
}

void Hub::MarkStale(std::span<const PlayerId> players) {
  const std::lock_guard lock(mutex_);
  for (const PlayerId& player : players) {
    if (audiences_.contains(player)) stale_.insert(player);
  }
  if (!stale_.empty()) wake_.notify_one();
}

void Hub::Leave(Stream& stream, const PlayerId& player) {
  const auto audience = audiences_.find(player);
  if (audience == audiences_.end()) return;
  audience->second.streams.erase(&stream);
  if (!audience->second.streams.empty()) return;
  audiences_.erase(audience);
  stale_.erase(player);
}

int64_t Hub::SentToAll(const PlayerId& player) const {
  const auto audience = audiences_.find(player);
  if (audience == audiences_.end()) return -1;
  int64_t oldest = std::numeric_limits<int64_t>::max();
  for (const Stream* stream : audience->second.streams) {
    oldest = std::min(oldest, stream->players().at(player).sent_version);
  }
  return oldest;
}

void Hub::Work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (absl::Now() >= next_poll_) {
      next_poll_ = absl::Now() + options_.poll_interval;
      for (Stream* stream : streams_) stream->Sweep();
      Poll(lock);
    }
    if (!RefreshStale(lock)) {
      wake_.wait_for(lock, absl::ToChronoMilliseconds(kRetryDelay), [this] { return stopping_; });
    } else if (stale_.empty() && !stopping_ && absl::Now() < next_poll_) {
      wake_.wait_for(lock, absl::ToChronoNanoseconds(next_poll_ - absl::Now()));
    }
  }
}

void Hub::Poll(std::unique_lock<std::mutex>& lock) {
  std::vector<PlayerId> watched;
  for (const auto& [player, audience] : audiences_) watched.push_back(player);
  for (const std::vector<PlayerId>& players : InReads(std::move(watched))) {
    const auto versions = ReadUnlocked(lock, source_.read_versions, players);
    if (!versions.ok() || stopping_) return;
    for (size_t index = 0; index < players.size(); ++index) {
      const auto audience = audiences_.find(players[index]);
      if (audience != audiences_.end() && audience->second.version < (*versions)[index]) {
        stale_.insert(players[index]);
      }
    }
  }
}

// Returns false after a failed read, whose players stay stale.
bool Hub::RefreshStale(std::unique_lock<std::mutex>& lock) {
  for (const std::vector<PlayerId>& players : InReads({stale_.begin(), stale_.end()})) {
    std::vector<int64_t> since;
    for (const PlayerId& player : players) {
      stale_.erase(player);
      since.push_back(SentToAll(player));
    }
    const uint64_t read = next_read_++;
    const auto states = ReadUnlocked(lock, source_.read_states, players, since);
    for (size_t index = 0; index < players.size(); ++index) {
      const PlayerId& player = players[index];
      const auto audience = audiences_.find(player);
      if (audience == audiences_.end()) continue;
      if (!states.ok()) {
        stale_.insert(player);
        continue;
      }
      const State& state = (*states)[index];
      audience->second.version = state.version;
      for (Stream* stream : audience->second.streams) stream->Offer(player, state, read);
    }
    if (!states.ok() || stopping_) return false;
  }
  return true;
}

}  // namespace madang::watch
