// What a bot decides from the content and from what it has. No I/O.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <optional>
#include <vector>

#include "clients/cpp/replica/replica.h"
#include "libs/content/content.h"

namespace madang::bot {

// How many of each item quests still need, so that they are neither worn nor used up.
using Needs = absl::flat_hash_map<ItemId, int64_t>;

int64_t Needed(const Needs& needs, ItemId item);

// How many more of the item the bag takes, up to one stack.
int64_t RoomFor(const content::Content& content, const client::Replica& view, ItemId item);

// An item in the bag that beats what is worn in its place.
const content::Item* ChooseGear(const content::Content& content, const client::Replica& view,
                                const Needs& needs);

// The potion to drink now, if the player is badly hurt and has one.
const content::Item* ChoosePotion(const content::Content& content, const client::Replica& view,
                                  const Needs& needs);

// Whether to pick the item up. Half of the bag is kept free of what is not among `wants`, the needs
// of the errand at hand.
bool IsWorthTaking(const content::Content& content, const client::Replica& view, const Needs& wants,
                   ItemId item);

// What one use of `skill` takes from a creature ahead.
int64_t DamageOf(const content::Skill& skill, int64_t attack, int64_t defence);

// The monster that yields the most `gain` for the effort. One that the player
// would probably beat comes before any other. Null if none yields any.
const content::Monster* ChoosePrey(const content::Content& content, const client::Replica& view,
                                   absl::FunctionRef<double(const content::Monster&)> gain);

// A way for a player to set off an effect: exactly one of `prop` and `skill` is set.
struct Means {
  enum class Trigger : uint8_t { kGrab, kUse, kRelease };

  const content::v1::Effect* effect = nullptr;
  const content::Skill* skill = nullptr;
  const content::v1::Prop* prop = nullptr;
  Trigger trigger = Trigger::kUse;
};

// Looks among the props that lie on a map of the world, and the players' skills.
std::optional<Means> FindMeans(const content::Content& content,
                               absl::FunctionRef<bool(const content::v1::Effect&)> wanted);

}  // namespace madang::bot
