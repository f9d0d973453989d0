// Everything that the node asks of the quest and inventory services.
//
// The outbox gives each request its id, sends each player's requests one at a time in order, and
// repeats them through outages. It outlives seats, so leaving loses nothing. It does not outlive
// the process, which is safe because players are shown only what the services have stored.
// Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/time/time.h>

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>

#include "libs/base/ids.h"
#include "services/room/backend/courier.h"
#include "services/room/loop/loop.h"

namespace madang::room {

// How long a player is kept waiting in an outage.
inline constexpr absl::Duration kPatience = absl::Seconds(5);

class Outbox {
 public:
  using Finished = Done<const Outcome&>;

  // `node_id` must differ from that of every other process, past or present. `observe` sees every
  // final outcome before its own callback does.
  Outbox(Loop& loop, const Services& services, std::string node_id,
         std::function<void(const Outcome&)> observe);

  // For what has happened in the game: is repeated until the service has stored an outcome. Fills
  // in the player, and the request id unless there is one. Takes no account of HasSpace.
  void Record(const PlayerId& player, BackendRequest request, Finished done = nullptr);

  // For what a player waits for: as Record, but ends with UNAVAILABLE when an outage lasts, and
  // with BUSY where there is no room.
  void Ask(const PlayerId& player, BackendRequest request, Finished done);

  // Ends when the player's earlier requests have, or with UNAVAILABLE in an outage that outlasts
  // `patience`.
  void AfterDrain(const PlayerId& player, absl::Duration patience, Finished done);

  // Whether the player may begin something that will need Record. This is the outbox's bound: what
  // was begun is always taken, so that no kill or result is ever dropped.
  bool HasSpace(const PlayerId& player) const;
  bool HasSpaceForAnyone() const;

  // Whether an event for entering `place` is still waiting.
  bool WillReportEntry(const PlayerId& player, PlaceId place) const;

  bool empty() const { return queues_.empty(); }

 private:
  struct Entry {
    std::optional<BackendRequest> request;
    absl::Time give_up_at;
    Finished done;
  };

  void Push(const PlayerId& player, Entry entry);
  void SendFirst(const PlayerId& player);
  void Attempted(const Outcome& outcome);
  void Retry(const Outcome& outage);
  void Finish(Entry entry, const Outcome& outcome);

  Loop& loop_;
  const std::string node_id_;
  const std::function<void(const Outcome&)> observe_;
  // No queue is empty, and the first of each is being sent or waits for its next attempt.
  absl::flat_hash_map<PlayerId, std::list<Entry>> queues_;
  size_t size_ = 0;
  uint64_t requests_made_ = 0;
  Courier courier_;
};

}  // namespace madang::room
