// Which node has which room, kept in Redis under leases. It only routes: when it is lost or wrong,
// players who would have met are in different rooms for a while, and nothing worse.
//
// A topic is something to ask for, such as a map. Its slots are the rooms that answer to it.
// Calls reach Redis in order, off the loop. Used on the loop only.

#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libs/base/batcher.h"
#include "libs/base/ids.h"
#include "libs/redis/connection.h"
#include "libs/roster/roster.h"
#include "services/room/loop/loop.h"

namespace madang::room {

enum class Door : uint8_t { kOpen, kShut, kGone };

struct Listing {
  std::string topic;
  std::string slot;
  Door door = Door::kOpen;
};

struct Search {
  std::string topic;
  PlayerId player;
  // Who gets a new slot if none is open. With none, no slot is made.
  std::string candidate;
  // Whether a new slot takes the lowest free number, or else its node's id.
  bool numbered = false;
  // Nodes whose slots are passed over.
  std::vector<std::string> refusing;
};

// What a match room leaves with its slot, for the node that opens it again.
struct Bequest {
  std::string note;
  uint32_t rounds_begun = 0;
  size_t players = 0;
};

struct Found {
  std::string slot;
  // None where the slot is this node's.
  std::optional<roster::Node> node;
  Bequest bequest;
};

class Directory {
 public:
  Directory(Loop& loop, redis::Address redis, std::string node_id);

  // The topic's first open slot, or a new one. A player whom a search has sent to this node is not
  // sent on by the next, however the nodes disagree.
  void Find(Search search, Done<absl::StatusOr<std::optional<Found>>> done);

  // Lists this node's slots for one lease. Tells for each whether another node had it first.
  void Publish(std::vector<Listing> listings, Done<absl::StatusOr<std::vector<bool>>> done);

  // Gives one of this node's slots to `heir`.
  void Bequeath(const Listing& listing, const std::string& heir, const Bequest& bequest,
                Done<absl::Status> done);

 private:
  struct Job {
    std::string script;
    std::vector<std::string> arguments;
    Done<absl::StatusOr<redis::Reply>> done;
  };

  void Run(absl::string_view script, std::vector<std::string> arguments,
           Done<absl::StatusOr<redis::Reply>> done);
  void RunBatch(std::vector<Job>& jobs);

  Loop& loop_;
  const std::string node_id_;
  redis::Connection redis_;
  Batcher<Job> jobs_;
};

}  // namespace madang::room
