// Trade with NPCs. No I/O.
//
// Each rule refuses with UNKNOWN_NPC, OUT_OF_REACH, or NOT_TRADED_HERE for an NPC without a shop.

#pragma once

#include <absl/status/statusor.h>

#include "libs/content/visit.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "services/inventory/rules/belongings.h"

namespace madang::inventory {

absl::StatusOr<v1::Shop> ShowShop(const content::Content& content, const Belongings& belongings,
                                  const content::Visit& visit);

// Both also refuse as Transact does, and with UNKNOWN_ITEM, NOT_TRADED_HERE or PRICE_CHANGED.
absl::StatusOr<Entries> Buy(const content::Content& content, const Belongings& belongings,
                            const v1::BuyRequest& request);
absl::StatusOr<Entries> Sell(const content::Content& content, const Belongings& belongings,
                             const v1::SellRequest& request);

}  // namespace madang::inventory
