#include "services/inventory/rules/shop.h"

#include <algorithm>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/content/prices.h"
#include "libs/content/reward.h"
#include "services/inventory/rules/bag.h"

namespace madang::inventory {
namespace {

using content::Content;
using content::Npc;
using content::SetItem;
using content::v1::ShopEntry;

absl::StatusOr<const Npc*> MeetShopkeeper(const Content& content, const content::Visit& visit) {
  ASSIGN_OR_RETURN(const Npc* npc, Meet(content, visit));
  if (npc->shop().empty()) return Refuse(REASON_NOT_TRADED_HERE, "NPC ", npc->id(), " has no shop");
  return npc;
}

// 0 where no shop wants it.
int64_t BuyBackPrice(const Content& content, ItemId id) {
  const content::Item* item = content.FindItem(id);
  return item == nullptr ? 0 : content::BuyBackPrice(content.rules(), *item);
}

absl::Status NotTraded(const Content& content, const Npc& npc, absl::string_view verb,
                       ItemId item) {
  RETURN_IF_ERROR(CheckItemExists(content, item));
  return Refuse(REASON_NOT_TRADED_HERE, "NPC ", npc.id(), " does not ", verb, " item ",
                item.value());
}

template <typename Trade>
absl::StatusOr<int64_t> Total(const Trade& trade, int64_t price) {
  RETURN_IF_ERROR(CheckCount(trade.item_id(), trade.count()));
  if (trade.has_expected_price() && trade.expected_price() != price) {
    return Refuse(REASON_PRICE_CHANGED, "the price of item ", trade.item_id(), " is ", price,
                  ", not ", trade.expected_price());
  }
  int64_t total = 0;
  if (!__builtin_mul_overflow(trade.count(), price, &total)) return total;
  return Refuse(REASON_COUNT_OVERFLOW, trade.count(), " at ", price,
                " each would pass the largest count");
}

void SetPrice(v1::Price* entry, ItemId item, int64_t price) {
  entry->set_item_id(item.value());
  entry->set_price(price);
}

}  // namespace

absl::StatusOr<v1::Shop> ShowShop(const Content& content, const Belongings& belongings,
                                  const content::Visit& visit) {
  ASSIGN_OR_RETURN(const Npc* npc, MeetShopkeeper(content, visit));
  v1::Shop shop;
  shop.set_npc_id(npc->id());
  for (const ShopEntry& entry : npc->shop()) {
    SetPrice(shop.add_sells(), ItemId(entry.item_id()), entry.price());
  }
  for (const auto& [key, count] : belongings.balances) {
    const int64_t price = key.account == Account::kBag ? BuyBackPrice(content, key.item) : 0;
    if (price > 0) SetPrice(shop.add_buys(), key.item, price);
  }
  return shop;
}

absl::StatusOr<Entries> Buy(const Content& content, const Belongings& belongings,
                            const v1::BuyRequest& request) {
  ASSIGN_OR_RETURN(const Npc* npc, MeetShopkeeper(content, content::VisitOf(request)));
  const ItemId item(request.item_id());
  const auto listed = std::ranges::find(npc->shop(), item.value(), &ShopEntry::item_id);
  if (listed == npc->shop().end()) return NotTraded(content, *npc, "sell", item);
  ASSIGN_OR_RETURN(const int64_t total, Total(request, listed->price()));

  v1::TransactRequest exchange;
  if (total > 0) SetItem(exchange.add_take(), kMoney, total);
  SetItem(exchange.add_give(), item, request.count());
  exchange.set_when_full(v1::WHEN_FULL_REFUSE);
  return Transact(content, belongings, exchange);
}

absl::StatusOr<Entries> Sell(const Content& content, const Belongings& belongings,
                             const v1::SellRequest& request) {
  ASSIGN_OR_RETURN(const Npc* npc, MeetShopkeeper(content, content::VisitOf(request)));
  const ItemId item(request.item_id());
  const int64_t price = BuyBackPrice(content, item);
  if (price == 0) return NotTraded(content, *npc, "buy", item);
  ASSIGN_OR_RETURN(const int64_t total, Total(request, price));

  v1::TransactRequest exchange;
  SetItem(exchange.add_take(), item, request.count());
  SetItem(exchange.add_give(), kMoney, total);
  return Transact(content, belongings, exchange);
}

}  // namespace madang::inventory
