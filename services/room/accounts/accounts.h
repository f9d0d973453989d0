// What the room service stores about players: their names and last positions, and which
// node has each of them. Answers come in the order of the work. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libs/auth/caller.h"
#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "services/room/accounts/database.h"
#include "services/room/sim/players.h"

namespace madang::room {

struct Whereabouts {
  PlaceId map;
  // None for the map's start.
  std::optional<Cell> cell;

  friend bool operator==(const Whereabouts&, const Whereabouts&) = default;
};

struct Account {
  // The other node that still has a seat for the player. If there is one, nothing was claimed.
  std::string seated_at;
  // Whether the join before this one was on another node, which may still have a seat.
  bool taken_over = false;
  std::string name;
  std::optional<Whereabouts> whereabouts;
  std::optional<sim::Vitals> vitals;
};

// A player whom this node no longer has.
struct Loss {
  PlayerId player;
  absl::Status why;
};

using Losses = absl::StatusOr<std::vector<Loss>>;

class Accounts {
 public:
  Accounts(Database& database, std::string node_id);

  const std::string& node_id() const { return node_id_; }

  // Makes this node the player's only one, unless one of `peers` has a seat for it. An empty `name`
  // keeps the stored one. Refuses as Standing::CheckMayPlay does.
  void Claim(const auth::ProvenPlayer& player, const std::string& name,
             std::vector<std::string> peers, Done<absl::StatusOr<Account>> done);

  // Notes that this node no longer has a seat for the player.
  void Release(const PlayerId& player, Done<absl::Status> done);

  // For the player's next stay in the world, on any node. A failure costs only that.
  void SaveVitals(const PlayerId& player, sim::Vitals vitals);

  // Refuses with SESSION_REPLACED if another node has claimed any of the players, and saves the
  // rest.
  void Save(const std::vector<std::pair<PlayerId, Whereabouts>>& players, Done<absl::Status> done);

  // Those of `players` whom another node, or support, has claimed.
  void FindClaimedElsewhere(std::vector<PlayerId> players, Done<Losses> done);

 private:
  struct OpenClaims {
    int count = 0;
    // Of the same player, while any of them waited.
    int releases = 0;
  };

  Database& database_;
  const std::string node_id_;
  absl::flat_hash_map<PlayerId, OpenClaims> open_claims_;
};

}  // namespace madang::room
