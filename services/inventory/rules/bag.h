// Decides what a request does to a player's belongings. No I/O.
//
// Each rule returns the ledger entries to post, or a refusal. An item that has left the content
// stays with its owner, and takes no slot until it returns.

#pragma once

#include <absl/status/statusor.h>

#include <optional>

#include "libs/content/content.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "services/inventory/rules/belongings.h"

namespace madang::inventory {

inline constexpr int kMaxItemsPerList = 100;

// What a player who does not exist yet will start from: the starting kit, at version 0.
Belongings Newcomer(const content::Content& content);

// Refuses with INVALID_ARGUMENT.
absl::Status CheckCount(int32_t item, int64_t count);

// Refuses a reason, a count or a list that no content and no belongings could make right.
absl::Status CheckForm(const v1::TransactRequest& request);

// Refuse with UNKNOWN_ITEM what is neither money nor in the content.
absl::Status CheckItemExists(const content::Content& content, ItemId item);
absl::Status CheckItemsExist(const content::Content& content, const v1::TransactRequest& request);

// Takes, and then gives in the order listed. An unknown item can be taken, and finds no room in
// the bag. Refuses as CheckForm does, and with NOT_ENOUGH_MONEY, NOT_ENOUGH_ITEMS, BAG_FULL or
// COUNT_OVERFLOW.
absl::StatusOr<Entries> Transact(const content::Content& content, const Belongings& belongings,
                                 const v1::TransactRequest& request);

// Swaps the item with what is worn in its slot, so it works with a full bag. Refuses with
// UNKNOWN_ITEM, NOT_WEARABLE, NOT_ENOUGH_ITEMS or LEVEL_TOO_LOW.
absl::StatusOr<Entries> Equip(const content::Content& content, const Belongings& belongings,
                              ItemId item);

// Refuses with NOT_WORN or BAG_FULL.
absl::StatusOr<Entries> Unequip(const content::Content& content, const Belongings& belongings,
                                ItemId item);

// Refuses as CheckCount does, and with INVALID_ARGUMENT for money, UNKNOWN_ITEM or
// NOT_ENOUGH_ITEMS.
absl::StatusOr<Entries> Discard(const content::Content& content, const Belongings& belongings,
                                ItemId item, int64_t count);

// Moves what fits of `only`, or of all mail in id order. Refuses with BAG_FULL where nothing does,
// and with NOT_ENOUGH_ITEMS or UNKNOWN_ITEM for `only`.
absl::StatusOr<Entries> ClaimMail(const content::Content& content, const Belongings& belongings,
                                  std::optional<ItemId> only);

}  // namespace madang::inventory
