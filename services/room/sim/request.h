// What a tick asks of the world outside the simulation.

#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/sim/entity.h"

namespace madang::sim {

// The answer to an input: every refusal, and the success of a grab. Inputs that become requests
// are answered by whoever carries the request out.
struct Reply {
  EntityId player;
  uint32_t seq = 0;
  absl::Status status;
};

struct KillCredit {
  MonsterId monster;
  int64_t exp = 0;
  // Another player struck last. It comes with no experience, and only for a monster that some quest
  // credits to all participants; it must count for no other quest.
  bool assist = false;
};

// Also made for the map and the zones that a player arrives in.
struct EnteredPlace {
  PlaceId place;
};

struct CustomEvent {
  std::string name;
};

// From an effect.
struct Gift {
  std::shared_ptr<const content::v1::Reward> reward;
};

// The loot stays reserved until FinishPickUp.
struct PickUp {
  uint32_t seq = 0;
  EntityId loot;
  ItemId item;
  int64_t count = 0;
};

// Take one of the item, then call FinishUseItem.
struct UseItem {
  uint32_t seq = 0;
  ItemId item;
  uint32_t life = 0;
  // The version whose item it is.
  content::ContentPtr content;
};

// The player is frozen, and its inputs wait, until RemovePlayer or CancelTravel.
struct Travel {
  content::Location to;
};

// An input that only the services can judge, such as talk, turn_in, equip or buy.
struct Errand {
  v1::ClientFrame input;
  Cell cell;
  std::vector<PlaceId> places;
};

// Each player's requests come in the order in which they arose.
struct Request {
  using What =
      std::variant<KillCredit, EnteredPlace, CustomEvent, Gift, PickUp, UseItem, Travel, Errand>;

  PlayerId player;
  What what;
};

// How a round went for one of those who played it to the end.
struct Placing {
  PlayerId player;
  bool won = false;
  // Never null, and part of the world's content; it may be empty.
  const content::v1::Reward* reward = nullptr;
  // Custom quest events, one of each.
  std::vector<std::string> events;
};

// Store it, then call FinishRound.
struct RoundResult {
  uint32_t round = 0;
  std::string winning_role;
  std::vector<Placing> placings;
};

}  // namespace madang::sim
