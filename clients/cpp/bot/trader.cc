#include "clients/cpp/bot/trader.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bot {

namespace input = client::input;
using content::Quest;

bool Trader::IsWorn(ItemId item) const {
  return std::ranges::count(view().inventory().worn(), item.value()) > 0;
}

int64_t Trader::Owned(ItemId item) const {
  int64_t count = view().CountOf(item) + (IsWorn(item) ? 1 : 0);
  for (const auto& mailed : view().inventory().mail()) {
    if (mailed.item_id() == item.value()) count += mailed.count();
  }
  return count;
}

absl::Status Trader::Change(ItemId item, const room::v1::ClientFrame& input,
                            absl::string_view verb) {
  const int64_t before = view().CountOf(item);
  RETURN_IF_ERROR(client_.Call(input).status());
  RETURN_IF_ERROR(client_.WaitUntil([&] { return view().CountOf(item) != before; }));
  narrator_.Say(absl::StrCat(verb, " ", std::abs(view().CountOf(item) - before), " ",
                             NameOf(content_, item)));
  return absl::OkStatus();
}

absl::Status Trader::Retrieve(const Quest& quest, ItemId item) {
  RETURN_IF_ERROR(MakeRoom(quest, item));
  const int64_t before = view().CountOf(item);
  // Loot may fill the bag again on the way, and the caller then starts over.
  const auto over = [&] {
    return view().CountOf(item) > before || RoomFor(content_, view(), item) == 0;
  };
  return hero_.Pursue("fetch " + NameOf(content_, item), over, [&] {
    return IsWorn(item) ? Change(item, input::Unequip(item), "Took off")
                        : Change(item, input::ClaimMail(item), "Claimed from the mail:");
  });
}

absl::Status Trader::MakeRoom(const Quest& quest, ItemId item) {
  while (RoomFor(content_, view(), item) == 0) {
    // What no quest needs goes first, then what a later quest can get again.
    struct Load {
      bool needed_later;
      int64_t worth;
      ItemId item;
      int64_t count;

      auto operator<=>(const Load&) const = default;
    };
    std::vector<Load> loads;
    for (const auto& held : view().inventory().items()) {
      const ItemId id(held.item_id());
      if (id == item || content_.FindItem(id) == nullptr) continue;
      const int64_t unwanted = held.count() - Needed(hero_.wants(), id);
      const int64_t spare = std::min(unwanted, Spare(id));
      if (spare > 0) {
        loads.push_back({false, itinerary_.WorthOf(id), id, spare});
      } else if (unwanted > 0 && itinerary_.IsEndless(id, quest)) {
        loads.push_back({true, itinerary_.WorthOf(id), id, unwanted});
      }
    }
    if (loads.empty()) {
      return Refuse(REASON_BAG_FULL, "the bot has no room for ", NameOf(content_, item),
                    ": quests need all that is in its bag");
    }
    const Load load = std::ranges::min(loads);
    if (load.worth > 0 && !itinerary_.IsEndless(kMoney, quest)) {
      RETURN_IF_ERROR(SellFromBag(load.item, load.count));
      continue;
    }
    const int64_t left = view().CountOf(load.item) - load.count;
    RETURN_IF_ERROR(hero_.Pursue(
        "make room in its bag", [&] { return view().CountOf(load.item) <= left; },
        [&] {
          return Change(load.item, input::Discard(load.item, view().CountOf(load.item) - left),
                        "Threw away");
        }));
  }
  return absl::OkStatus();
}

absl::Status Trader::Buy(const Quest& quest, ItemId item, int64_t count) {
  RETURN_IF_ERROR(MakeRoom(quest, item));
  const Offer& offer = *itinerary_.OfferFor(item);
  const int64_t before = view().CountOf(item);
  const auto possible = [&] {
    const int64_t affordable = offer.price > 0 ? view().CountOf(kMoney) / offer.price : count;
    return std::min({count, affordable, RoomFor(content_, view(), item)});
  };
  return hero_.Visit(
      offer.seller, absl::StrCat("buy ", NameOf(content_, item), " from"),
      [&] { return view().CountOf(item) > before || possible() == 0; },
      [&] {
        return Change(item, input::Buy(offer.seller, item, possible(), offer.price), "Bought");
      });
}

std::optional<ItemId> Trader::FindSpare() const {
  std::optional<ItemId> worn;
  for (const content::Item& item : content_.data().items()) {
    const ItemId id(item.id());
    if (itinerary_.WorthOf(id) == 0 || Spare(id) <= 0) continue;
    if (!IsWorn(id) || Owned(id) > 1) return id;
    worn = id;
  }
  return worn;
}

absl::Status Trader::Sell(const Quest& quest, ItemId item) {
  const int64_t count = std::max<int64_t>(1, Spare(item));
  // Or it would be put on again, or drunk, on the way to the shop.
  const int64_t needed = std::exchange(hero_.needs()[item], Owned(item));
  while (view().CountOf(item) == 0) RETURN_IF_ERROR(Retrieve(quest, item));
  RETURN_IF_ERROR(SellFromBag(item, std::min(count, view().CountOf(item))));
  hero_.needs()[item] = needed;
  return absl::OkStatus();
}

absl::Status Trader::SellFromBag(ItemId item, int64_t count) {
  const NpcId buyer = *itinerary_.buyer();
  const int64_t left = view().CountOf(item) - count;
  return hero_.Visit(
      buyer, absl::StrCat("sell ", NameOf(content_, item), " to"),
      [&] { return view().CountOf(item) <= left; },
      [&] { return Change(item, input::Sell(buyer, item, view().CountOf(item) - left), "Sold"); });
}

}  // namespace madang::bot
