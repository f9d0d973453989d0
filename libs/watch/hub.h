// Serves a service's Watch streams: sends each added player's state, and again when it changes.
//
// A state is always read from the service's Source. Three things only say when to read it: a commit
// in this process, a Redis notice from another, and a poll of all watched versions, which catches
// whatever Redis lost. Streams stay open through an outage of either store. Thread-safe.
//
// To shut down: Stop the hub, shut the gRPC server down, and then destroy the hub.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/time/time.h>

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "libs/base/batcher.h"
#include "libs/base/ids.h"
#include "libs/redis/pubsub.h"
#include "libs/watch/stream.h"

namespace madang::watch {

// A notice names players whose state has changed.
inline constexpr char kInventoryChannel[] = "madang:changed:inventory";
inline constexpr char kQuestChannel[] = "madang:changed:quest";

// Both block, on the hub's one thread, and answer for each of up to 256 players in order. After a
// failure they are called again.
struct Source {
  std::function<absl::StatusOr<std::vector<int64_t>>(const std::vector<PlayerId>&)> read_versions;
  // Every watcher of `players[i]` has been sent version `since[i]` or a later one, so a response
  // may leave out what has not changed since. -1 asks for the whole.
  std::function<absl::StatusOr<std::vector<State>>(const std::vector<PlayerId>& players,
                                                   const std::vector<int64_t>& since)>
      read_states;
};

struct HubOptions {
  redis::Address redis;
  // The service's own channel, on which the hub publishes and listens.
  std::string channel;
  // Those of other services whose changes show in this one's states.
  std::vector<std::string> other_channels;
  absl::Duration poll_interval = absl::Seconds(2);
  size_t max_players_per_stream = 10'000;
};

class Hub {
 public:
  Hub(HubOptions options, Source source);
  ~Hub();

  // Call after a commit. Tells the watchers here and in other processes, and never blocks.
  void Changed(std::span<const PlayerId> players);

  // Sends every watched player's whole state again, whatever its version. For new content.
  void ResendAll();

  // Ends every stream, and any opened later, with REASON_SHUTTING_DOWN, and stops using the Source.
  void Stop();

  // For the reactor in serve.h. A stream is used from Open until Close.
  void Open(Stream& stream);
  void Update(Stream& stream, std::span<const PlayerId> add, std::span<const PlayerId> remove);
  void OnWritten(Stream& stream, bool ok);
  void End(Stream& stream, absl::Status status);
  void Close(Stream& stream);

 private:
  struct Audience {
    absl::flat_hash_set<Stream*> streams;
    int64_t version = -1;
  };

  void Announce(const std::vector<std::string>& lines);
  void OnNotice(absl::string_view notice);
  void PollSoon();
  void MarkStale(std::span<const PlayerId> players);
  void Leave(Stream& stream, const PlayerId& player);
  int64_t SentToAll(const PlayerId& player) const;

  // On the hub's thread. They let go of the lock while they read.
  void Work();
  void Poll(std::unique_lock<std::mutex>& lock);
  bool RefreshStale(std::unique_lock<std::mutex>& lock);

  const HubOptions options_;
  const Source source_;
  // Opens each of this hub's notices, so that it can skip their echo.
  const std::string signature_;

  std::mutex mutex_;
  std::condition_variable wake_;
  absl::flat_hash_set<Stream*> streams_;
  absl::flat_hash_map<PlayerId, Audience> audiences_;
  absl::flat_hash_set<PlayerId> stale_;
  uint64_t next_read_ = 0;
  absl::Time next_poll_;
  bool stopping_ = false;

  redis::Publisher publisher_;
  // Of the changed players that are yet to be announced.
  Batcher<std::string> notices_;
  std::list<redis::Subscriber> subscribers_;
  std::jthread thread_;
};

}  // namespace madang::watch
