// A bot's dealings with its bag, its mailbox and shops. Each call is a whole errand, done for the
// sake of `quest`, which is one of the itinerary's.

#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <optional>

#include "clients/cpp/bot/adventurer.h"
#include "clients/cpp/bot/itinerary.h"

namespace madang::bot {

class Trader {
 public:
  // All must outlive this.
  Trader(client::Client& client, const content::Content& content, const Itinerary& itinerary,
         Adventurer& hero, Narrator& narrator)
      : client_(client),
        content_(content),
        itinerary_(itinerary),
        hero_(hero),
        narrator_(narrator) {}

  // Whether some is worn or in the mailbox, where neither quests nor shops take it.
  bool HasPutAway(ItemId item) const { return Owned(item) > view().CountOf(item); }
  // Moves some of that into the bag.
  absl::Status Retrieve(const content::Quest& quest, ItemId item);

  // Sells or throws away what can best be spared, until the bag takes one more of `item`.
  absl::Status MakeRoom(const content::Quest& quest, ItemId item);

  // As many of `count` as one stack and the money allow. The itinerary must have an offer.
  absl::Status Buy(const content::Quest& quest, ItemId item, int64_t count);

  // Something that a shop pays for and no quest needs.
  std::optional<ItemId> FindSpare() const;
  // Sells what no quest needs of it, and at least one.
  absl::Status Sell(const content::Quest& quest, ItemId item);

 private:
  const client::Replica& view() const { return client_.view(); }
  bool IsWorn(ItemId item) const;
  int64_t Owned(ItemId item) const;
  int64_t Spare(ItemId item) const { return Owned(item) - Needed(hero_.needs(), item); }

  absl::Status SellFromBag(ItemId item, int64_t count);
  // Sends an input that changes how many of `item` are in the bag, and waits to see that.
  absl::Status Change(ItemId item, const room::v1::ClientFrame& input, absl::string_view verb);

  client::Client& client_;
  const content::Content& content_;
  const Itinerary& itinerary_;
  Adventurer& hero_;
  Narrator& narrator_;
};

}  // namespace madang::bot
